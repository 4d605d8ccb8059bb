"""The client's session: a replica of a world that runs on another machine.

The host is authoritative. Here a short list of systems sends the player's input, applies what the host sends
back, and predicts what the player does. A script on this machine is tunnelled through to the host.
"""

import socket
from collections.abc import Iterable, Sequence, Set
from itertools import count

import esper

from components import Intent, Mode, Phrase, Player, Viewer
from components.entities.identity import Identity
from components.events.builtin import one_line
from components.land import FarView
from game.engine.simulation import Simulation
from game.modding.registry import ModRegistry
from game.network.client.boats import BoatReplicaSystem
from game.network.client.chunks import ChunkReplicaSystem, EmptyColumnSource
from game.network.client.entities import EntityReplicaSystem
from game.network.client.events import EventReplicaSystem
from game.network.client.hands import HandsPredictionSystem
from game.network.client.joining import READ_BYTES, SILENCE_TIMEOUT_SECONDS, JoinResult
from game.network.client.prediction import PredictionSystem
from game.network.client.replica import Host, disconnecting_on_bad_data
from game.network.client.request import ConnectionLost, Disconnected
from game.network.client.status import StatusReplicaSystem
from game.network.protocol.definitions import registry_from
from game.network.protocol.link import LinkError, LinkLost
from game.network.protocol.messages import (
    ChatLine,
    Disconnect,
    Motion,
    SetHorizon,
    SetViewDistance,
    TunnelAck,
    TunnelData,
)
from game.network.protocol.mod_files import with_changes
from game.network.protocol.phrases import decode_text
from game.network.protocol.tunnel import MAX_CHANNELS, Tunnel
from game.process import sockets
from game.process.token_bucket import TokenBucket
from game.scheduling.order import ScheduleEntry
from game.scripting.server import listen_for_scripts, reject_script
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

CLIENT_SYSTEMS: tuple[type[System], ...] = (
    InputSystem,
    PointerSystem,
    ChunkReplicaSystem,
    EntityReplicaSystem,
    StatusReplicaSystem,
    EventReplicaSystem,
    PredictionSystem,
    RidingSystem,
    BoatReplicaSystem,
    HandsPredictionSystem,
    ExpirySystem,
    TimeOfDaySystem,
    LightingSystem,
)
"""What a client runs on each tick, in order. For each frame it runs the usual present phase."""
SCRIPT_CONNECTIONS_PER_SECOND = 6
SCRIPT_CONNECTIONS_BURST = 20
PUMP_SECONDS = 0.008
"""The most time that sockets are given between two frames."""
MAX_BYTES_READ_PER_PUMP = 1 << 18
MAX_UNSENT_BYTES = 1 << 20
"""With more than this waiting to be sent, the host counts as gone."""
MAX_VIEW_COLUMNS = 16
"""The furthest that a client sees, whatever the host allows."""
MAX_CHAT_CHARACTERS = 256
USUAL_BACKLOG_STEPS = 8
SLOWING_PER_STEP = 0.01
MIN_SPEED = 0.7
"""Time dilation: the guest's clock slows for each step that waits on the host, beyond the usual few."""
LATE_STEPS = 90
"""The guest is told that they are waiting once the host is this far behind."""


