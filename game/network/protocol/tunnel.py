"""Carrying a guest's scripts to the host and back. Both ends do the same: they join sockets to a link."""

import socket
import time
from collections.abc import Iterable, Set
from contextlib import suppress
from dataclasses import dataclass, field

from game.network.protocol.link import Broken, Link
from game.network.protocol.messages import PIECE, Piped, Taken
from game.process import sockets

MAX_PIPES = 8
"""Scripts at once, for one guest."""


@dataclass(slots=True)
class Pipe:
    """One piece is under way in each direction at most, so whoever runs ahead just waits."""

    socket: socket.socket | None
    """None for a script that was refused."""
    unsent: bytearray = field(default_factory=bytearray)
    awaiting_taken: bool = False
    read_all: bool = False
    written_all: bool = False

    def shut(self, ways: int) -> None:
        if self.socket:
            with suppress(OSError):
                self.socket.shutdown(ways)

    def close(self) -> None:
        if self.socket:
            self.socket.close()


class Pipes:
    """A `Service`."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self.open: dict[int, Pipe] = {}
        self._last_heard = 0.0

    def add(self, channel: int, peer: socket.socket) -> None:
        self.open[channel] = Pipe(peer)

    def refuse(self, channel: int) -> None:
        self.open[channel] = Pipe(None, read_all=True)
        self._link.send(Piped(channel, b""))

    def hear(self, message: Piped | Taken) -> None:
        pipe, self._last_heard = self.open.get(message.channel), time.perf_counter()
        if isinstance(message, Taken) and pipe and pipe.awaiting_taken:
            pipe.awaiting_taken = False
        elif isinstance(message, Piped) and pipe and not (pipe.unsent or pipe.written_all):
            pipe.unsent += message.data
            pipe.written_all = not message.data
            if pipe.written_all:
                pipe.shut(socket.SHUT_WR)
        else:
            raise Broken("sent a script's bytes out of turn")
        # The turns already bound these, so they do not count as a flood.
        self._link.charge(-1)

    def watched(self) -> tuple[Iterable[socket.socket], Iterable[socket.socket]]:
        pipes = self.open.values()
        hungry = [pipe.socket for pipe in pipes if pipe.socket and not (pipe.awaiting_taken or pipe.read_all)]
        return hungry, [pipe.socket for pipe in pipes if pipe.socket and pipe.unsent]

    def serve(self, readable: Set[socket.socket], deadline: float) -> float | None:
        for channel, pipe in list(self.open.items()):
            if pipe.unsent:
                sockets.send(pipe.socket, pipe.unsent) if pipe.socket else pipe.unsent.clear()
                if not pipe.unsent:
                    self._link.send(Taken(channel))
            if (
                pipe.socket
                and pipe.socket in readable
                and (data := sockets.receive_from_script(pipe.socket, PIECE)) is not None
            ):
                self._link.send(Piped(channel, data))
                pipe.awaiting_taken, pipe.read_all = bool(data), not data
                self._last_heard = time.perf_counter()
            if pipe.read_all and pipe.written_all:
                self.open.pop(channel).close()
        self._link.flush()
        return until if (until := self._last_heard + sockets.LINGER) > time.perf_counter() else None

    def hang_up(self) -> None:
        """End every script as if it had hung up by itself."""
        for pipe in self.open.values():
            pipe.shut(socket.SHUT_RDWR)

    def close(self) -> None:
        while self.open:
            self.open.popitem()[1].close()
