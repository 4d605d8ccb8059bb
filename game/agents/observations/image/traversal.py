"""Taking a ray through the grid of blocks, with empty space skipped.

The usual way, a digital differential analyser (DDA), steps from each cell to the next that the ray enters.
Here a ray instead leaps to the far side of a whole box of air, or of water. Each cell knows a box that has
it in one corner, reaches away from the eye, and is full of the same block. Away from the eye can be any of
eight ways, the octants, so a cell has eight boxes. They end at the edge of their section, so an edit
affects no other section's, and they are measured only when a ray first needs them.

To spare eight copies of the code, each axis along which a ray goes backwards is mirrored. Then every ray
goes towards higher x, y and z. Mirroring a cell's coordinate is the same as flipping all of its bits.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import DOWN, NORTH, SIZE, WEST, Cell
from game.agents.observations.grid import WRAP, WRAP_BITS
from game.agents.observations.image.vectors import Vector, along, least, most
from systems.core.kernel import helper, inlined

OCTANTS = 8
# A box is one byte: its width and depth, which are equal, and above that its height.
NOT_MEASURED = 0
HEIGHT_SHIFT = 4
MAX_BOX = 15
USEFUL_WIDTH = 3
"""Most rays are nearly level, so a box is not made taller if that makes it narrower than this."""
MIN_SLOPE = 1e-6
"""A ray goes at least this much along each axis, so that it can be divided by."""
NUDGE = 1e-5
"""A ray is taken this many blocks past the side of a cell, to be sure that it is in the next."""
X_STEP, Z_STEP, Y_STEP = 1, WRAP, WRAP * WRAP
"""What one cell along each axis adds to a place, which is an index in a flattened array of the grid."""


class Walk(NamedTuple):
    """A ray in mirrored coordinates."""

    start: Vector
    direction: Vector
    cell_lengths: Vector
    """How far the ray goes in crossing one cell along each axis."""
    mirrored: tuple[bool, bool, bool]
    flip: int
    """The bits to flip to turn the place of a mirrored cell into that of the real one."""
    first_box: int
    """Where the boxes of its octant start."""


@inlined
def walk_of(eye: Vector, direction: Vector) -> Walk:
    west, down, north = direction[0] < 0, direction[1] < 0, direction[2] < 0
    start = (
        WRAP - eye[0] if west else eye[0],
        WRAP - eye[1] if down else eye[1],
        WRAP - eye[2] if north else eye[2],
    )
    x = most(abs(direction[0]), MIN_SLOPE)
    y = most(abs(direction[1]), MIN_SLOPE)
    z = most(abs(direction[2]), MIN_SLOPE)
    flip = place_of((-1 if west else 0, -1 if down else 0, -1 if north else 0))
    octant = 4 * down + 2 * north + west
    return Walk(start, (x, y, z), (1 / x, 1 / y, 1 / z), (west, down, north), flip, octant * WRAP**3)


@inlined
def place_of(cell: Cell) -> int:
    x, y, z = cell
    return (y & WRAP - 1) << 2 * WRAP_BITS | (z & WRAP - 1) << WRAP_BITS | x & WRAP - 1


@inlined
def place_at(point: Vector) -> int:
    """The place of the cell that has a real point in it, which may be up to `WRAP` below zero."""
    return place_of((int(point[0] + WRAP), int(point[1] + WRAP), int(point[2] + WRAP)))


@inlined
def cell_along(walk: Walk, distance: float) -> Cell:
    """The mirrored cell that a ray is in after some distance."""
    x, y, z = along(walk.start, walk.direction, distance)
    return int(x), int(y), int(z)


@inlined
def start_within(walk: Walk, cell: Cell) -> Vector:
    """Where a ray really starts, measured from the lowest corner of a cell that it meets."""
    x, y, z = walk.start[0] - cell[0], walk.start[1] - cell[1], walk.start[2] - cell[2]
    west, down, north = walk.mirrored
    return 1 - x if west else x, 1 - y if down else y, 1 - z if north else z


@inlined
def _distances_to(walk: Walk, corner: Cell) -> Vector:
    """How far a ray goes before it is level with a corner in x, in y and in z."""
    return (
        (corner[0] - walk.start[0]) * walk.cell_lengths[0],
        (corner[1] - walk.start[1]) * walk.cell_lengths[1],
        (corner[2] - walk.start[2]) * walk.cell_lengths[2],
    )


@inlined
def entry_into(walk: Walk, cell: Cell) -> tuple[float, int]:
    """The distance at which a ray enters a cell, which is negative for the eye's own, and by which side."""
    x, y, z = _distances_to(walk, cell)
    west, down, north = walk.mirrored
    side = WEST + west if x > y else DOWN + down
    side = NORTH + north if z > most(x, y) else side
    return most(most(x, y), z), side


@inlined
def exit_from(walk: Walk, cell: Cell) -> float:
    x, y, z = _distances_to(walk, (cell[0] + 1, cell[1] + 1, cell[2] + 1))
    return least(least(x, y), z)


@inlined
def exit_from_box(walk: Walk, cell: Cell, blocks: NDArray[np.uint16], boxes: NDArray[np.uint8]) -> float:
    """The distance at which a ray leaves the box of a cell."""
    index = walk.first_box + (place_of(cell) ^ walk.flip)
    if boxes[index] == NOT_MEASURED:
        _measure_section(blocks, boxes, walk.first_box, walk.flip, place_of(cell))
    width, height = boxes[index] & MAX_BOX, boxes[index] >> HEIGHT_SHIFT
    x, y, z = cell
    last = min(x + width - 1, x | SIZE - 1), y + height - 1, min(z + width - 1, z | SIZE - 1)
    return exit_from(walk, last)


@helper
def _measure_section(
    blocks: NDArray[np.uint16], boxes: NDArray[np.uint8], first_box: int, flip: int, place: int
) -> None:
    """Find one octant's boxes for the whole section that has a mirrored place in it.

    This is dynamic programming: a cell's box comes from those of its neighbours further on.
    """
    last = SIZE - 1
    corner = place & ~place_of((last, last, last))
    for y in range(SIZE):
        for z in range(last, -1, -1):
            for x in range(last, -1, -1):
                # A level square can be one wider than the least of the three that are beside it.
                here = corner + place_of((x, y, z))
                width = MAX_BOX
                for step, is_inside in (
                    (X_STEP, x < last),
                    (Z_STEP, z < last),
                    (X_STEP + Z_STEP, max(x, z) < last),
                ):
                    if is_inside:
                        beside = here + step ^ flip
                        is_same = blocks[beside] == blocks[here ^ flip]
                        width = min(width, 1 + is_same * (boxes[first_box + beside] & MAX_BOX))
                boxes[first_box + (here ^ flip)] = 1 << HEIGHT_SHIFT | width

    for y in range(last - 1, -1, -1):
        for z in range(SIZE):
            for x in range(SIZE):
                # The square can be put under the box of the cell above.
                here = corner + place_of((x, y, z))
                below, above = here ^ flip, here + Y_STEP ^ flip
                square = boxes[first_box + below] & MAX_BOX
                width = min(square, boxes[first_box + above] & MAX_BOX)
                height = min(1 + (boxes[first_box + above] >> HEIGHT_SHIFT), MAX_BOX)
                if blocks[above] == blocks[below] and width >= min(square, USEFUL_WIDTH):
                    boxes[first_box + below] = height << HEIGHT_SHIFT | width
