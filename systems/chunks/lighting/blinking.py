"""Keeping a blinking lamp from relighting nine columns at every blink. This is debouncing.

A lamp's first few changes are relit at once. If it goes on changing, the light that it casts stays as it is,
while its own face still blinks. Once it has been still for a while, its column is relit for the last time.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import SIZE, ColumnKey

FREE_CHANGES = 5
"""It is odd, so that a lamp that began dark goes on casting light while it blinks."""
STILL_SECONDS = 2.0
CHECK_SECONDS = 0.25


@dataclass(slots=True)
class _Section:
    changes: NDArray[np.int32] = field(default_factory=lambda: np.zeros(SIZE**3, np.int32))
    """For each cell, how often its light has changed since it was last still."""
    changed_at: NDArray[np.float64] = field(default_factory=lambda: np.zeros(SIZE**3))


class Blinkers:
    """The lamps that have changed lately."""

    def __init__(self) -> None:
        self._sections: dict[tuple[ColumnKey, int], _Section] = {}
        self._now = 0.0
        self._next_check = 0.0

    def __len__(self) -> int:
        return len(self._sections)

    def needs_relight(self, key: ColumnKey, section: int, cells: NDArray[np.intp]) -> bool:
        """Note that some cells have changed their light, and return whether any is not yet blinking."""
        if (key, section) not in self._sections:
            self._sections[key, section] = _Section()
        lamps = self._sections[key, section]
        lamps.changes[cells] += 1
        lamps.changed_at[cells] = self._now
        return bool((lamps.changes[cells] <= FREE_CHANGES).any())

    def stopped(self, dt: float) -> set[ColumnKey]:
        """The columns in which a lamp has stopped blinking. With no time passing, every lamp has."""
        if not self._sections:
            return set()
        self._now += dt or STILL_SECONDS
        if self._now < self._next_check:
            return set()
        self._next_check = self._now + CHECK_SECONDS
        columns = set()
        for (key, section), lamps in list(self._sections.items()):
            still = lamps.changed_at <= self._now - STILL_SECONDS
            if (lamps.changes[still] > FREE_CHANGES).any():
                columns.add(key)
            lamps.changes[still] = 0
            if not lamps.changes.any():
                del self._sections[key, section]
        return columns
