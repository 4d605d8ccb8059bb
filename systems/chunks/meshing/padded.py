"""One section with a border of its neighbours' cells, flattened so that a neighbour is one addition away."""

import numpy as np
from numpy.typing import NDArray

from components.chunk import AIR, MAX_LIGHT, OPEN_SKY, SKY_SHIFT
from components.voxels.grid import SIZE
from systems.chunks.meshing.tables import CARRIES_LIGHT, OCCLUDES
from systems.core.kernel import helper

PADDED = SIZE + 2
PADDED_CELLS = PADDED**3
STRIDES = (1, PADDED * PADDED, PADDED)
"""The step along x, y and z."""
OFFSETS = (-STRIDES[0], STRIDES[0], -STRIDES[1], STRIDES[1], -STRIDES[2], STRIDES[2])
"""The step in each direction."""

# Rows of a padded section.
IDS, TRAITS, SAMPLES = range(3)
# A sample is four bytes, so that one addition sums all four over the cells round a corner:
# sky light, block light, 1 if that light counts, and 1 if the block occludes.
BLOCK_LIGHT_BYTE, COUNTS_BYTE, OCCLUDES_BYTE = 8, 16, 24

Padded = NDArray[np.int32]


@helper
def padded_index(x: int, y: int, z: int) -> int:
    return ((y + 1) * PADDED + z + 1) * PADDED + x + 1


@helper
def fill_padded(
    padded: Padded,
    section: int,
    blocks: NDArray[np.uint16],
    light: NDArray[np.uint8],
    traits: NDArray[np.uint8],
) -> None:
    """Copy a section of the middle of nine columns, which are indexed [column, y, z, x]."""
    ids, marks, samples, cell = padded[IDS], padded[TRAITS], padded[SAMPLES], np.uint64(0)
    for y in range(section * SIZE - 1, section * SIZE + SIZE + 1):
        inside = 0 <= y < blocks.shape[1]
        for z in range(-1, SIZE + 1):
            for x in range(-1, SIZE + 1):
                # An unsigned index spares numba's test for a negative one.
                at = (
                    np.uint64(4 + (z >> 4) * 3 + (x >> 4)),
                    np.uint64(y),
                    np.uint64(z & 15),
                    np.uint64(x & 15),
                )
                block, level = (blocks[at], light[at]) if inside else (np.uint16(AIR), np.uint8(OPEN_SKY))
                trait = traits[block]
                sample = level >> SKY_SHIFT | (level & MAX_LIGHT) << BLOCK_LIGHT_BYTE
                sample |= (trait & CARRIES_LIGHT != 0) << COUNTS_BYTE
                sample |= (trait & OCCLUDES != 0) << OCCLUDES_BYTE
                ids[cell], marks[cell], samples[cell] = block, trait, sample
                cell += np.uint64(1)
