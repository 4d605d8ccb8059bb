"""The command interpreter: a typed line becomes a chat message, or runs a command and gets its reply.

A command may take many frames, so it is queued as a job (see `game/editing/jobs.py`). Each person has a
queue of their own, and the queues share the time that a frame can spare.
"""

import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import esper

from components import Chatted, GameError, Phrase, Player
from components.errors import unknown
from components.phrase import capitalised, joined
from components.players.player import Guest
from game.commands.replaying import Replays
from game.editing.editor import Editor
from game.editing.jobs import JobQueue, Work
from game.engine.simulation import Simulation
from game.modding.command import Command, Commands
from game.modding.content.namespace import BASE_PREFIX
from game.modding.registry import ModRegistry
from game.modding.setting import ModSettings
from game.world_file.records import Guests, Header, name_key
from systems.shared.physics.raycast import with_mount

MAX_LINE_LENGTH = 256
"""Characters that can be typed in one chat line."""
GUEST_COMMANDS_OFF = Phrase("The host does not allow guests' commands (/rule guest_commands on).")
MAX_GUEST_SESSIONS = 100
"""Past this many guests, those who have been idle longest lose their undo history."""


@dataclass(slots=True)
class EditSession:
    """One person's undo history, clipboard and queued commands."""

    editor: Editor
    jobs: JobQueue = field(default_factory=JobQueue)


class Console:
    """Runs the lines that are typed in one world. Call its methods inside `simulation.active()`."""

    def __init__(self, simulation: Simulation, registry: Callable[[], ModRegistry], header: Header) -> None:
        """`registry` is a function, because reloading a mod replaces the registry and its commands."""
        self._world = simulation.world
        self._services = simulation.services
        self._registry = registry
        self.own = EditSession(Editor(simulation.world))
        """The session of the person at this computer."""
        self._guests: dict[str, EditSession] = {}
        """An LRU cache: the least recently used session comes first."""
        simulation.services |= {Commands: Commands(lambda: registry().commands), Header: header}
        simulation.services[ModSettings] = ModSettings(lambda: registry().settings)
        simulation.services.setdefault(Guests, Guests())
        simulation.services.setdefault(Replays, Replays())

    def guest_session(self, name: str) -> EditSession:
        """A guest's session. It is kept after they leave, so that the host can still undo what they did."""
        key = name_key(name)
        session = self._guests.pop(key, None) or EditSession(Editor(self._world, for_guest=True))
        self._guests[key] = session
        if len(self._guests) > MAX_GUEST_SESSIONS:
            oldest = next(iter(self._guests))
            del self._guests[oldest]
        return session

    def submit(self, player: int, line: str) -> None:
        """Queue a line that starts with "/" as a command, and send any other as chat.

        Only lines that a player typed come here. What scripts and mods say is never run.
        """
        if line.startswith("/"):
            if esper.has_component(player, Guest):
                session = self.guest_session(esper.component_for_entity(player, Player).name)
            else:
                session = self.own
            if boundary := self._world.blocks.boundary:
                boundary.command_typed(player, line)
            name, _, text = line[1:].partition(" ")
            try:
                session.jobs.start(f"/{name}", self._run(player, session, name.lower(), text))
            except GameError as error:
                self._reply(player, [error], warning=True)
        elif line.strip():
            self._world.events.emit(Chatted(line.strip(), player))

    def pump(self, seconds: float) -> None:
        """Run queued commands for up to `seconds`, split evenly among the people who have any."""
        busy = [session for session in (self.own, *self._guests.values()) if session.jobs.progress]
        for session in busy:
            session.jobs.pump(time.perf_counter() + seconds / len(busy))

    def _run(self, player: int, session: EditSession, name: str, text: str) -> Work[None]:
        """Parse and call one command, and reply with its result or its error."""
        if not esper.entity_exists(player):
            return
        try:
            command, arguments = self._parse(player, name, text)
        except GameError as error:
            self._reply(player, [error], warning=True)
            return
        # A bug in a mod's command is logged and reported, and does not stop the game.
        with self._registry().faults.containing(command.mod, f"/{name}", "failed"):
            try:
                services = self._services_for(command, session)
                self._expect_changes(command, [each for each, _ in esper.get_component(Player)] + [player])
                result: Any = command.call(self._world, player, *arguments, **services)
                if isinstance(result, Generator):
                    result = yield from self._watched(result, command, player)
                if isinstance(result, list):
                    self._reply(player, result)
                elif result is not None:
                    self._reply(player, [result])
            except GameError as error:
                self._reply(player, [error], warning=True)
            except KeyError:
                # Commands typed at a dedicated server's terminal come from an entity that is not a player.
                # So a command that asks for a player's component, such as the inventory, gets a KeyError.
                if esper.entity_exists(player) and esper.has_component(player, Player):
                    raise
                self._reply(
                    player,
                    [Phrase("/{name} must be typed by a player in the world.", name=name)],
                    warning=True,
                )

    def _watched(self, work: Work[Any], command: Command, player: int) -> Work[Any]:
        """A command's work, with a recorder told what it may change each time that it goes on."""
        with closing(work):
            while True:
                try:
                    progress = next(work)
                except StopIteration as end:
                    return end.value
                yield progress
                self._expect_changes(command, [player])

    def _expect_changes(self, command: Command, players: list[int]) -> None:
        """A mod's command may change anything. Of the entities, the game's own change only some players."""
        if (boundary := self._world.blocks.boundary) is None:
            return
        if command.mod:
            boundary.watch_everything()
            return
        boundary.watch_world()
        for player in filter(esper.entity_exists, players):
            for entity in filter(None, with_mount(self._world, player)):
                boundary.watch_entity(entity)

    def _services_for(self, command: Command, session: EditSession) -> dict[str, object]:
        """Dependency injection: a value for each of a command's keyword-only parameters, chosen by type."""
        available = self._services | {Editor: session.editor}
        if not all(kind in available for kind in command.services.values()):
            # `Hosting` is the only service that a world can lack.
            raise GameError(
                Phrase("/{name} works only in a world that is open to guests.", name=command.name)
            )
        return {parameter: available[kind] for parameter, kind in command.services.items()}

    def _parse(self, player: int, name: str, text: str) -> tuple[Command, list[object]]:
        """The overload of a command that fits `text`, and its arguments. The newest is tried first."""
        commands = self._registry().commands
        overloads = [command for command in commands if command.name == name]
        if not overloads:  # `/game:name` is the built-in command, whether or not a mod has taken its name.
            overloads = [each for each in commands if not each.mod and BASE_PREFIX + each.name == name]
        if not overloads:
            raise unknown("command", name, (command.name for command in commands))
        errors = []
        for command in reversed(overloads):
            if (groups := command.split(text)) is None:
                continue
            try:
                if not command.is_allowed_for(self._world, player):
                    host_only = command.access == "host"
                    raise GameError(Phrase("Only the host can do that.") if host_only else GUEST_COMMANDS_OFF)
                pairs = zip(command.parameters, groups, strict=False)
                return command, [parameter.parse(self._world, player, words) for parameter, words in pairs]
            except GameError as error:
                errors.append(error)
        if errors:
            raise errors[-1]  # That of the oldest overload, which is the command's main form.
        raise GameError(
            Phrase("Type {usage}", usage=joined(map(str, overloads), Phrase("{first} or {second}")))
        )

    def _reply(self, player: int, lines: Iterable[object], warning: bool = False) -> None:
        """Send lines to one player alone, each starting with a capital letter."""
        for line in map(str, lines):
            self._world.events.emit(Chatted(capitalised(line), warning=warning, to=player))
