"""Helping someone who is typing a command."""

from collections.abc import Sequence

from game.modding.command import Command
from systems import World


def complete(commands: Sequence[Command], world: World, line: str) -> list[str]:
    """The lines that a command's last word could be finished as. The world must be active."""
    if not line.startswith("/"):
        return []
    head, space, last = line.rpartition(" ")
    if not space:
        return sorted({f"/{each.name}" for each in commands if each.name.startswith(line[1:].lower())})
    name, *typed = head[1:].split() or [""]
    options: set[str] = set()
    for command in (command for command in commands if command.name == name.lower()):
        places = [parameter for parameter in command.parameters for _ in range(parameter.words)]
        options.update(places[len(typed)].choices(world) if len(typed) < len(places) else ())
    starting = sorted(option for option in options if option.lower().startswith(last.lower()))
    matching = starting or sorted(option for option in options if last.lower() in option.lower())
    return [f"{head} {option}" for option in matching]


def usage(commands: Sequence[Command], line: str) -> list[str]:
    """The ways to type the command that a line begins with."""
    name = line.partition(" ")[0].lower()
    return [str(command) for command in commands if f"/{command.name}" == name]
