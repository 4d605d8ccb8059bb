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
MOST_PRESSED, SMOOTHING = 0.6, 0.02
"""The share of recent ticks that may do so, and the weight of the newest in that share."""


class RightOfWay:
    """A tick goes first, but not at the price of terrain falling behind."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._caught_up = -inf
        self._pressed = 0.0

    @contextmanager
    def taken(self, began: float, late: bool) -> Iterator[None]:
        """Pause the workers, who would take the GIL at each socket call, and give the tick a deadline."""
        workers = self._workers
        if not workers.waiting:
            self._caught_up = began
        if not late and began - self._caught_up < PATIENCE:
            workers.may_work.clear()
        if self._pressed < MOST_PRESSED:
            workers.deadline = began + HURRY
        try:
            yield
        finally:
            self._pressed += (workers.waited - self._pressed) * SMOOTHING
            workers.deadline, workers.waited = inf, False
            workers.may_work.set()
