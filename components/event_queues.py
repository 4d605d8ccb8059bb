"""The queues that carry events from one system to another."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any, Generic, TypeVar
from weakref import WeakSet

E = TypeVar("E")


class Reader(Generic[E]):
    """One listener's queue. Iterating takes each waiting event once, in order."""

    def __init__(self) -> None:
        self.queue: deque[E] = deque()

    def __iter__(self) -> Iterator[E]:
        while self.queue:
            yield self.queue.popleft()

    def any(self) -> bool:
        """Take all that are waiting, and say whether there were any."""
        return bool(list(self))


class Events:
    """Delivers each event to the readers of its type. Any object can be an event."""

    def __init__(self) -> None:
        self.emitted = 0
        # Weak, so that the queue of a system that has gone does not grow for ever.
        self._readers: defaultdict[type, WeakSet[Reader[Any]]] = defaultdict(WeakSet)

    def reader(self, kind: type[E]) -> Reader[E]:
        """A queue of the events of `kind`, or a subclass, from now on."""
        reader = Reader[E]()
        self._readers[kind].add(reader)
        return reader

    def emit(self, event: object) -> None:
        self.emitted += 1
        for kind in type(event).__mro__:
            for reader in self._readers.get(kind, ()):
                reader.queue.append(event)
