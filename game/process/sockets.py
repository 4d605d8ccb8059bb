"""Sockets that never block, served between ticks.

There is no network thread: each GL call gives up the GIL, and a thread of Python would then stall the frame.
"""

import errno
import select
import socket
import time
from collections.abc import Collection, Iterable, Sequence, Set
from contextlib import suppress
from typing import Protocol

from components import GameError
from systems.platforms.network import acknowledge_at_once

LOOPBACK = "127.0.0.1"
LINGER = 0.002
"""Seconds to wait for a script's next request, so that a loop of getters is not held to one a frame."""


class Service(Protocol):
    """Something that has sockets."""

    def watched(self) -> tuple[Iterable[socket.socket], Iterable[socket.socket]]:
        """Those that it would read, and those that it has something to write to."""

    def serve(self, readable: Set[socket.socket], deadline: float) -> float | None:
        """Do what can be done. Gives the time until which more is worth waiting for, if any."""


def pump(services: Collection[Service], seconds: float, idle: bool = False) -> None:
    """Serve for up to `seconds`. Unless the caller is `idle`, it returns once things fall quiet."""
    deadline, wait = time.perf_counter() + seconds, 0.0
    while True:
        watched = [service.watched() for service in services]
        readers, writers = ([peer for pair in watched for peer in pair[side]] for side in (0, 1))
        readable = set(_select(readers, writers, wait))
        wishes = [until for service in services if (until := service.serve(readable, deadline)) is not None]
        if (now := time.perf_counter()) >= deadline or not (wishes or idle):
            return
        wait = max(min([*wishes, deadline]) - now, 0.0)


def _select(
    readers: Sequence[socket.socket], writers: Sequence[socket.socket], wait: float
) -> list[socket.socket]:
    if readers or writers:
        return select.select(readers, writers, [], wait)[0]
    time.sleep(wait)  # Windows refuses to select nothing.
    return []


def listen(address: str, port: int, purpose: str) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listener = socket.create_server((address, port), family=family, backlog=128)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0].rstrip(".")
        hint = " Is another game using it?" * (getattr(error, "errno", None) == errno.EADDRINUSE)
        raise GameError(f"{purpose} on port {port} of {address}: {cause}.{hint}") from None
    listener.setblocking(False)
    return listener


def accept(listener: socket.socket) -> tuple[socket.socket, str] | None:
    """A new peer and its address, unless it has hung up already."""
    try:
        peer, address = listener.accept()
    except OSError:
        return None
    return prepared(peer), address[0]


def prepared(peer: socket.socket) -> socket.socket:
    peer.setblocking(False)
    with suppress(OSError):  # Half of a socket pair has no such option.
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return peer


def receive(peer: socket.socket, most: int) -> bytes | None:
    """What has arrived: None if nothing has yet, and no bytes once the peer has gone."""
    try:
        return peer.recv(most)
    except BlockingIOError:
        return None
    except OSError:
        return b""


def receive_from_script(peer: socket.socket, most: int) -> bytes | None:
    """The same, acknowledged at once. Otherwise a getter that follows a setter is held back for 40 ms."""
    data = receive(peer, most)
    acknowledge_at_once(peer)
    return data


def send(peer: socket.socket, unsent: bytearray) -> None:
    """Take from `unsent` as much as will go. If the peer has gone, that is all of it."""
    try:
        with suppress(BlockingIOError):
            del unsent[: peer.send(unsent) if unsent else 0]
    except OSError:
        unsent.clear()
