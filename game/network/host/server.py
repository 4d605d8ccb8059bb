"""A world's guests, from the knock to the farewell."""

import secrets
import socket
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from itertools import count

import esper

from components import Chatted, CloseScreen, ContentChanged, GameError, Intent, Player, Position, Viewer
from components.events import one_line
from components.player import Away, Guest
from game import sockets
from game.allowance import Allowance
from game.commands.console import Console
from game.commands.hosting import present
from game.editing.editor import Editor
from game.modding.order import Entry
from game.network.addresses import is_loopback, reachable_as
from game.network.definitions import archive_of
from game.network.host.arrival import READ_SIZE, Arrival
from game.network.host.door import Door, new_code
from game.network.host.entities import EntityFeedSystem, KnownEntities
from game.network.host.input import GuestInputSystem
from game.network.host.land import KnownLand, LandFeedSystem
from game.network.host.news import NewsFeedSystem
from game.network.host.remote import Remote
from game.network.host.status import StatusFeedSystem, vector
from game.network.host.visit import MOST_DISTANCE, Visit
from game.network.link import Broken, Link
from game.network.messages import SNAPSHOT_TICKS, Definitions, Farewell, Hello, Message, Step, Welcome
from game.network.names import checked_name
from game.network.steps import look_of, press
from game.saves.library import name_of
from game.saves.problems import log
from game.saves.records import name_key
from game.saves.saved_world import SavedWorld
from game.scripting.server import ScriptServer
from systems import Phase, System
from systems.actions.players import dismount

MOST_GUESTS, MOST_ARRIVALS = 64, 80
HELLO_SECONDS, PARTING_SECONDS = 10.0, 2.0
MOST_UNSENT = 2 << 20
"""Bytes waiting for one guest, besides the mods' files."""
JOINS = 0.2, 5
"""For one name: a second, and in a burst."""
CROWD = 12
LINGER_TICKS = 60
"""A player stays this long after their guest has gone, so that no event is left to name a deleted entity."""
FEEDS: tuple[type[System], ...] = (LandFeedSystem, EntityFeedSystem, StatusFeedSystem, NewsFeedSystem)


