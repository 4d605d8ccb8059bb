"""The event bus: publish and subscribe, with one queue for each subscriber.

Emitting an event calls nothing. It only appends the event to the queue of each `Reader` of its type, and a
system empties its readers when it next runs. So the emitter need not know who listens, and a system that
skips ticks misses nothing.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar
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


class Inbox(NamedTuple):
    """The queues of one system's readers, and a number that no other inbox of its world has."""

    number: int
    queues: list[deque[Any]]


NO_INBOX = 0
Subscription = tuple[ref[Reader[Any]], int]
"""A reader, and its inbox's number. The reference is weak, so that a removed system's queue stops growing."""


class Events:
    """Delivers each event to the readers of its type. Any object can be an event."""

    def __init__(self, content: Content) -> None:
        self.emitted = 0
        self.marked: set[int] = set()
        """The numbers of the inboxes that have had an event. The schedule takes out those it finds empty."""
        self._content = content
        self._readers: dict[type, list[Subscription]] = {}
        self._routes: dict[type, list[Subscription]] = {}
        """For each type that has been emitted: its own readers, and those of its bases."""
        self._inbox: Inbox | None = None
        self._inbox_numbers = count(NO_INBOX + 1)

    def reader(self, kind: type[E], *, block: str | None = None, item: str | None = None) -> Reader[E]:
        """Subscribe to events of `kind` and its subclasses, or only to those about a `block` or an `item`."""
        reader = Reader[E](Subject(block, item) if block or item else None)
        alive = [(weak_reader, inbox) for weak_reader, inbox in self._readers.get(kind, ()) if weak_reader()]
        self._readers[kind] = [*alive, (ref(reader), self._inbox.number if self._inbox else NO_INBOX)]
        self._routes.clear()
        if self._inbox:
            self._inbox.queues.append(reader.queue)
        return reader

    @contextmanager
    def filling_inbox(self) -> Iterator[Inbox]:
        """Give a new inbox, to which each reader that is made inside the `with` block belongs."""
        self._inbox = Inbox(next(self._inbox_numbers), [])
        try:
            yield self._inbox
        finally:
            self._inbox = None

    def emit(self, event: object) -> None:
        """Put an event in the queue of each reader that wants it."""
        self.emitted += 1
        for weak_reader, inbox in self._routes.get(type(event)) or self._route(type(event)):
            reader = weak_reader()
            if reader and (reader.subject is None or reader.subject.fits(event, self._content)):
                reader.queue.append(event)
                self.marked.add(inbox)

    def emit_alike(self, events: Sequence[object]) -> None:
        """Emit one or more events of the same type and about the same block, which go to the same readers."""
        self.emitted += len(events)
        first = events[0]
        for weak_reader, inbox in self._routes.get(type(first)) or self._route(type(first)):
            reader = weak_reader()
            if reader and (reader.subject is None or reader.subject.fits(first, self._content)):
                reader.queue.extend(events)
                self.marked.add(inbox)

    def _route(self, kind: type) -> list[Subscription]:
        route = self._routes[kind] = [each for base in kind.__mro__ for each in self._readers.get(base, ())]
        return route

    def subjects(self, kind: type) -> list[Subject]:
        """The block and item filters of all the readers of one type of event."""
        readers = [weak_reader() for weak_reader, _ in self._readers.get(kind, ())]
        return [reader.subject for reader in readers if reader and reader.subject]
