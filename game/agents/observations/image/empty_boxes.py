"""Taking rays through the grid of blocks, with empty space skipped.

The usual way, a digital differential analyser (DDA), steps from each cell to the next that a ray enters.
Here a ray instead leaps to the far side of a whole box of air, or of water. Each cell knows a box that has
it in one corner, reaches away from the eye, and is full of the same block. Away from the eye can be any of
eight ways, the octants, so a cell has eight boxes. They end at the edge of their section, so an edit
affects no other section's, and they are measured only when a ray first needs them.

To spare eight copies of the code, each axis along which a ray goes backwards is mirrored. Then every ray
goes towards higher x, y and z. Mirroring a cell's coordinate is the same as flipping all of its bits.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import DOWN, NORTH, SIZE, WEST, Cell
from game.agents.observations.grid import WRAP, WRAP_BITS
from game.agents.observations.image.vectors import Vector, least, most
from systems.core.kernel import helper, inlined

OCTANTS = 8
PLACES = WRAP**3
X_STEP, Z_STEP, Y_STEP = 1, WRAP, WRAP * WRAP
"""What one cell along each axis adds to a place, which is an index in a flattened array of the grid."""

# A box is one byte: its width and depth, which are equal, and above that its height.
HEIGHT_SHIFT = 4
MAX_BOX = 15
NO_BOX = 0
"""A ray with this stays where it is. Among the boxes of the grid, it marks one that is yet to be measured."""
ONE_CELL = 1 << HEIGHT_SHIFT | 1
USEFUL_WIDTH = 3
"""Most rays are nearly level, so a box is not made taller if that makes it narrower than this."""

# A SIMD instruction takes eight numbers of 32 bits, but only four of 64. numba widens to 64 at every chance,
# which is why `leap` spells out the types of its numbers.
LANES = 8
ONE: Any = np.float32(1)
GRID_WIDTH: Any = np.float32(WRAP)
MIN_SPEED: Any = np.float32(1e-6)
"""A ray goes at least this much along each axis, so that it can be divided by."""


class Crossing(NamedTuple):
    """A ray's way through a box, along one mirrored axis."""

    backwards: bool
    start: Any
    speed: Any
    cell: Any
    end: Any
    """The first cell beyond the box."""
    way_out: Any
    """The distance at which the ray comes to that."""


@inlined
def place_of(cell: Cell) -> int:
    x, y, z = cell
    return (y & WRAP - 1) << 2 * WRAP_BITS | (z & WRAP - 1) << WRAP_BITS | x & WRAP - 1


@inlined
def place_at(point: Vector) -> int:
    """The place of the cell that has a point in it, which may be up to `WRAP` below zero."""
    return place_of((int(point[0] + GRID_WIDTH), int(point[1] + GRID_WIDTH), int(point[2] + GRID_WIDTH)))


@inlined
def _packed(x: Any, y: Any, z: Any) -> Any:
    """A mirrored cell as a byte for each axis. No ray goes far enough from the eye to need more."""
    return x | y << 8 | z << 16


@inlined
def first_cell(eye: Vector, direction: Vector) -> Any:
    """The `cell` of a ray that has yet to leave the eye."""
    x, _ = _mirrored(np.float32(eye[0]), direction[0])
    y, _ = _mirrored(np.float32(eye[1]), direction[1])
    z, _ = _mirrored(np.float32(eye[2]), direction[2])
    return _packed(np.int32(x), np.int32(y), np.int32(z))


@inlined
def octant_of(direction: Vector) -> int:
    return 4 * (direction[1] < 0) + 2 * (direction[2] < 0) + (direction[0] < 0)


