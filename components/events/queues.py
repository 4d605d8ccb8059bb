"""The event bus: publish and subscribe, with one queue for each subscriber.

Emitting an event calls nothing. It only appends the event to the queue of each `Reader` of its type, and a
system empties its readers when it next runs. So the emitter need not know who listens, and a system that
skips ticks misses nothing.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import ref

from components.content.registry import Content

E = TypeVar("E")


@dataclass(slots=True, frozen=True)
class Subject:
    """A filter: the block or the item that an event must be about. Each is a name or a `#tag`."""

    block: str | None = None
    item: str | None = None

    def fits(self, event: Any, content: Content) -> bool:
        if self.block:
            name = str(event.block)
            if "[" in name:
                name, _, _ = name.partition("[")  # Without its properties.
            return name in content.named(self.block)
        return event.item in content.named(self.item or "")


class Reader(Generic[E]):
    """One listener's queue. Iterating takes each waiting event once, in order."""

    def __init__(self, subject: Subject | None = None) -> None:
        self.queue: deque[E] = deque()
        self.subject = subject

    def __iter__(self) -> Iterator[E]:
        while self.queue:
            yield self.queue.popleft()

    def any(self) -> bool:
        """Empty the queue, and return whether it held any events."""
        had_events = bool(self.queue)
        self.queue.clear()
        return had_events


class Events:
    """Delivers each event to the readers of its type. Any object can be an event."""

    def __init__(self, content: Content) -> None:
        self.emitted = 0
        self._content = content
        # Weak references, so that the queue of a removed system does not grow for ever.
        self._readers: dict[type, list[ref[Reader[Any]]]] = {}
        self._listed_queues: list[deque[Any]] | None = None

    def reader(self, kind: type[E], *, block: str | None = None, item: str | None = None) -> Reader[E]:
        """Subscribe to events of `kind` and its subclasses, or only to those about a `block` or an `item`."""
        reader = Reader[E](Subject(block, item) if block or item else None)
        alive = [weak_reader for weak_reader in self._readers.get(kind, ()) if weak_reader()]
        self._readers[kind] = [*alive, ref(reader)]
        if self._listed_queues is not None:
            self._listed_queues.append(reader.queue)
        return reader

    @contextmanager
    def listing_queues(self) -> Iterator[list[deque[Any]]]:
        """Give a list, to which the queue of each reader that is made inside the `with` block is added."""
        self._listed_queues = []
        try:
            yield self._listed_queues
        finally:
            self._listed_queues = None

    def emit(self, event: object) -> None:
        """Put an event in the queue of each reader that wants it."""
        self.emitted += 1
        for kind in type(event).__mro__:
            for weak_reader in self._readers.get(kind, ()):
                reader = weak_reader()
                if reader and (reader.subject is None or reader.subject.fits(event, self._content)):
                    reader.queue.append(event)

    def subjects(self, kind: type) -> list[Subject]:
        """The block and item filters of all the readers of one type of event."""
        readers = [weak_reader() for weak_reader in self._readers.get(kind, ())]
        return [reader.subject for reader in readers if reader and reader.subject]
