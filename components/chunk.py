"""The components of a chunk entity: one 16 x 256 x 16 column of the world."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.players.inventory import Inventory
from components.voxels.grid import SIZE, Cell, ColumnKey
from components.voxels.sections import Sections

AIR = 0
"""The id of air, in every world."""
MAX_LIGHT = 15
SKY_SHIFT = 4
"""A cell's light is one byte: `sky << SKY_SHIFT | block`."""
OPEN_SKY = MAX_LIGHT << SKY_SHIFT


def index_of(x: int, y: int, z: int) -> int:
    """A cell's place in its column's array, flattened."""
    return y << 8 | (z & 15) << 4 | x & 15


def cell_of(key: ColumnKey, index: int) -> Cell:
    """The inverse of `index_of`: the world coordinates of a place in a column's flattened array."""
    return key[0] * SIZE + (index & 15), index >> 8, key[1] * SIZE + (index >> 4 & 15)


@dataclass(slots=True)
class BlockData:
    """What one block holds besides its id. It is deleted when the block is replaced."""

    values: dict[Any, Any] = field(default_factory=dict)
    inventory: Inventory | None = None


@dataclass(slots=True, eq=False)
class Chunk:
    """A column's blocks, and the light derived from them."""

    key: ColumnKey
    blocks: Sections = field(default_factory=lambda: Sections(AIR, np.uint16))
    data: dict[Cell, BlockData] = field(default_factory=dict)
    due: set[int] = field(default_factory=set)
    """The blocks that await a `NeighborChanged`, by `index_of`. Saved, so that water resumes flowing."""
    light: Sections | None = None
    """None until the column and its eight neighbours have been loaded and lit."""
    light_is_stale: bool = False
    """An edit here has changed how light falls, and lighting has not yet caught up."""
    edited: bool = False
    """The dirty flag: the column has changed since its `ColumnSource` last saved it."""
    recorded_data: bytes = b""
    """`data`, encoded as it was last saved, to tell whether it has changed since."""
    dormant: list[Any] = field(default_factory=list)
    """The records of the entities that were saved here. They are created as the column joins the world."""
    entity: int = 0
    """The entity that has this component."""


@dataclass(slots=True, frozen=True, eq=False)
class ChunkMesh:
    """A column's visible faces. Rendering takes this component away as it uploads it.

    `systems/shared/chunks/quads.py` gives the layouts.
    """

    quads: NDArray[np.uint32]
    """[quad, 4], ordered by section and then by group."""
    starts: NDArray[np.int32]
    """The first quad of each `section * GROUPS + group`, and last the number of quads."""
    exits: NDArray[np.uint8]
    """The occlusion graph, [section, side]: a bit for each side that can be seen in through `side`."""
