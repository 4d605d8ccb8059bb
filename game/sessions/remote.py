"""A host's world, as a guest has it."""

import socket
from collections.abc import Iterable, Sequence, Set
from itertools import count

import esper

from components import Intent, Mode, Player, Viewer
from components.entities.identity import Identity
from components.events.builtin import one_line
from game.engine.simulation import Simulation
from game.modding.registry import ModRegistry
from game.network.client.chunks import LandSystem, NoLand
from game.network.client.entities import EntitySystem
from game.network.client.events import NewsSystem
from game.network.client.joining import READ_SIZE, Admission
from game.network.client.prediction import PredictionSystem
from game.network.client.replica import Disconnected, Host, distrusting
from game.network.client.status import StatusSystem
from game.network.protocol.definitions import registry_from
from game.network.protocol.link import Broken
from game.network.protocol.messages import Farewell, Piped, Say, See, Taken
from game.network.protocol.tunnel import MAX_PIPES, Pipes
from game.process import sockets
from game.process.token_bucket import TokenBucket
from game.scheduling.order import ScheduleEntry
from game.scripting.server import listen_for_scripts, turn_away
from systems import (
    ExpirySystem,
    InputSystem,
    LightingSystem,
    Phase,
    PointerSystem,
    RidingSystem,
    StreamingSystem,
    System,
    TimeOfDaySystem,
)
from systems.actions.players import add_player

EACH_TICK: tuple[type[System], ...] = (
    *(InputSystem, PointerSystem),
    *(LandSystem, EntitySystem, StatusSystem, NewsSystem, PredictionSystem),
    *(RidingSystem, ExpirySystem, TimeOfDaySystem, LightingSystem),
)
NEW_SCRIPTS = 6, 20
"""A second, and in a burst."""
PUMP_SECONDS = 0.008
MAX_A_PUMP, MAX_UNSENT = 1 << 18, 1 << 20
"""Bytes."""


class RemoteSession:
    """A `Session`, and a `Service`. Any call, and any tick, may raise `Disconnected`."""

    progress = None
    live = True

    def __init__(self, admission: Admission, threads: int) -> None:
        self._link, welcome = admission.link, admission.welcome
        with distrusting():
            registry, states = registry_from(welcome.definitions)
        self.title, self._most_distance = one_line(welcome.title), min(welcome.most_distance, 16)
        self.simulation = Simulation(registry, NoLand(), 0, threads)
        with self.simulation.active():
            player = add_player(welcome.feet, Mode.SURVIVAL, 1)
            intent = Intent(yaw=welcome.yaw, pitch=welcome.pitch, slot=welcome.slot)
            for component in (Identity(welcome.you), Player(name=admission.name), intent):
                esper.add_component(player, component)
        self._host = self.simulation.services[Host] = Host(self._link, player, states, registry)
        self._pipes, self._channels, self._early = Pipes(self._link), count(), admission.early
        self._listener: socket.socket | None = None
        self._accepts, self._may_accept = TokenBucket(*NEW_SCRIPTS), False
        self._distance, self._read_until = 0, 0
        self.systems: Sequence[ScheduleEntry] = [
            *(
                ScheduleEntry(StreamingSystem if each is LandSystem else each, each, Phase.SIMULATE)
                for each in EACH_TICK
            ),
            *(entry for entry in registry.systems if entry.phase is Phase.PRESENT),
        ]

    @property
    def registry(self) -> ModRegistry:
        return self._host.registry

    @property
    def script_port(self) -> int | None:
        return self._listener.getsockname()[1] if self._listener else None

    def enter(self, view_distance: int) -> int:
        esper.add_component(self._host.player, Viewer(view_distance, self._most_distance))
        return self._host.player

    def names(self) -> Sequence[str]:
        return self._host.roster

    def pump(self) -> None:
        link, distance = self._link, esper.component_for_entity(self._host.player, Viewer).distance
        if distance != self._distance:
            self._distance = distance
            link.send(See(distance))
            link.flush()
        self._read_until = link.received + MAX_A_PUMP
        try:
            while self._early:
                self._hear(self._early.pop(0))
            sockets.pump([self], PUMP_SECONDS)
            link.keep_alive()
            if len(link.unsent) > MAX_UNSENT:
                raise Broken("stopped listening")
        except Broken as problem:
            raise Disconnected(one_line(f"The connection was lost: the host {problem}.")) from None

    def submit(self, player: int, line: str) -> None:
        self._link.send(Say(line[:256]))
        self._link.flush()

    def let_scripts_in(self, port: int) -> None:
        self._listener = self._listener or listen_for_scripts(port)

    def shut_scripts_out(self) -> None:
        """Those that are connected are cut off here, and finish at the host as if they had ended."""
        if self._listener:
            self._listener.close()
        self._listener = None
        self._pipes.hang_up()

    def watched(self) -> tuple[Iterable[socket.socket], Iterable[socket.socket]]:
        link, (hungry, full) = self._link, self._pipes.watched()
        # A script that connects again and again waits its turn, or the host would take it for a flood.
        self._may_accept = self._may_accept or self._accepts.take()
        readers = [
            self._listener if self._may_accept else None,
            link.socket if link.received < self._read_until else None,
            *hungry,
        ]
        return filter(None, readers), [*full, *[link.socket] * bool(link.unsent)]

    def serve(self, readable: Set[socket.socket], deadline: float) -> float | None:
        before = self._link.received
        if self._link.socket in readable:
            for message in self._link.receive(READ_SIZE):
                self._hear(message)
        if self._listener in readable:
            self._accept()
        # Pipes flush the link, which would also send the steps that are being held for one packet.
        wish = self._pipes.serve(readable, deadline) if self._pipes.open or self._link.unsent else None
        return 0.0 if self._link.received - before == READ_SIZE or self._listener in readable else wish

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._pipes.close()
        self._link.part()
        self._link.socket.close()
        self.simulation.close()

    def _hear(self, message: object) -> None:
        if isinstance(message, Farewell):
            raise Disconnected(one_line(message.reason))
        if isinstance(message, Piped | Taken):
            self._pipes.hear(message)
        else:
            self.simulation.world.events.emit(message)

    def _accept(self) -> None:
        if not (self._listener and (arrival := sockets.accept(self._listener))):
            return
        self._may_accept = False
        if len(self._pipes.open) < MAX_PIPES:
            self._pipes.add(next(self._channels), arrival[0])
        else:
            turn_away(arrival[0], self.simulation.world, f"a guest can run {MAX_PIPES} at once")
