"""The queues that carry events from one system to another."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import ref

from components.content.registry import Content

E = TypeVar("E")


@dataclass(slots=True, frozen=True)
class Subject:
    """The block or the item that events must be about. Each is a name or a `#tag`."""

    block: str | None = None
    item: str | None = None

    def fits(self, event: Any, content: Content) -> bool:
        if self.block:
            return str(event.block).partition("[")[0] in content.named(self.block)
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
        """Take all that are waiting, and say whether there were any."""
        return bool(list(self))


class Events:
    """Delivers each event to the readers of its type. Any object can be an event."""

    def __init__(self, content: Content) -> None:
        self.emitted = 0
        self._content = content
        # Weak, so that the queue of a system that has gone does not grow for ever.
        self._readers: dict[type, list[ref[Reader[Any]]]] = {}

    def reader(self, kind: type[E], *, block: str | None = None, item: str | None = None) -> Reader[E]:
        """A queue of the events of `kind`, or a subclass, from now on: all, or those about one thing."""
        reader = Reader[E](Subject(block, item) if block or item else None)
        self._readers[kind] = [*(link for link in self._readers.get(kind, ()) if link()), ref(reader)]
        return reader

    def emit(self, event: object) -> None:
        """Put an event in the queue of each reader that wants it."""
        self.emitted += 1
        for kind in type(event).__mro__:
            for link in self._readers.get(kind, ()):
                if (reader := link()) and (
                    reader.subject is None or reader.subject.fits(event, self._content)
                ):
                    reader.queue.append(event)

    def subjects(self, kind: type) -> list[Subject]:
        """What the readers of a type have asked for by name."""
        return [
            reader.subject for link in self._readers.get(kind, ()) if (reader := link()) and reader.subject
        ]
