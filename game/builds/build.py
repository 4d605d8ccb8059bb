"""A build as a file describes it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from components import GameError
from components.voxels.grid import HEIGHT
from game.editing.boxes import check_size


@dataclass(slots=True, frozen=True)
class Build:
    """`cells[x, y, z]` indexes `palette`: states such as `minecraft:stone`, `#rrggbb`, or None for a gap."""

    cells: NDArray[np.integer]
    palette: list[str | None]
    originals: list[str] | None = None
    """In a file that this game wrote, the block that each of `palette` stood for."""


def checked_size(*size: int) -> tuple[int, int, int]:
    """Refuse a size before anything that large is made."""
    width, height, depth = map(int, size)
    if min(size) < 1:
        raise GameError("it has no blocks in it.")
    if height > HEIGHT:
        raise GameError(f"it is {height:,} blocks high, and the world is only {HEIGHT}.")
    check_size((width, height, depth))
    return width, height, depth


def from_layers(values: NDArray[np.integer], size: tuple[int, int, int]) -> NDArray[np.integer]:
    """Every format lists cells with x fastest and y slowest."""
    width, height, depth = size
    if len(values) != width * height * depth:
        raise ValueError(f"it has {len(values):,} blocks where its size calls for {width * height * depth:,}")
    return values.reshape(height, depth, width).transpose(2, 0, 1)
