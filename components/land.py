"""What is known of the land without loading it: its biomes, and the coarse tiles that the horizon shows.

The far land is a quadtree of square tiles. Every tile has the same number of samples, so a tile that is twice
as wide, and twice as far away, looks just as fine.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.transient import transient
from components.voxels.grid import Cell, ColumnKey

UNSPAWNED = "unspawned"
"""In the block data of a new column: the kind of an entity that is yet to be made, and its quarter turns."""
MAX_HORIZON = 4096
"""In blocks."""
FINE_SAMPLES, COARSE_SAMPLES = 64, 16
"""Along each side of a tile: for a graphics card, and for a weak machine."""

Samples = NDArray[np.uint16]
"""The land as it looks from above and afar, indexed [layer, z, x]. A height is that of a top face.

GROUND_TOP     the height of the ground, or 0 where there is none
GROUND_BLOCK   the id of the block on top of it
SIDE_BLOCK     the id of the block that shows in its sides
COVER_BOTTOM   the heights between which something lies over the ground, such as water, leaves or a bridge
COVER_TOP
COVER_BLOCK    its id, or air for no cover
"""
LAYERS = 6
GROUND_TOP, GROUND_BLOCK, SIDE_BLOCK, COVER_BOTTOM, COVER_TOP, COVER_BLOCK = range(LAYERS)
BLOCK_LAYERS = [GROUND_BLOCK, SIDE_BLOCK, COVER_BLOCK]
HEIGHT_LAYERS = [GROUND_TOP, COVER_BOTTOM, COVER_TOP]


class TileKey(NamedTuple):
    """A square of the far land. Its corner is a multiple of its side, which is a power of two."""

    west: int
    north: int
    side: int
    """In blocks."""
    samples: int
    """The fewest samples that it has along each side."""

    def contains(self, x: int, z: int) -> bool:
        return 0 <= x - self.west < self.side and 0 <= z - self.north < self.side

    def overlaps(self, other: "TileKey") -> bool:
        return self.contains(other.west, other.north) or other.contains(self.west, self.north)


@transient()
@dataclass(slots=True)
class FarView:
    """Has the far land sampled round an entity, as `Viewer` has the near land loaded."""

    reach: int = 0
    """In blocks."""
    fine: bool = True
    tiles: tuple[TileKey, ...] = ()
    """The tiles that cover that reach, nearest first. `HorizonSystem` writes this, or a guest's host."""


@dataclass(slots=True)
class Land:
    """A world's terrain generator, as systems may ask it, and the tiles that have been made from it.

    The functions are safe on any thread. A guest has only the tiles.
    """

    column: Callable[[ColumnKey], NDArray[np.uint16] | None] = lambda key: None
    """A column's block ids as they were generated."""
    sample: Callable[[int, int, int, int], Samples | None] | None = None
    """From the west and north edges, the blocks between samples and their count. None if it cannot."""
    biome_at: Callable[[int, int], str] = lambda x, z: ""
    locate: Callable[[str, Cell], Cell | None] = lambda site, near: None
    site_at: Callable[[Cell], str] = lambda cell: ""
    tiles: dict[TileKey, Samples] = field(default_factory=dict)
    """Those that some `FarView` wants, with what players have built. A changed tile is a new array."""
    version: int = 0
    """Goes up whenever `tiles`, or any `FarView.tiles`, changes."""
