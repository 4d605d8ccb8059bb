"""A world's guests: letting each in, hearing them, and ending their visit."""

import secrets
import socket
from collections import defaultdict
from collections.abc import Iterable, Set

from components import Chatted, ContentChanged, GameError, Position
from components.ecs import components_of
from components.events.builtin import one_line
from game.chat.console import Console
from game.commands.hosting import present
from game.editing.editor import Editor
from game.network.protocol.addresses import is_loopback, reachable_as
from game.network.protocol.definitions import archive_of
from game.network.protocol.link import Broken
from game.network.protocol.messages import Definitions, Hello, Message, Welcome
from game.network.protocol.names import checked_name
from game.network.server.authentication import Door, new_code, spelled
from game.network.server.chunks import LandFeedSystem
from game.network.server.connection import MAX_DISTANCE, Visit
from game.network.server.entities import EntityFeedSystem
from game.network.server.events import NewsFeedSystem
from game.network.server.handshake import READ_SIZE, Arrival
from game.network.server.input import GuestInputSystem
from game.network.server.listener import Reception
from game.network.server.players import GuestPlayers
from game.network.server.remote import Remote
from game.network.server.status import StatusFeedSystem, vector
from game.process import sockets
from game.process.logs import log
from game.process.token_bucket import TokenBucket
from game.saves.saved_world import SavedWorld
from game.scheduling.order import ScheduleEntry
from game.scripting.server import ScriptServer
from game.world_file.library import name_of
from game.world_file.records import name_key
from systems import Phase, System

MAX_GUESTS = 64
MAX_UNSENT = 2 << 20
"""Bytes waiting for one guest, besides the mods' files."""
JOINS = 0.2, 5
"""For one name: a second, and in a burst."""
TENDED = 4
FEEDS: tuple[type[System], ...] = (LandFeedSystem, EntityFeedSystem, StatusFeedSystem, NewsFeedSystem)


