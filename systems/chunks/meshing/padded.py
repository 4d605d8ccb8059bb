"""The mesher's working copy of one section, padded with a border one cell thick from its neighbours.

It is 18 x 18 x 18 cells, flattened, so that any neighbour of a cell in the section is one addition away
and needs no bounds check. Each row of the array holds one value for every cell, or else a word for every
line of cells along x. That has a bit for each cell, so one operation on it deals with the whole line.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.chunk import AIR, MAX_LIGHT, OPEN_SKY, SKY_SHIFT
from components.voxels.grid import SIZE
from systems.chunks.meshing.tables import CARRIES_LIGHT, DRAWN, OCCLUDES, SOLID_CUBE
from systems.core.kernel import helper
from systems.shared.chunks.neighbourhood import CENTRE

PADDED_SIZE = SIZE + 2
PADDED_CELLS = PADDED_SIZE**3
STRIDES = (1, PADDED_SIZE * PADDED_SIZE, PADDED_SIZE)
"""What to add to a cell's index to move along x, y and z."""
OFFSETS = (-STRIDES[0], STRIDES[0], -STRIDES[1], STRIDES[1], -STRIDES[2], STRIDES[2])
"""What to add to a cell's index to move in each of the six directions."""

# The rows: block ids, their `MeshTables.traits`, and samples; two of those traits as bits, in which bit 0 is
# the border cell at x = -1; and two of scratch space for the occlusion graph.
PADDED_ROWS = 7
IDS, TRAITS, SAMPLES, SOLID_BITS, DRAWN_BITS, UNVISITED_BITS, FILL_STACK = range(PADDED_ROWS)
WHOLE_LINE = (1 << SIZE) - 1
# A sample is four bytes, so that one addition sums all four over the cells round a corner:
# sky light, block light, 1 if that light counts, and 1 if the block occludes.
BLOCK_LIGHT_SHIFT, COUNTS_SHIFT, OCCLUDES_SHIFT = 8, 16, 24

Padded = NDArray[np.int32]
"""[row, cell]."""


@helper
def padded_index(x: int, y: int, z: int) -> int:
    """The index of a cell, whose coordinates in the section run from -1 to 16."""
    return ((y + 1) * PADDED_SIZE + z + 1) * PADDED_SIZE + x + 1


@helper
def line_index(y: int, z: int) -> int:
    """The index of a line of cells along x, in the rows that have a bit for each cell."""
    return (y + 1) * PADDED_SIZE + z + 1


@helper
def _copy(cells: NDArray[np.int32], section: int, columns: NDArray[Any], outside: int) -> None:
    """Fill one row from nine columns. Above and below them, every cell has the value `outside`."""
    # Unsigned indices spare numba's test for negative ones, and so a line is copied in a few instructions.
    for y in range(-1, SIZE + 1):
        height = section * SIZE + y
        if not 0 <= height < columns.shape[1]:
            for cell in range(padded_index(-1, y, -1), padded_index(-1, y + 1, -1)):
                cells[cell] = outside
            continue
        for z in range(-1, SIZE + 1):
            middle = CENTRE + (z >> 4) * 3
            first = padded_index(0, y, z)
            cells[first - 1] = columns[middle - 1, height, z & 15, SIZE - 1]
            for x in range(SIZE):
                cells[np.uint64(first + x)] = columns[middle, height, z & 15, np.uint64(x)]
            cells[first + SIZE] = columns[middle + 1, height, z & 15, 0]


@helper
def fill_padded(
    padded: Padded,
    section: int,
    blocks: NDArray[np.uint16],
    light: NDArray[np.uint8],
    traits: NDArray[np.uint8],
) -> int:
    """Copy a section of the middle of nine columns, which are indexed [column, y, z, x].

    Returns every trait that any of its blocks has.
    """
    ids, cell_traits, samples = padded[IDS], padded[TRAITS], padded[SAMPLES]
    _copy(ids, section, blocks, AIR)
    _copy(samples, section, light, OPEN_SKY)
    for line in range(PADDED_SIZE * PADDED_SIZE):
        solid_bits = drawn_bits = 0
        for bit in range(PADDED_SIZE):
            at = np.uint64(line * PADDED_SIZE + bit)
            trait = cell_traits[at] = traits[np.uint32(ids[at])]
            solid_bits |= (trait & SOLID_CUBE != 0) << bit
            drawn_bits |= (trait & DRAWN != 0) << bit
        padded[SOLID_BITS, line] = solid_bits
        padded[DRAWN_BITS, line] = drawn_bits
    # With no lookup in it, this loop is compiled to work on many cells at once.
    all_traits = 0
    for cell in range(PADDED_CELLS):
        level, trait = samples[cell], cell_traits[cell]
        sample = level >> SKY_SHIFT | (level & MAX_LIGHT) << BLOCK_LIGHT_SHIFT
        sample |= (trait & CARRIES_LIGHT != 0) << COUNTS_SHIFT
        sample |= (trait & OCCLUDES != 0) << OCCLUDES_SHIFT
        samples[cell] = sample
        all_traits |= trait
    return all_traits