class RemoteSession:
    """A `Session` joined to a host, and a `sockets.Service`. Any call or tick may raise `Disconnected`."""

    live = True

    def __init__(self, admission: JoinResult, threads: int) -> None:
        self._link = admission.link
        welcome = admission.welcome
        self.request = admission.request
        """What to join again with, if the link is lost."""
        changes = welcome.definitions.files
        with disconnecting_on_bad_data():
            files = admission.files if changes is None else with_changes(admission.files, changes)
            registry, states = registry_from(welcome.definitions.index, files)
        self.title = one_line(welcome.title)
        self._max_view_distance = min(welcome.max_view_distance, MAX_VIEW_COLUMNS)
        self.simulation = Simulation(registry, EmptyColumnSource(), seed=0, threads=threads)
        with self.simulation.active():
            player = add_player(welcome.feet, Mode.SURVIVAL, 1)
            intent = Intent(yaw=welcome.yaw, pitch=welcome.pitch, slot=welcome.slot)
            for component in (Identity(welcome.player_id), Player(name=admission.name), intent, FarView()):
                esper.add_component(player, component)
        self._host = Host(self._link, player, states, registry, files)
        self.simulation.services[Host] = self._host
        self._tunnel = Tunnel(self._link)
        self._channel_numbers = count()
        self._early_messages = admission.unhandled
        """The messages that arrived during the handshake, which the first `pump` handles."""
        self._listener: socket.socket | None = None
        self._accept_rate_limit = TokenBucket(SCRIPT_CONNECTIONS_PER_SECOND, SCRIPT_CONNECTIONS_BURST)
        self._may_accept = False
        self._sent_view_distance = 0
        """The view distance that the host was last told."""
        self._sent_horizon = SetHorizon(0, fine=True)
        self._read_limit_bytes = 0
        """The total of bytes received at which the current `pump` stops reading."""
        self.systems: Sequence[ScheduleEntry] = _client_schedule(registry)

    @property
    def registry(self) -> ModRegistry:
        return self._host.registry

    @property
    def progress(self) -> tuple[str, None] | None:
        late_steps = self._host.unconfirmed.sent - self._host.unconfirmed.acknowledged
        return (Phrase("Waiting for the host…"), None) if late_steps >= LATE_STEPS else None

    @property
    def script_port(self) -> int | None:
        return self._listener.getsockname()[1] if self._listener else None

    def enter(self, view_distance: int) -> int:
        esper.add_component(self._host.player, Viewer(view_distance, self._max_view_distance))
        return self._host.player

    def names(self) -> Sequence[str]:
        return self._host.player_names

    def pump(self) -> None:
        link = self._link
        distance = esper.component_for_entity(self._host.player, Viewer).distance
        if distance != self._sent_view_distance:
            self._sent_view_distance = distance
            link.send(SetViewDistance(distance))
            link.flush()
        view = esper.component_for_entity(self._host.player, FarView)
        if (horizon := SetHorizon(view.reach, view.fine)) != self._sent_horizon:
            self._sent_horizon = horizon
            link.send(horizon)
        self._read_limit_bytes = link.received + MAX_BYTES_READ_PER_PUMP
        try:
            while self._early_messages:
                self._handle_message(self._early_messages.pop(0))
            sockets.pump([self], PUMP_SECONDS)
            link.keep_alive(SILENCE_TIMEOUT_SECONDS)
            if len(link.unsent) > MAX_UNSENT_BYTES:
                raise LinkLost(Phrase("it stopped listening"))
        except LinkError as problem:
            kind = ConnectionLost if isinstance(problem, LinkLost) else Disconnected
            raise kind(
                one_line(Phrase("The connection to the host was lost: {problem}.", problem=problem))
            ) from None

    def submit(self, player: int, line: str) -> None:
        self._link.send(ChatLine(line[:MAX_CHAT_CHARACTERS]))
        self._link.flush()

    def open_script_port(self, port: int) -> None:
        self._listener = self._listener or listen_for_scripts(port)

    def close_script_port(self) -> None:
        """Stop listening, and disconnect the scripts here. To the host it is as if they had ended."""
        if self._listener:
            self._listener.close()
        self._listener = None
        self._tunnel.hang_up()

    def watched(self) -> tuple[Iterable[socket.socket], Iterable[socket.socket]]:
        """The sockets to read from, and those that there is something to write to."""
        link = self._link
        script_readers, script_writers = self._tunnel.watched()
        # A script that connects again and again waits its turn, or the host would take it for a flood.
        self._may_accept = self._may_accept or self._accept_rate_limit.take()
        readers = []
        if self._listener and self._may_accept:
            readers.append(self._listener)
        if link.received < self._read_limit_bytes:
            readers.append(link.socket)
        readers.extend(script_readers)
        writers = list(script_writers)
        if link.unsent:
            writers.append(link.socket)
        return readers, writers

    def serve(self, readable: Set[socket.socket], deadline: float) -> float | None:
        """Read and write what is ready. Returns the time until which more is worth waiting for, if any."""
        before = self._link.received
        if self._link.socket in readable:
            for message in self._link.receive(READ_BYTES):
                self._handle_message(message)
        if self._listener in readable:
            self._accept_script()
        wait_until = None
        # Serving the tunnel flushes the link, which would also send the steps being held for one packet.
        if self._tunnel.open or self._link.unsent:
            wait_until = self._tunnel.serve(readable, deadline)
        read_was_full = self._link.received - before == READ_BYTES
        if read_was_full or self._listener in readable:
            return 0.0  # More may be ready now, so poll again without waiting.
        return wait_until

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._tunnel.close()
        self._link.send_close()
        self._link.socket.close()
        self.simulation.close()

    def _handle_message(self, message: object) -> None:
        if isinstance(message, Disconnect):
            raise (ConnectionLost if message.try_again else Disconnected)(
                one_line(decode_text(message.reason))
            )
        if isinstance(message, Motion):
            self._host.unconfirmed.acknowledged = message.step
            excess = max(message.backlog - USUAL_BACKLOG_STEPS, 0)
            self.simulation.speed = max(1 - excess * SLOWING_PER_STEP, MIN_SPEED)
        if isinstance(message, TunnelData | TunnelAck):
            self._tunnel.handle(message)
        else:
            self.simulation.world.events.emit(message)

    def _accept_script(self) -> None:
        accepted = sockets.accept(self._listener) if self._listener else None
        if not accepted:
            return
        connection = accepted[0]
        self._may_accept = False
        if len(self._tunnel.open) < MAX_CHANNELS:
            self._tunnel.add(next(self._channel_numbers), connection)
        else:
            reject_script(
                connection,
                self.simulation.world,
                Phrase("a guest can run {limit} at once", limit=MAX_CHANNELS),
            )


def _client_schedule(registry: ModRegistry) -> list[ScheduleEntry]:
    entries = []
    for system in CLIENT_SYSTEMS:
        # Columns come from the host, so the system that receives them takes the place of streaming.
        place = StreamingSystem if system is ChunkReplicaSystem else system
        entries.append(ScheduleEntry(place, system, Phase.SIMULATE))
    return entries + [entry for entry in registry.systems if entry.phase is Phase.PRESENT]
