"""The events that a Sandbox has seen, kept within a bound so that a long run does not fill the memory."""

import warnings
from collections import defaultdict
from collections.abc import Mapping
from heapq import merge
from typing import NamedTuple, TypeVar

from components.events.queues import Events
from components.rules import TICKS_PER_SECOND

T = TypeVar("T")
KEPT_OF_EACH_TYPE = 10_000
RECENT_SECONDS = 10
"""Events that are newer than this are all kept, however many there are."""


class History(NamedTuple):
    """What a log holds. It is replaced and never changed, so a snapshot can share it."""

    old: Mapping[type, tuple[tuple[int, object], ...]] = {}
    """For each type, the newest of its old events. Each comes after its place among all events."""
    old_count: int = 0
    dropped: frozenset[type] = frozenset()
    """The types that have lost some events."""
    recent: tuple[object, ...] = ()
    new: tuple[object, ...] = ()
    ticks: int = 0
    """How many ticks `new` covers."""


class EventLog:
    """Events are new, then recent and then old, and move on every `RECENT_SECONDS`."""

    def __init__(self, events: Events) -> None:
        self._reader = events.reader(object)
        self._history = History()
        self._ticks = 0

    def count_tick(self) -> None:
        self._ticks += 1
        if self._ticks >= RECENT_SECONDS * TICKS_PER_SECOND:
            self.restore(_aged(self.history()))

    def of_type(self, kind: type[T]) -> list[T]:
        """The events of a type and its subclasses, in order. It warns if some have been dropped."""
        history = self._history
        if lost := sorted(each.__name__ for each in history.dropped if issubclass(each, kind)):
            warnings.warn(
                f"Of {lost[0]} events more than {RECENT_SECONDS} seconds old, only the newest "
                f"{KEPT_OF_EACH_TYPE:,} are kept. To have them all, read box.world.events.reader({lost[0]}).",
                stacklevel=3,
            )
        old = merge(*(events for each, events in history.old.items() if issubclass(each, kind)))
        everything = (*(event for _, event in old), *history.recent, *self._reader.queue)
        return [event for event in everything if isinstance(event, kind)]

    def history(self) -> History:
        return self._history._replace(new=tuple(self._reader.queue), ticks=self._ticks)

    def restore(self, history: History) -> None:
        self._history, self._ticks = history, history.ticks
        self._reader.queue.clear()
        self._reader.queue.extend(history.new)


def _aged(history: History) -> History:
    by_type = defaultdict(list)
    for place, event in enumerate(history.recent, history.old_count):
        by_type[type(event)].append((place, event))
    grown = {kind: (*history.old.get(kind, ()), *events) for kind, events in by_type.items()}
    return History(
        old={**history.old, **{kind: events[-KEPT_OF_EACH_TYPE:] for kind, events in grown.items()}},
        old_count=history.old_count + len(history.recent),
        dropped=history.dropped | {kind for kind, events in grown.items() if len(events) > KEPT_OF_EACH_TYPE},
        recent=history.new,
    )
