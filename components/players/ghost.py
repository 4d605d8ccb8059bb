"""The ghost: a see-through preview of a paste, which only the player who is placing it sees."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from components.transient import transient
from components.voxels.grid import Cell, in_world, moved
from components.voxels.turn import Turn

MAX_SURFACE_BLOCKS = 1 << 16
"""This bounds the cost of drawing a ghost, and of sending it to a guest."""
X, Y, Z, BLOCK, OPEN_SIDES = range(5)
"""The rows of `Surface.blocks`. The last has a bit for each direction in which no opaque block hides it."""
SURFACE_ROWS = 5


@dataclass(slots=True, frozen=True, eq=False)
class Surface:
    """Those blocks of a build that are not buried in it."""

    size: Cell
    """Of the whole build, in blocks."""
    scale: int
    """The level of detail: each of `blocks` stands for a cube of this many a side."""
    blocks: NDArray[np.uint16]
    """[row, block]. Its places are counted in those cubes, from the build's lowest corner."""


@transient()
@dataclass(slots=True)
class Ghost:
    """The host gives the `surface`. The other fields are set only on the player's own machine."""

    surface: Surface
    turn: Turn = field(default_factory=Turn)
    anchor: Cell = (0, 0, 0)
    """The cell under the middle of its floor."""
    rise: int = 0
    """How many blocks it has been raised above the anchor."""
    pinned: bool = False
    """Whether the anchor has stopped following the player's aim."""

    @property
    def size(self) -> Cell:
        return self.turn.size(self.surface.size)

    @property
    def corner(self) -> Cell:
        """Its lowest cell."""
        width, _, depth = self.size
        return moved(self.anchor, (-(width // 2), self.rise, -(depth // 2)))

    @property
    def fits(self) -> bool:
        """Whether all of it is within the world."""
        far_corner = moved(moved(self.corner, self.size), (1, 1, 1), -1)
        return in_world(*self.corner) and in_world(*far_corner)
