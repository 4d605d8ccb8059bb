"""Which columns a viewer needs."""

from functools import cache, lru_cache

from components import Position, Viewer
from components.players.player import MAX_VIEW_DISTANCE
from components.voxels.grid import ColumnKey, around, column_at

LOAD_MARGIN = 2
"""A mesh needs its neighbours' light, and their light needs their neighbours' blocks."""
KEEP_MARGIN = 3
"""Wider than what is loaded, so that pacing over a border loads nothing twice."""
Sight = tuple[ColumnKey, int]
"""The column that someone is in, and how many columns they see."""


def view_range_of(position: Position, viewer: Viewer) -> Sight:
    far = viewer.distance
    return column_at(position.value), 1 if far < 1 else far if far < MAX_VIEW_DISTANCE else MAX_VIEW_DISTANCE


def columns_in(sight: Sight, margin: int, but_not: Sight | None = None) -> list[ColumnKey]:
    """Those that can be seen from anywhere in the middle one, and a margin. The nearest come first."""
    (x, z), distance = sight
    other = but_not and ((but_not[0][0] - x, but_not[0][1] - z), but_not[1])
    return [(x + dx, z + dz) for dx, dz in _crescent(distance, margin, other)]


@lru_cache(maxsize=64)
def _crescent(radius: int, margin: int, but_not: Sight | None) -> list[ColumnKey]:
    """Nearly every move is by one column, so the same few are asked for again and again."""
    (x, z), distance = but_not or ((0, 0), 0)
    known = {(x + dx, z + dz) for dx, dz in _disc(distance, margin)}
    return [offset for offset in _disc(radius, margin) if offset not in known]


@cache
def _disc(radius: int, margin: int) -> list[ColumnKey]:
    def gap(offset: int) -> int:
        return max(abs(offset) - margin - 1, 0)

    offsets = [(x, z) for x, z in around((0, 0), radius + margin) if gap(x) ** 2 + gap(z) ** 2 < radius**2]
    return sorted(offsets, key=lambda offset: offset[0] ** 2 + offset[1] ** 2)
