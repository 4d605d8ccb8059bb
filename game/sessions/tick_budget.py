"""Sharing a server between its ticks and its terrain."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from components.rules import TICK
from systems.core.workers import Workers

PATIENCE = 2.0
"""Seconds for which jobs may be waiting, without a break, before the workers count as behind."""
HURRY = TICK / 2
"""A tick that has taken this long leaves streaming and lighting to a later one."""
MAX_IN_A_ROW = 2
"""Of the ticks that do so."""


class TickBudget:
    """A tick goes first, but not at the price of terrain falling behind."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._caught_up = -inf
        self._in_a_row = 0

    @contextmanager
    def taken(self, began: float, late: bool) -> Iterator[None]:
        """Pause the workers, who would take the GIL at each socket call, and give the tick a deadline.

        A server that is running `late` has no quieter time to leave anything for, and does neither.
        """
        workers = self._workers
        if not workers.waiting:
            self._caught_up = began
        if not late and began - self._caught_up < PATIENCE:
            workers.may_work.clear()
        if not late and self._in_a_row < MAX_IN_A_ROW:
            workers.deadline = began + HURRY
        try:
            yield
        finally:
            self._in_a_row = self._in_a_row + 1 if workers.waited else 0
            workers.deadline, workers.waited = inf, False
            workers.may_work.set()
