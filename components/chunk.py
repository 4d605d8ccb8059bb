"""The components of a chunk entity: one 16 x 256 x 16 column of the world."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.checked import Checked
from components.events.machines import PistonMoved
from components.players.inventory import Inventory
from components.slides import SlidingQuads
from components.transient import transient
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


class UpdateCause(IntEnum):
    """Why a block is to be updated. It can wait for one update of each cause, so that none hides another."""

    WRITE = 0
    """A block beside it was written."""
    REQUEST = 1
    """An `UpdateWanted`."""
    SCRIPT = 2
    """A script wrote a block beside it."""
    WATER = 3
    """It is waterlogged, and its water may have to flow."""


def update_key(cell: Cell, cause: UpdateCause) -> int:
    """The key of a pending update in `Chunk.updates`: its cause, above the 16 bits of the cell's index."""
    return cause << 16 | index_of(*cell)


def split_update_key(column: ColumnKey, key: int) -> tuple[Cell, int]:
    """The inverse of `update_key`."""
    return cell_of(column, key & 0xFFFF), key >> 16


class WrittenBox(NamedTuple):
    """A box of blocks that was written at once."""

    low: Cell
    high: Cell
    cause: UpdateCause


@dataclass(slots=True)
class BlockData(Checked):
    """What one block holds besides its id. It is deleted when the block is replaced."""

    values: dict[Any, Any] = field(default_factory=dict)
    inventory: Inventory | None = None


@dataclass(slots=True, eq=False)
class Chunk:
    """A column's blocks, and the light derived from them."""

    key: ColumnKey
    blocks: Sections = field(default_factory=lambda: Sections(AIR, np.uint16))
    data: dict[Cell, BlockData] = field(default_factory=dict)
    updates: dict[int, int] = field(default_factory=dict)
    """The tick on which each pending `NeighborChanged` is due, by `update_key`."""
    written_boxes: list[WrittenBox] = field(default_factory=list)
    """The boxes whose neighbours in this column have yet to be given their updates."""
    ticked_at: int | None = None
    """When it last had random ticks. None unless it may hold a block that catches up on those it misses."""
    signals: dict[int, NDArray[np.int64]] = field(default_factory=dict)
    """For each section with circuits, what its 4,096 cells remember. An array is replaced, never changed."""
    circuits_are_paused: bool = False
    """Its parts and machines stand still, since some of them reach into land that is not loaded."""
    light: Sections | None = None
    """None until the column and its eight neighbours have been loaded and lit."""
    light_is_stale: bool = False
    """An edit here has changed how light falls, and lighting has not yet caught up."""
    edited: bool = False
    """The dirty flag: the column has changed since its `ColumnSource` last saved it."""
    recorded_data: dict[Cell, Any] = field(default_factory=dict)
    """Each entry of `data`, packed as it was last saved, so that only those that change are packed again."""
    signs: set[Cell] = field(default_factory=set)
    """The cells of `data` that are or were signs, so that finding them does not visit every chest."""
    displays: set[Cell] = field(default_factory=set)
    """Likewise, the cells that are or were item frames, flower pots and the like."""
    strokes: list[PistonMoved] = field(default_factory=list)
    """The latest strokes of its pistons. They are only for drawing, and are not saved."""
    dormant: Any = None
    """The records of the entities that were saved here. They are created as the column joins the world."""
    entity: int = 0
    """The entity that has this component."""


@transient()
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
    occluders: NDArray[np.int16] | None = None
    """[z, x, low or high]: for each of 4 x 4 squares, two heights between which it is all opaque."""
    sliding: tuple[SlidingQuads, ...] = ()
    """The blocks that pistons are moving, which `quads` leaves out."""
