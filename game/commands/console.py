"""From a typed line to chat, or to a command and its reply."""

from collections.abc import Callable, Generator, Iterable
from typing import Any

from components import Chatted, GameError
from components.errors import unknown
from game.commands.command import Command, Commands
from game.editing.editor import Editor, Work
from game.editing.jobs import Jobs
from game.modding.plan import Plan
from game.saves.records import Header
from game.simulation import Simulation

MAX_LINE = 256


class Console:
    """One world's commands, with the editor and the jobs behind them. The world must be active."""

    def __init__(self, simulation: Simulation, plan: Callable[[], Plan], header: Header) -> None:
        self._world, self._services, self._plan = simulation.world, simulation.services, plan
        self.editor, self.jobs = Editor(simulation.world), Jobs()
        simulation.services |= {
            Editor: self.editor,
            Commands: Commands(lambda: plan().commands),
            Header: header,
        }

    def submit(self, player: int, line: str) -> None:
        """Only a line that a player typed comes here. What scripts and mods say is never run."""
        if line.startswith("/"):
            name, _, rest = line[1:].partition(" ")
            try:
                self.jobs.start(f"/{name}", self._run(player, name.lower(), rest))
            except GameError as error:
                self._reply([str(error)], warning=True)
        elif line.strip():
            self._world.events.emit(Chatted(line.strip(), player))

    def complete(self, line: str) -> list[str]:
        """The lines that a command's last word could be finished as."""
        if not line.startswith("/"):
            return []
        commands, (head, space, last) = self._plan().commands, line.rpartition(" ")
        if not space:
            return sorted(
                {f"/{command.name}" for command in commands if command.name.startswith(line[1:].lower())}
            )
        name, *typed = head[1:].split() or [""]
        options: set[str] = set()
        for command in (command for command in commands if command.name == name.lower()):
            places = [parameter for parameter in command.parameters for _ in range(parameter.words)]
            options.update(places[len(typed)].choices(self._world) if len(typed) < len(places) else ())
        starting = sorted(option for option in options if option.lower().startswith(last.lower()))
        return [
            f"{head} {option}"
            for option in starting or sorted(each for each in options if last.lower() in each.lower())
        ]

    def usage(self, line: str) -> list[str]:
        """The ways to type the command that a line begins with."""
        name = line.partition(" ")[0].lower()
        return [str(command) for command in self._plan().commands if f"/{command.name}" == name]

    def _run(self, player: int, name: str, text: str) -> Work[None]:
        try:
            command, arguments = self._parse(player, name, text)
        except GameError as error:
            self._reply([str(error)], warning=True)
            return
        with self._plan().faults.containing(command.mod, f"/{name}", "failed"):
            try:
                services = {parameter: self._services[kind] for parameter, kind in command.services.items()}
                result: Any = command.call(self._world, player, *arguments, **services)
                result = (yield from result) if isinstance(result, Generator) else result
                self._reply(result if isinstance(result, list) else [] if result is None else [result])
            except GameError as error:
                self._reply([str(error)], warning=True)

    def _parse(self, player: int, name: str, text: str) -> tuple[Command, list[object]]:
        commands = self._plan().commands
        if not (ways := [command for command in commands if command.name == name]):
            raise unknown("command", name, (command.name for command in commands))
        errors = []
        for command in reversed(ways):
            if (groups := command.split(text)) is not None:
                try:
                    pairs = zip(command.parameters, groups, strict=False)
                    return command, [
                        parameter.parse(self._world, player, words) for parameter, words in pairs
                    ]
                except GameError as error:
                    errors.append(error)
        raise errors[-1] if errors else GameError(f"Type {' or '.join(map(str, ways))}")

    def _reply(self, lines: Iterable[object], warning: bool = False) -> None:
        for line in map(str, lines):
            self._world.events.emit(Chatted(line[:1].upper() + line[1:], warning=warning))