@helper
def leap(wave: np.void, count: int, eye: Vector) -> None:
    """Take each of the first `count` rays of a `WAVE` out of its box, and note where it arrives."""
    # Rounded up to whole SIMD instructions. The spare rays are left over from before, and are never read.
    for ray in range(count + LANES - 1 & -LANES):
        cell, box = wave["cell"][ray], wave["box"][ray]
        width, height = np.int32(box & MAX_BOX), np.int32(box >> HEIGHT_SHIFT)
        x = _crossing(eye[0], wave["x"][ray], np.int32(cell & 255), width)
        y = _crossing(eye[1], wave["y"][ray], np.int32(cell >> 8 & 255), height)
        z = _crossing(eye[2], wave["z"][ray], np.int32(cell >> 16), width)

        # It leaves by whichever of the box's three far sides it comes to first.
        by_z = z.way_out < least(x.way_out, y.way_out)
        by_x = (x.way_out < y.way_out) & ~by_z
        by_y = ~(by_x | by_z)
        distance = most(least(least(x.way_out, y.way_out), z.way_out), wave["travelled"][ray])
        wave["distance"][ray] = distance
        side = np.int32(WEST + x.backwards) if by_x else np.int32(DOWN + y.backwards)
        wave["side"][ray] = np.int32(NORTH + z.backwards) if by_z else side

        mirrored_x, real_x, wave["cell_x"][ray] = _arrival(x, distance, by_x)
        mirrored_y, real_y, wave["cell_y"][ray] = _arrival(y, distance, by_y)
        mirrored_z, real_z, wave["cell_z"][ray] = _arrival(z, distance, by_z)
        wave["cell"][ray] = _packed(mirrored_x, mirrored_y, mirrored_z)
        octant = octant_of((wave["x"][ray], wave["y"][ray], wave["z"][ray]))
        wave["box_index"][ray] = octant * PLACES | place_of((real_x, real_y, real_z))


@inlined
def _mirrored(eye: Any, direction: float) -> tuple[Any, Any]:
    """Where a ray starts along one axis, and its speed, with the axis mirrored if it goes backwards."""
    return GRID_WIDTH - eye if direction < 0 else eye, most(abs(direction), MIN_SPEED)


@inlined
def _crossing(eye: float, direction: float, cell: Any, cells: Any) -> Crossing:
    """The way through a box that is some `cells` long, or else ends with its section."""
    start, speed = _mirrored(np.float32(eye), direction)
    end = min(np.int32(cell + cells), np.int32((cell | SIZE - 1) + 1))
    return Crossing(direction < 0, start, speed, cell, end, (np.float32(end) - start) / speed)


@inlined
def _arrival(axis: Crossing, distance: float, is_way_out: bool) -> tuple[Any, Any, Any]:
    """Along one axis: the mirrored cell that a ray arrives in, the real one, and its point within that.

    It crosses just one side of the box, even where rounding says that it passes exactly through an edge.
    """
    point = axis.start + axis.speed * distance
    inside_box = max(min(np.int32(point), np.int32(axis.end - 1)), axis.cell)
    cell = axis.end if is_way_out else inside_box
    within = point - np.float32(cell)
    return cell, ~cell if axis.backwards else cell, ONE - within if axis.backwards else within


@helper
def measure_section(blocks: NDArray[np.uint16], all_boxes: NDArray[np.uint8], box_index: int) -> None:
    """Find one box, and all the others of its section and octant.

    This is dynamic programming: a cell's box comes from those of its neighbours further on.
    """
    octant, place = box_index // PLACES, box_index % PLACES
    boxes = all_boxes[octant * PLACES :]
    flip = place_of((-(octant & 1), -(octant >> 2), -(octant >> 1 & 1)))
    last = SIZE - 1
    corner = (place ^ flip) & ~place_of((last, last, last))
    for y in range(last, -1, -1):
        for z in range(last, -1, -1):
            for x in range(last, -1, -1):
                # A level square can be one wider than the least of the three that are beside it.
                mirrored = corner + place_of((x, y, z))
                here, width = mirrored ^ flip, MAX_BOX
                if x < last:
                    width = min(width, 1 + _width(blocks, boxes, here, mirrored + X_STEP ^ flip))
                if z < last:
                    width = min(width, 1 + _width(blocks, boxes, here, mirrored + Z_STEP ^ flip))
                if x < last and z < last:
                    width = min(width, 1 + _width(blocks, boxes, here, mirrored + X_STEP + Z_STEP ^ flip))
                boxes[here] = 1 << HEIGHT_SHIFT | width

        if y < last:
            for index in range(SIZE * SIZE):
                # The square can be put under the box of the cell above.
                mirrored = corner + place_of((index & last, y, index >> 4))
                here, above = mirrored ^ flip, mirrored + Y_STEP ^ flip
                square = boxes[here] & MAX_BOX
                width = min(square, _width(blocks, boxes, here, above))
                if width >= min(square, USEFUL_WIDTH):
                    boxes[here] = min(1 + (boxes[above] >> HEIGHT_SHIFT), MAX_BOX) << HEIGHT_SHIFT | width


@inlined
def _width(blocks: NDArray[np.uint16], boxes: NDArray[np.uint8], here: int, beside: int) -> int:
    """The width of a neighbour's box, or 0 if it is of another block."""
    width: int = (boxes[beside] & MAX_BOX) * (blocks[beside] == blocks[here])
    return width
