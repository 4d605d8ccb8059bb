"""Where a world has land from the first generator, which new land must meet without a seam.

The world is cut into squares. A square is old if it holds a column that the first generator made, or one
beside such a column. There, the ground's shape and the trees are still the first generator's, so whatever
crosses the edge of a stored column is finished. Over the next square they blend into the present ones.

The squares are listed once, when the world is first opened, so the order of generation cannot matter.
"""

from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import SIZE, ColumnKey
from game.worldgen.noise import Floats

SQUARE_COLUMNS = 4
SQUARE_BLOCKS = SQUARE_COLUMNS * SIZE

Square = tuple[int, int]


def squares_near(columns: Iterable[ColumnKey], reach: int) -> list[Square]:
    """The squares that have a column within `reach` columns of one of `columns`."""
    spans = {(_squares_along(x, reach), _squares_along(z, reach)) for x, z in columns}
    return sorted({square for xs, zs in spans for square in product(xs, zs)})


def _squares_along(column: int, reach: int) -> range:
    return range((column - reach) // SQUARE_COLUMNS, (column + reach) // SQUARE_COLUMNS + 1)


class OldLand:
    """The old squares of one world. A new world has none."""

    def __init__(self, squares: Iterable[Square] = ()) -> None:
        self._squares = {(x, z) for x, z in squares}
        corners = {(x + east, z + south) for x, z in self._squares for east in (0, 1) for south in (0, 1)}
        self._corners = np.sort(_numbers(*np.array(list(corners), np.int64).reshape(-1, 2).T))

    def __contains__(self, key: ColumnKey) -> bool:
        return (key[0] // SQUARE_COLUMNS, key[1] // SQUARE_COLUMNS) in self._squares

    def newness(self, x: int, z: int, spacing: int, count: int) -> Floats:
        """0 on old land, rising to 1 a square away, [z, x], at `count` x `count` places from x, z.

        It is interpolated between the corners of the squares, which are 0 if they touch an old one.
        """
        values = np.empty((count, count))
        values.fill(1)  # Much quicker than `np.ones` for one place, and sites ask about thousands.
        if not self._squares:
            return values
        steps = np.arange(count, dtype=np.int64) * spacing
        west, across = np.divmod(x + steps[None, :], SQUARE_BLOCKS)
        north, down = np.divmod(z + steps[:, None], SQUARE_BLOCKS)
        for east, south in product((0, 1), repeat=2):
            weight_x = across if east else SQUARE_BLOCKS - across
            weight_z = down if south else SQUARE_BLOCKS - down
            values -= self._is_old_corner(west + east, north + south) * weight_x * weight_z / SQUARE_BLOCKS**2
        return values

    def _is_old_corner(self, x: NDArray[np.int64], z: NDArray[np.int64]) -> NDArray[np.bool_]:
        wanted = _numbers(x, z)
        found: NDArray[np.bool_] = (
            self._corners.take(self._corners.searchsorted(wanted), mode="clip") == wanted
        )
        return found


def _numbers(x: NDArray[np.int64], z: NDArray[np.int64]) -> NDArray[np.int64]:
    """One number for each corner, so that corners can be sorted and searched."""
    return (x << 32) + z