class Server:
    """A `Service`, and the commands' `Hosting`. Call it between ticks, with the world active."""

    def __init__(
        self, saved: SavedWorld, console: Console, scripts: ScriptServer, address: str, port: int
    ) -> None:
        self._saved, self._world = saved, saved.simulation.world
        self._console, self._scripts = console, scripts
        self._archive = self._pack()
        listener = sockets.listen(address, port, "The world cannot be hosted")
        self.address, self.port = listener.getsockname()[:2]
        saved.header.id = saved.header.id or secrets.token_hex(16)
        self.door = Door(saved.header, None if is_loopback(self.address) else new_code())
        self.visits: dict[str, Visit] = {}
        """By `name_key`."""
        self._reception = Reception(listener, saved.header.id, self._check, self._admit)
        self._players = GuestPlayers(saved)
        self._rota: list[Visit] = []
        self._joins: defaultdict[str, TokenBucket] = defaultdict(lambda: TokenBucket(*JOINS))
        self._reloads = self._world.events.reader(ContentChanged)
        saved.simulation.outermost = (
            [ScheduleEntry(GuestInputSystem, GuestInputSystem, Phase.INPUT)],
            [ScheduleEntry(feed, feed, Phase.WORLD) for feed in FEEDS],
        )

    def invitation(self, renewed: bool = False) -> str:
        if renewed:
            self.door.code = new_code()
        code = self.door.code and f" with the code {spelled(self.door.code)}"
        who = "Players on this computer" if is_loopback(self.address) else "Others"
        return f"{who} can join at {reachable_as(self.address, self.port)}{code or ''}."

    def dismiss(self, name: str, reason: str) -> bool:
        self.halt(name)
        if visit := self.visits.get(name_key(name)):
            self._end(visit, reason)
        return visit is not None

    def halt(self, name: str) -> Editor:
        desk = self._console.desk_of(name)
        desk.jobs.stop()
        self._scripts.stop(desk.editor)
        return desk.editor

    def tend(self) -> None:
        """Call it once for each tick or frame. It sees to whatever happens by time passing."""
        if self._reloads.any():
            self._follow_mods()
        self._reception.tend()
        self._players.tend()
        # No link is in a hurry, so each call looks at only a few.
        self._rota = self._rota or list(self.visits.values())
        due, self._rota = self._rota[:TENDED], self._rota[TENDED:]
        for visit in due:
            try:
                visit.link.keep_alive()
                if len(visit.link.unsent) > MAX_UNSENT + len(self._archive):
                    raise Broken("could not keep up")
            except Broken as problem:
                self._drop(visit, problem)

    def watched(self) -> tuple[Iterable[socket.socket], Iterable[socket.socket]]:
        readers, writers = map(list, self._reception.watched())
        readers += [visit.link.socket for visit in self.visits.values()]
        writers += [visit.link.socket for visit in self.visits.values() if visit.link.unsent]
        for hungry, full in (visit.pipes.watched() for visit in self.visits.values() if visit.pipes.open):
            readers += hungry
            writers += full
        return readers, writers

    def serve(self, readable: Set[socket.socket], deadline: float) -> float | None:
        wishes = [self._reception.serve(readable, deadline)]
        for visit in list(self.visits.values()):
            if visit.link.socket in readable:
                wishes.append(self._hear(visit))
            if visit.pipes.open:
                wishes.append(visit.pipes.serve(readable, deadline))
            elif visit.link.unsent:
                visit.link.flush()
        return min((wish for wish in wishes if wish is not None), default=None)

    def close(self) -> None:
        """The guests' players stay in the world, for the last save to record."""
        for visit in list(self.visits.values()):
            self._end(visit, "The host has closed the world.")
        self._reception.close()

    def _pack(self) -> bytes:
        return archive_of(self._saved.mods.registry, [state.key for state in self._world.content.states])

    def _follow_mods(self) -> None:
        try:
            self._archive = self._pack()
        except GameError as error:
            self._world.events.emit(Chatted(f"{error} The guests have been sent away.", warning=True))
            self._archive = b""
        for visit in list(self.visits.values()):
            if self._archive:
                visit.link.send(Definitions(self._archive))
            else:
                self._end(visit, "The host's mods can no longer be sent to guests.")

    def _check(self, arrival: Arrival, hello: Hello) -> None:
        self.door.check(hello, arrival.nonce, arrival.address)
        key = name_key(name := checked_name(hello.name))
        if not self._archive:
            raise GameError("The host's mods cannot be sent to guests.")
        if key not in self.visits and key in map(name_key, present()):
            raise GameError(f"The host is called {name}. Choose another name.")
        if key not in self.visits and len(self.visits) >= MAX_GUESTS:
            raise GameError(f"The world is full: it holds {MAX_GUESTS} guests.")
        if not hello.knock and not self._joins[key].take():
            raise GameError("You are joining too often. Wait a few seconds.")

    def _admit(self, arrival: Arrival, hello: Hello) -> None:
        record, secret = self.door.register(checked_name(hello.name), arrival.address)
        if (key := name_key(record.name)) in self.visits:
            self._end(self.visits[key], "You have joined again from somewhere else.")
        world, link = self._world, arrival.link
        player = self._players.enter(record, link, min(hello.distance, MAX_DISTANCE))
        self.visits[key] = Visit(world, record, player, link, self._console, self._scripts)
        position, remote = components_of(player, Position, Remote)
        title, you = name_of(self._saved.file.path)[:200], world.identify(player)
        feet, (yaw, pitch) = vector(position.value), remote.look
        link.send(Welcome(title, secret, you, feet, yaw, pitch, remote.slot, MAX_DISTANCE, self._archive))
        link.flush()
        world.events.emit(Chatted(f"{record.name} has joined."))

    def _hear(self, visit: Visit) -> float | None:
        """A little at a time, so that a flood is cut off before it has cost much."""
        before = visit.link.received
        try:
            for message in visit.link.receive(READ_SIZE):
                assert isinstance(message, Message)
                visit.hear(message)
        except Broken as problem:
            self._drop(visit, problem)
        return 0.0 if visit.link.received - before == READ_SIZE else None

    def _drop(self, visit: Visit, problem: Broken) -> None:
        if str(problem) not in ("left", "hung up"):
            log.warning(one_line(f"{visit.record.name} was dropped: their game {problem}."))
        self._end(visit, f"The host dropped you, because your game {problem}.")

    def _end(self, visit: Visit, reason: str) -> None:
        del self.visits[name_key(visit.record.name)]
        self._rota = [each for each in self._rota if each is not visit]
        visit.pipes.close()
        self._reception.part(visit.link, reason)
        self._players.leave(visit.record, visit.player)
        self._world.events.emit(Chatted(f"{visit.record.name} has left."))
