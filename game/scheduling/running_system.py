"""A system in a schedule: when it is due, whether it has anything to do, and how long it takes."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from game.scheduling.order import ScheduleEntry
from systems import System
from systems.core.run_conditions import RunConditions, conditions_of

TIMING_SMOOTHING = 0.5
"""The weight of the newest measurement in a system's exponential moving average of time."""
_NO_CONDITIONS = RunConditions(events=False, components=frozenset(), test=None)


class RunningSystem:
    """An instance of a system, with all that the schedule's loop needs to know about it close at hand."""

    __slots__ = (
        "awaited_components",
        "awaited_queues",
        "entry",
        "every",
        "is_conditional",
        "milliseconds",
        "queues",
        "seconds",
        "system",
        "test",
        "tick_offset",
    )

    def __init__(self, entry: ScheduleEntry, system: System, queues: Sequence[deque[Any]]) -> None:
        self.entry = entry
        self.system = system
        self.queues = queues
        """Those of the readers that its `__init__` made."""
        self.every = entry.every
        self.tick_offset = entry.tick_offset
        conditions = conditions_of(type(system)) or _NO_CONDITIONS
        self.is_conditional = conditions is not _NO_CONDITIONS
        """Whether it has run conditions. They are the next three fields, of which any one makes it run."""
        self.awaited_queues = tuple(queues) if conditions.events else ()
        self.awaited_components = conditions.components
        self.test = conditions.test
        self.seconds = 0.0
        """The time that it has taken since `average_time` was last called."""
        self.milliseconds = 0.0
        """Its recent average time for each tick or frame on which it was due. Being skipped counts as 0."""

    def average_time(self, turns: int) -> None:
        """Move `seconds`, which were spent over some ticks or frames, into `milliseconds`."""
        newest = self.seconds * 1000 * self.every / turns
        self.milliseconds += (newest - self.milliseconds) * TIMING_SMOOTHING
        self.seconds = 0.0