class Server:
    """A `Service`, and the commands' `Hosting`. Call it between ticks, with the world active."""

    def __init__(
        self, saved: SavedWorld, console: Console, scripts: ScriptServer, address: str, port: int
    ) -> None:
        self._saved, self._world, self._console, self._scripts = (
            saved,
            saved.simulation.world,
            console,
            scripts,
        )
        self._archive = self._pack()
        self._listener = sockets.listen(address, port, "The world cannot be hosted")
        self.address, self.port = self._listener.getsockname()[:2]
        saved.header.id = saved.header.id or secrets.token_hex(16)
        self.door = Door(saved.header, None if is_loopback(self.address) else new_code())
        self.visits: dict[str, Visit] = {}
        """By `name_key`."""
        self._turn: list[Visit] = []
        self._ticks = 0
        self._arrivals: list[Arrival] = []
        self._parting: dict[Link, float] = {}
        self._lingering: dict[str, tuple[int, int]] = {}
        """Each player whose guest has gone, and the tick on which they go too."""
        self._joins: defaultdict[str, Allowance] = defaultdict(lambda: Allowance(*JOINS))
        self._seats, self._reloads = count(), self._world.events.reader(ContentChanged)
        saved.simulation.outermost = (
            [Entry(GuestInputSystem, GuestInputSystem, Phase.INPUT)],
            [Entry(feed, feed, Phase.WORLD) for feed in FEEDS],
        )

    def invitation(self, renewed: bool = False) -> str:
        if renewed:
            self.door.code = new_code()
        code = self.door.code and f" with the code {self.door.code[:3]}-{self.door.code[3:]}"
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
        now, ticks_run = time.monotonic(), self._world.clock.ticks - self._ticks
        self._ticks += ticks_run
        if self._reloads.any():
            self._follow_mods()
        for arrival in [each for each in self._arrivals if now - each.began > HELLO_SECONDS]:
            self._turn_away(arrival, "You took too long to say who you are.")
        for link in [link for link, until in self._parting.items() if now > until]:
            self._close(link)
        for visit in list(self.visits.values()):
            try:
                visit.link.keep_alive()
                if len(visit.link.unsent) > MOST_UNSENT + len(self._archive):
                    raise Broken("could not keep up")
            except Broken as problem:
                self._drop(visit, problem)
        # Reading a socket is dear, so in a crowd the guests take turns. A script's pipe cannot wait.
        turns = min(len(self.visits) // CROWD + 1, SNAPSHOT_TICKS) if ticks_run == 1 else 1
        self._turn = [
            visit
            for seat, visit in enumerate(self.visits.values(), self._ticks)
            if seat % turns == 0 or visit.pipes.open
        ]
        for key, (player, tick) in list(self._lingering.items()):
            if self._world.clock.ticks >= tick:
                dismount(self._world, player)
                self._saved.send_away(player)
                del self._lingering[key]

    def watched(self) -> tuple[Iterable[socket.socket], Iterable[socket.socket]]:
        links = [each.link for each in self._arrivals] + [each.link for each in self._turn]
        links += self._parting
        readers = [self._listener, *(link.socket for link in links)]
        writers = [link.socket for link in links if link.unsent]
        for hungry, full in (visit.pipes.watched() for visit in self.visits.values() if visit.pipes.open):
            readers += hungry
            writers += full
        return readers, writers

    def serve(self, readable: Set[socket.socket], deadline: float) -> float | None:
        wishes: list[float | None] = []
        if self._listener in readable and (arrival := sockets.accept(self._listener)):
            self._receive(Arrival(*arrival, self._saved.header.id))
            wishes.append(0.0)
        for each in [each for each in self._arrivals if each.link.socket in readable]:
            self._greet(each)
        for visit in list(self.visits.values()):
            if visit.link.socket in readable:
                wishes.append(self._hear(visit))
            if visit.pipes.open:
                wishes.append(visit.pipes.serve(readable, deadline))
            elif visit.link.unsent:
                visit.link.flush()
        for link in list(self._parting):
            link.flush()
            if link.socket in readable and sockets.receive(link.socket, 1 << 16) == b"":
                self._close(link)
        return min((wish for wish in wishes if wish is not None), default=None)

    def close(self) -> None:
        """The guests' players stay in the world, for the last save to record."""
        self._listener.close()
        for visit in list(self.visits.values()):
            self._end(visit, "The host has closed the world.")
        for link in [*self._parting, *(arrival.link for arrival in self._arrivals)]:
            sockets.receive(link.socket, 1 << 20)  # With any left unread, closing would lose the farewell.
            link.socket.close()

    def _pack(self) -> bytes:
        return archive_of(self._saved.mods.plan, [state.key for state in self._world.content.states])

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

    def _receive(self, arrival: Arrival) -> None:
        """When too many are waiting, whoever has opened the most makes room."""
        self._arrivals.append(arrival)
        if len(self._arrivals) > MOST_ARRIVALS:
            [(busiest, _)] = Counter(each.address for each in self._arrivals).most_common(1)
            oldest = next(each for each in self._arrivals if each.address == busiest)
            self._arrivals.remove(oldest)
            oldest.link.socket.close()

    def _greet(self, arrival: Arrival) -> None:
        try:
            if (hello := arrival.listen()) is None:
                return
            self.door.check(hello, arrival.nonce, arrival.address)
            self._check_room(checked_name(hello.name), hello.knock)
        except GameError as refusal:
            self._turn_away(arrival, f"Your game {refusal}." if isinstance(refusal, Broken) else str(refusal))
            return
        if hello.knock:
            self._turn_away(arrival, "")
        else:
            self._arrivals.remove(arrival)
            self._admit(arrival, hello)

    def _check_room(self, name: str, knock: bool) -> None:
        key = name_key(name)
        if not self._archive:
            raise GameError("The host's mods cannot be sent to guests.")
        if key not in self.visits and key in map(name_key, present()):
            raise GameError(f"The host is called {name}. Choose another name.")
        if key not in self.visits and len(self.visits) >= MOST_GUESTS:
            raise GameError(f"The world is full: it holds {MOST_GUESTS} guests.")
        if not knock and not self._joins[key].take():
            raise GameError("You are joining too often. Wait a few seconds.")

    def _admit(self, arrival: Arrival, hello: Hello) -> None:
        record, secret = self.door.register(checked_name(hello.name), arrival.address)
        key, world, distance = name_key(record.name), self._world, min(hello.distance, MOST_DISTANCE)
        if key in self.visits:
            self._end(self.visits[key], "You have joined again from somewhere else.")
        player = (
            self._lingering.pop(key)[0]
            if key in self._lingering
            else self._saved.bring_in(record.player, distance)
        )
        record.player, esper.component_for_entity(player, Player).name = world.identify(player), record.name
        intent = esper.component_for_entity(player, Intent)
        (yaw, pitch), slot = look_of(intent), intent.slot
        remote = Remote(
            arrival.link, next(self._seats), Step(0, yaw=yaw, pitch=pitch, slot=slot), (yaw, pitch), slot
        )
        for component in (
            remote,
            KnownLand(),
            KnownEntities(),
            Guest(record.promoted),
            Away(),
            Viewer(distance),
        ):
            esper.add_component(player, component)
        self.visits[key] = Visit(world, record, player, arrival.link, self._console, self._scripts)
        feet, title = (
            vector(esper.component_for_entity(player, Position).value),
            name_of(self._saved.file.path),
        )
        arrival.link.send(
            Welcome(title[:200], secret, record.player, feet, yaw, pitch, slot, MOST_DISTANCE, self._archive)
        )
        arrival.link.flush()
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
        key, player = name_key(visit.record.name), visit.player
        del self.visits[key]
        self._turn = [each for each in self._turn if each is not visit]
        visit.pipes.close()
        self._part(visit.link, reason)
        self._world.events.emit(Chatted(f"{visit.record.name} has left."))
        if esper.entity_exists(player):
            esper.remove_component(player, Remote)
            esper.add_component(player, Away())
            press(intent := esper.component_for_entity(player, Intent), Step(0))
            intent.actions.append(CloseScreen())
            self._lingering[key] = player, self._world.clock.ticks + LINGER_TICKS

    def _turn_away(self, arrival: Arrival, reason: str) -> None:
        self._arrivals.remove(arrival)
        self._part(arrival.link, reason)

    def _part(self, link: Link, reason: str) -> None:
        """The socket stays open a moment, or the reason might never be read."""
        link.send(Farewell(reason[:1000]))
        link.part()
        self._parting[link] = time.monotonic() + PARTING_SECONDS
        if len(self._parting) > MOST_ARRIVALS:
            self._close(next(iter(self._parting)))

    def _close(self, link: Link) -> None:
        del self._parting[link]
        link.socket.close()
