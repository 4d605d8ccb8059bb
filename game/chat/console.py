"""From a typed line to chat, or to a command and its reply."""

import time
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from typing import Any

import esper

from components import Chatted, GameError, Player
from components.errors import unknown
from components.players.player import Guest
from game.editing.editor import Editor, Work
from game.editing.jobs import Jobs
from game.engine.simulation import Simulation
from game.modding.command import Command, Commands
from game.modding.registry import ModRegistry
from game.world_file.records import Header, name_key

MAX_LINE = 256
FORBIDDEN = "The host does not allow guests' commands (/rule guest_commands on)."
MAX_DESKS = 100
"""Past this many guests, those who have been idle longest lose their undo."""


@dataclass(slots=True)
class Desk:
    """One person's undo, clipboard and commands under way."""

    editor: Editor
    jobs: Jobs = field(default_factory=Jobs)


class Console:
    """One world's commands. The world must be active."""

    def __init__(self, simulation: Simulation, registry: Callable[[], ModRegistry], header: Header) -> None:
        self._world, self._services, self._plan = simulation.world, simulation.services, registry
        self.own = Desk(Editor(simulation.world))
        self._guests: dict[str, Desk] = {}
        simulation.services |= {Commands: Commands(lambda: registry().commands), Header: header}

    def desk_of(self, name: str) -> Desk:
        """A guest's. It outlasts their visit, so that the host can still undo what they did."""
        desk = self._guests.pop(name_key(name), None) or Desk(Editor(self._world, guests=True))
        self._guests = dict([*self._guests.items()][1 - MAX_DESKS :]) | {name_key(name): desk}
        return desk

    def submit(self, player: int, line: str) -> None:
        """Only a line that a player typed comes here. What scripts and mods say is never run."""
        if line.startswith("/"):
            guest = esper.has_component(player, Guest)
            desk = self.desk_of(esper.component_for_entity(player, Player).name) if guest else self.own
            name, _, rest = line[1:].partition(" ")
            try:
                desk.jobs.start(f"/{name}", self._run(player, desk, name.lower(), rest))
            except GameError as error:
                self._reply(player, [error], warning=True)
        elif line.strip():
            self._world.events.emit(Chatted(line.strip(), player))

    def pump(self, seconds: float) -> None:
        """Share out some time among those who have commands under way."""
        busy = [desk for desk in (self.own, *self._guests.values()) if desk.jobs.progress]
        for desk in busy:
            desk.jobs.pump(time.perf_counter() + seconds / len(busy))

    def _run(self, player: int, desk: Desk, name: str, text: str) -> Work[None]:
        if not esper.entity_exists(player):
            return
        try:
            command, arguments = self._parse(player, name, text)
        except GameError as error:
            self._reply(player, [error], warning=True)
            return
        with self._plan().faults.containing(command.mod, f"/{name}", "failed"):
            try:
                known = self._services | {Editor: desk.editor}
                if not all(kind in known for kind in command.services.values()):
                    raise GameError(f"/{name} works only in a world that is open to guests.")
                services = {parameter: known[kind] for parameter, kind in command.services.items()}
                result: Any = command.call(self._world, player, *arguments, **services)
                result = (yield from result) if isinstance(result, Generator) else result
                self._reply(
                    player, result if isinstance(result, list) else [] if result is None else [result]
                )
            except GameError as error:
                self._reply(player, [error], warning=True)
            except KeyError:
                # A server's terminal has a place, but none of a player's other components.
                if esper.entity_exists(player) and esper.has_component(player, Player):
                    raise
                self._reply(player, [f"/{name} must be typed by a player in the world."], warning=True)

    def _parse(self, player: int, name: str, text: str) -> tuple[Command, list[object]]:
        commands = self._plan().commands
        if not (ways := [command for command in commands if command.name == name]):
            raise unknown("command", name, (command.name for command in commands))
        errors = []
        for command in reversed(ways):
            if (groups := command.split(text)) is None:
                continue
            try:
                if not command.open_to(self._world, player):
                    host_only = command.access == "host"
                    raise GameError("Only the host can do that." if host_only else FORBIDDEN)
                pairs = zip(command.parameters, groups, strict=False)
                return command, [parameter.parse(self._world, player, words) for parameter, words in pairs]
            except GameError as error:
                errors.append(error)
        raise errors[-1] if errors else GameError(f"Type {' or '.join(map(str, ways))}")

    def _reply(self, player: int, lines: Iterable[object], warning: bool = False) -> None:
        for line in map(str, lines):
            self._world.events.emit(Chatted(line[:1].upper() + line[1:], warning=warning, to=player))
