"""Tab completion and usage hints for a command that is being typed."""

from collections.abc import Sequence

from game.modding.command import Command
from systems import World


def complete(commands: Sequence[Command], world: World, line: str) -> list[str]:
    """Each way to finish the last word of a command, as a whole line. The world must be active.

    The candidates are the words that start with what was typed or, if there are none, that contain it.
    """
    if not line.startswith("/"):
        return []
    head, space, last = line.rpartition(" ")
    if not space:
        return sorted({f"/{each.name}" for each in commands if each.name.startswith(line[1:].lower())})
    name, *arguments = head[1:].split() or [""]
    options: set[str] = set()
    for command in commands:
        if command.name != name.lower():
            continue
        # A position takes three words, so its parameter is listed three times.
        parameter_by_word = [parameter for parameter in command.parameters for _ in range(parameter.words)]
        if len(arguments) < len(parameter_by_word):
            options.update(parameter_by_word[len(arguments)].choices(world))
    matches = sorted(option for option in options if option.lower().startswith(last.lower()))
    if not matches:
        matches = sorted(option for option in options if last.lower() in option.lower())
    return [f"{head} {option}" for option in matches]


def usage(commands: Sequence[Command], line: str) -> list[str]:
    """The usage, such as `/tp X Y Z`, of each form of the command that a line begins with."""
    name = line.partition(" ")[0].lower()
    return [str(command) for command in commands if f"/{command.name}" == name]
