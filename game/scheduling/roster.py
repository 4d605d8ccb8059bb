"""Finding the systems that may have to run on a tick, without a line of Python for any of the others.

Emitting an event marks the inbox of each system that it is delivered to, in `Events.marked`. For each tick, a
plan has the mark that makes each system worth a look: its inbox's if it waits only for events, one that is
always there if it does not, and one that never is if it is not due. `compress` then loops in C.
"""

from collections.abc import Iterator, Sequence
from itertools import compress

from game.scheduling.running_system import RunningSystem

PLANNED_TURNS = 60
"""Who is due is worked out for this many ticks, or frames, at a time."""
ALWAYS, NEVER = -1, -2


class Roster:
    """Some systems, in order. `marked` has the numbers of the inboxes that may hold events."""

    def __init__(self, systems: Sequence[RunningSystem], marked: set[int]) -> None:
        self.systems = systems
        self._marked = marked
        self._usual = [_usual_mark(each) if each.every == 1 else NEVER for each in systems]
        self._periodic = [
            (index, each)
            for index, each in enumerate(systems)
            if each.every > 1 or (each.look_period() or 1) > 1
        ]
        self._first_turn = 0
        self._plan: list[list[int]] = []
        """For each turn from `_first_turn` on, a mark for every system."""
        marked.add(ALWAYS)
        self.wake_all()

    def wake_all(self) -> None:
        """Have each system looked at when it is next due. A mark too many costs only that look."""
        self._marked.update(each.inbox_number for each in self.systems)

    def candidates(self, turn: int) -> Iterator[RunningSystem]:
        """Those that are due and may have work. Each is looked at only after the one before it has run."""
        if not 0 <= turn - self._first_turn < len(self._plan):
            self._plan_from(turn)
        return compress(self.systems, map(self._marked.__contains__, self._plan[turn - self._first_turn]))

    def _plan_from(self, turn: int) -> None:
        self._first_turn = turn
        self._plan = [self._usual.copy() for _ in range(PLANNED_TURNS)]
        for index, each in self._periodic:
            if each.every > 1:
                period, offset, mark = each.every, each.tick_offset, _usual_mark(each)
            else:
                period, offset, mark = each.look_period() or 1, 0, ALWAYS
            for marks in self._plan[-(turn + offset) % period :: period]:
                marks[index] = mark


def _usual_mark(each: RunningSystem) -> int:
    """Its mark on most of the turns on which it is due."""
    period = each.look_period()
    can_sleep = period is None or (period > 1 and each.every == 1)
    return each.inbox_number if can_sleep else ALWAYS
