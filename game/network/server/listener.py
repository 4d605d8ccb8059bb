"""The connections that are not in the world: those on their way in, and those on their way out."""

import socket
import time
from collections import Counter
from collections.abc import Callable, Iterable, Set

from components import GameError
from game.network.protocol.link import Broken, Link
from game.network.protocol.messages import Farewell, Hello
from game.network.server.handshake import Arrival
from game.process import sockets

MAX_ARRIVALS = 80
HELLO_SECONDS, PARTING_SECONDS = 10.0, 2.0
Greeter = Callable[[Arrival, Hello], None]


class Reception:
    """A `Service`. `check` raises `GameError` to refuse someone, and `admit` takes over their link."""

    def __init__(self, listener: socket.socket, world_id: str, check: Greeter, admit: Greeter) -> None:
        self._listener, self._world_id = listener, world_id
        self._check, self._admit = check, admit
        self._arrivals: list[Arrival] = []
        self._parting: dict[Link, float] = {}
        """Each with the time at which it is closed."""

    def part(self, link: Link, reason: str) -> None:
        """The socket stays open a moment, or the reason might never be read."""
        link.send(Farewell(reason[:1000]))
        link.part()
        self._parting[link] = time.monotonic() + PARTING_SECONDS
        if len(self._parting) > MAX_ARRIVALS:
            self._close(next(iter(self._parting)))

    def tend(self) -> None:
        """Let go of those whose time is up."""
        now = time.monotonic()
        for arrival in [each for each in self._arrivals if now - each.began > HELLO_SECONDS]:
            self._turn_away(arrival, "You took too long to say who you are.")
        for link in [link for link, until in self._parting.items() if now > until]:
            self._close(link)

    def watched(self) -> tuple[Iterable[socket.socket], Iterable[socket.socket]]:
        links = self._links()
        writers = [link.socket for link in links if link.unsent]
        return [self._listener, *(link.socket for link in links)], writers

    def serve(self, readable: Set[socket.socket], deadline: float) -> float | None:
        if peer := self._listener in readable and sockets.accept(self._listener):
            self._receive(Arrival(*peer, self._world_id))
        for arrival in [each for each in self._arrivals if each.link.socket in readable]:
            self._greet(arrival)
        for link in list(self._parting):
            link.flush()
            if link.socket in readable and sockets.receive(link.socket, 1 << 16) == b"":
                self._close(link)
        return 0.0 if peer else None

    def close(self) -> None:
        self._listener.close()
        for link in self._links():
            sockets.receive(link.socket, 1 << 20)  # With any left unread, closing would lose the farewell.
            link.socket.close()

    def _links(self) -> list[Link]:
        return [*(arrival.link for arrival in self._arrivals), *self._parting]

    def _receive(self, arrival: Arrival) -> None:
        """When too many are waiting, whoever has opened the most makes room."""
        self._arrivals.append(arrival)
        if len(self._arrivals) > MAX_ARRIVALS:
            [(busiest, _)] = Counter(each.address for each in self._arrivals).most_common(1)
            oldest = next(each for each in self._arrivals if each.address == busiest)
            self._arrivals.remove(oldest)
            oldest.link.socket.close()

    def _greet(self, arrival: Arrival) -> None:
        try:
            if (hello := arrival.listen()) is None:
                return
            self._check(arrival, hello)
        except GameError as refusal:
            self._turn_away(arrival, f"Your game {refusal}." if isinstance(refusal, Broken) else str(refusal))
            return
        if hello.knock:
            self._turn_away(arrival, "")
        else:
            self._arrivals.remove(arrival)
            self._admit(arrival, hello)

    def _turn_away(self, arrival: Arrival, reason: str) -> None:
        self._arrivals.remove(arrival)
        self.part(arrival.link, reason)

    def _close(self, link: Link) -> None:
        del self._parting[link]
        link.socket.close()
