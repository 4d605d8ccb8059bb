"""Sharing a server's time between its ticks and its terrain.

Players notice a late tick more than a late column, so the tick has priority in two ways. The worker threads
are paused while it runs, and it sets a deadline on the `WorkBudget`, after which streaming and lighting are
deferred to a later tick. Each has a limit, so that terrain is never starved.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from components.rules import TICK
from systems.core.workers import Workers

MAX_BACKLOG_SECONDS = 2.0
"""Once jobs have been waiting for this long without a break, the workers are no longer paused."""
DEADLINE_SECONDS = TICK / 2
"""A tick that has taken this long defers streaming and lighting."""
MAX_DEFERRALS_IN_A_ROW = 2
"""After this many ticks in a row have deferred work, the next has no deadline."""


class TickBudget:
    """Gives a server's tick priority over terrain, but not at the price of terrain falling behind."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._budget = workers.budget
        self._last_caught_up = -inf
        """When a tick last began with no job waiting."""
        self._deferrals_in_a_row = 0

    @contextmanager
    def running_tick(self, began: float, late: bool) -> Iterator[None]:
        """Pause the workers, which would take the GIL at each socket call, and give the tick a deadline.

        `began` is a `perf_counter` time. A server that is running `late` has no quieter time to leave
        anything for, and does neither.
        """
        workers, budget = self._workers, self._budget
        if not workers.waiting:
            self._last_caught_up = began
        if not late and began - self._last_caught_up < MAX_BACKLOG_SECONDS:
            workers.may_work.clear()
        if not late and self._deferrals_in_a_row < MAX_DEFERRALS_IN_A_ROW:
            budget.deadline = began + DEADLINE_SECONDS
        try:
            yield
        finally:
            if budget.deferred:
                self._deferrals_in_a_row += 1
            else:
                self._deferrals_in_a_row = 0
            budget.deadline = inf
            budget.deferred = False
            workers.may_work.set()
