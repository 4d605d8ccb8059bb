"""Which columns a viewer needs: a disc round the column that they stand in, plus a margin."""

from functools import cache, lru_cache

from components import Position, Viewer
from components.players.player import MAX_VIEW_DISTANCE
from components.voxels.grid import ColumnKey, around, column_at

LOAD_MARGIN = 2
"""Columns to load beyond those in view: a mesh needs the light next to it, which needs the blocks beyond."""
KEEP_MARGIN = 3
"""Columns to keep beyond those in view. It is wider, so that pacing over a border loads nothing twice."""
ViewRange = tuple[ColumnKey, int]
"""The column that a viewer is in, and how many columns far they see."""


def view_range_of(position: Position, viewer: Viewer) -> ViewRange:
    """A viewer's column, and their view distance kept within the limits."""
    distance = viewer.distance
    if distance < 1:
        distance = 1
    elif distance >= MAX_VIEW_DISTANCE:
        distance = MAX_VIEW_DISTANCE
    return column_at(position.value), distance


def columns_in(view: ViewRange, margin: int, but_not: ViewRange | None = None) -> list[ColumnKey]:
    """The columns that can be seen from anywhere in a range's centre, and `margin` more, nearest first.

    With `but_not`, the columns of that other range are left out. That gives what a move has gained or lost.
    """
    (x, z), distance = view
    excluded = None
    if but_not:
        (other_x, other_z), other_distance = but_not
        excluded = (other_x - x, other_z - z), other_distance
    return [(x + dx, z + dz) for dx, dz in _disc_difference(distance, margin, excluded)]


@lru_cache(maxsize=64)
def _disc_difference(radius: int, margin: int, but_not: ViewRange | None) -> list[ColumnKey]:
    """The offsets in a disc round (0, 0) that are not in another. Nearly every move needs one of a few."""
    (x, z), other_radius = but_not or ((0, 0), 0)
    excluded = {(x + dx, z + dz) for dx, dz in _disc(other_radius, margin)}
    return [offset for offset in _disc(radius, margin) if offset not in excluded]


@cache
def _disc(radius: int, margin: int) -> list[ColumnKey]:
    """The offsets of the columns within `radius` of the square of margin round (0, 0), nearest first."""

    def gap(offset: int) -> int:
        """How many columns lie between the margin and `offset`, along one axis."""
        return max(abs(offset) - margin - 1, 0)

    offsets = [(x, z) for x, z in around((0, 0), radius + margin) if gap(x) ** 2 + gap(z) ** 2 < radius**2]
    return sorted(offsets, key=lambda offset: offset[0] ** 2 + offset[1] ** 2)
