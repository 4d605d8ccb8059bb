"""A system in a schedule: when it is due, whether it has anything to do, and how long it takes."""

from components.events.queues import Inbox
from game.scheduling.order import ScheduleEntry
from systems import Phase, System
from systems.core.run_conditions import OnceIn, RunConditions, conditions_of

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
        "inbox",
        "inbox_number",
        "is_conditional",
        "milliseconds",
        "seconds",
        "system",
        "test",
        "tick_offset",
        "work_left",
    )

    def __init__(self, entry: ScheduleEntry, system: System, inbox: Inbox) -> None:
        self.entry = entry
        self.system = system
        self.inbox = inbox
        """The readers that its `__init__` made."""
        self.inbox_number = inbox.number
        self.every = entry.every
        self.tick_offset = entry.tick_offset
        conditions = conditions_of(type(system)) or _NO_CONDITIONS
        self.is_conditional = conditions is not _NO_CONDITIONS
        """Whether it has run conditions. They are the next four fields, of which any one makes it run."""
        self.awaited_queues = tuple(inbox.queues) if conditions.events else ()
        self.awaited_components = conditions.components
        self.test = conditions.test
        self.work_left = conditions.work_left
        self.seconds = 0.0
        """The time that it has taken since `average_time` was last called."""
        self.milliseconds = 0.0
        """Its recent average time for each tick or frame on which it was due. Being skipped counts as 0."""

    def look_period(self) -> int | None:
        """How often it must be looked at even if it has had no event, in turns. None is never."""
        if not self.is_conditional or self.awaited_components:
            return 1
        if isinstance(self.test, OnceIn) and self.entry.phase is not Phase.PRESENT:
            return self.test.ticks
        return 1 if self.test else None

    def average_time(self, turns: int) -> None:
        """Move `seconds`, which were spent over some ticks or frames, into `milliseconds`."""
        newest = self.seconds * 1000 * self.every / turns
        self.milliseconds += (newest - self.milliseconds) * TIMING_SMOOTHING
        self.seconds = 0.0
