"""Boxes of cells: their limits, and cutting them up by column."""

from math import prod
from typing import NamedTuple, Self

from components import GameError
from components.voxels.blocks import MAX_COLUMNS
from components.voxels.grid import HEIGHT, SIZE, WORLD_EDGE, Cell, in_world

MAX_VOLUME = 1 << 24
"""A cube of 256 blocks a side."""


class CellBox(NamedTuple):
    """Both corners are included."""

    low: Cell
    high: Cell

    @classmethod
    def between(cls, a: Cell, b: Cell) -> Self:
        (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(a, b, strict=True))
        return cls((x0, y0, z0), (x1, y1, z1))

    @classmethod
    def of_size(cls, corner: Cell, size: tuple[int, ...]) -> Self:
        return cls(corner, (corner[0] + size[0] - 1, corner[1] + size[1] - 1, corner[2] + size[2] - 1))

    @property
    def size(self) -> Cell:
        x, y, z = (high - low + 1 for low, high in zip(self.low, self.high, strict=True))
        return x, y, z

    def __str__(self) -> str:
        return "{:,} x {:,} x {:,}".format(*self.size)

    def checked(self) -> Self:
        """Itself, if it can be edited."""
        (x0, y0, z0), (x1, y1, z1) = self
        if y0 < 0 or y1 >= HEIGHT:
            raise GameError(
                f"That would reach from y = {y0} to {y1}, and the world's height runs from 0 to {HEIGHT - 1}."
            )
        if not (in_world(*self.low) and in_world(*self.high)):
            raise GameError(f"That is past the world's edge, which is {WORLD_EDGE:,} blocks each way.")
        check_size(self.size)
        if ((x1 >> 4) - (x0 >> 4) + 1) * ((z1 >> 4) - (z0 >> 4) + 1) > MAX_COLUMNS:
            raise GameError(
                f"A box of {self} blocks is too wide: one may touch {MAX_COLUMNS:,} columns of 16 x 16."
            )
        return self

    def by_column(self) -> list["CellBox"]:
        (x0, y0, z0), (x1, y1, z1) = self
        return [
            CellBox((max(x, x0), y0, max(z, z0)), (min(x + SIZE - 1, x1), y1, min(z + SIZE - 1, z1)))
            for z in range(z0 & -SIZE, z1 + 1, SIZE)
            for x in range(x0 & -SIZE, x1 + 1, SIZE)
        ]

    def within(self, whole: "CellBox") -> tuple[slice, ...]:
        """Its place in an array of `whole`, [x, y, z]."""
        return tuple(slice(a - o, b - o + 1) for a, b, o in zip(self.low, self.high, whole.low, strict=True))


def check_size(size: tuple[int, ...]) -> None:
    if prod(size) > MAX_VOLUME:
        raise GameError(
            "{:,} x {:,} x {:,} is too large: the limit is {:,} blocks.".format(*size, MAX_VOLUME)
        )
