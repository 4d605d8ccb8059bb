"""The area of interest: which of the loaded columns need light."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import esper

from components import Position, Viewer
from components.voxels.grid import ColumnKey, around
from systems.core.work_budget import WorkBudget
from systems.shared.chunks.view_range import ViewRange, view_range_of


class AreaOfInterest:
    """The set of columns to light: every column, or a square round each viewer if the budget limits it."""

    def __init__(self, budget: WorkBudget) -> None:
        self._budget = budget
        self._squares: dict[int, ViewRange] = {}
        """The centre and radius of each viewer's square. Empty while there is no limit."""
        self._reference_counts = Counter[ColumnKey]()
        """How many of the squares cover each column."""

    def __contains__(self, key: ColumnKey) -> bool:
        return not self._squares or key in self._reference_counts

    @property
    def limited(self) -> bool:
        """Whether it holds only the columns near viewers."""
        return bool(self._squares)

    def update(self, loaded: Iterable[ColumnKey]) -> set[ColumnKey]:
        """Move the squares with their viewers. Returns the columns that may have entered the area."""
        before = self._squares
        self._squares = self._current_squares()
        if before == self._squares:
            return set()
        added = set[ColumnKey]()
        for entity, square in self._squares.items() - before.items():
            entered = _columns_of(square) - _columns_of(before.get(entity))
            added.update(key for key in entered if key not in self._reference_counts)
            self._reference_counts.update(entered)
        for entity, square in before.items() - self._squares.items():
            for key in _columns_of(square) - _columns_of(self._squares.get(entity)):
                self._reference_counts[key] -= 1
                if not self._reference_counts[key]:
                    self._reference_counts.pop(key)
        return added if self._squares else set(loaded)

    def _current_squares(self) -> dict[int, ViewRange]:
        squares: dict[int, ViewRange] = {}
        if self._budget.limits_lighting():
            for entity, (position, viewer) in esper.get_components(Position, Viewer):
                centre, view_distance = view_range_of(position, viewer)
                squares[entity] = centre, self._budget.light_radius(entity, view_distance)
        return squares


@lru_cache(maxsize=8)
def _columns_of(square: ViewRange | None) -> frozenset[ColumnKey]:
    return frozenset(around(*square) if square else ())
