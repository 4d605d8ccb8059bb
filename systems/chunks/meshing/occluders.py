"""Occluders: for each small square of a column, the highest slab of ground that nothing can be seen through.

`systems/rendering/skyline.py` uses them to leave out what hills hide.
"""

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import SIZE
from systems.chunks.meshing.padded import SOLID_BITS, Padded, line_index
from systems.core.kernel import helper
from systems.shared.chunks.quads import OCCLUDER_SIZE, OCCLUDERS_ACROSS

LOW, HIGH, RUN_START = range(3)
"""The last axis of the array that is filled. RUN_START is where the solid layers now being counted began."""
MIN_THICKNESS = 3
"""A thinner slab, such as the roof of a cave, would hide less than the one below it."""
ACROSS_A_SQUARE = (1 << OCCLUDER_SIZE) - 1
"""A bit for each cell."""


@helper
def _is_solid_layer(padded: Padded, west: int, y: int, north: int) -> bool:
    solid = ACROSS_A_SQUARE
    for z in range(north, north + OCCLUDER_SIZE):
        solid &= padded[SOLID_BITS, line_index(y, z)] >> west + 1
    return solid == ACROSS_A_SQUARE


@helper
def extend_occluders(padded: Padded, section: int, slabs: NDArray[np.int16]) -> None:
    """Take in one more section, going upwards. `slabs` is [z, x, field], and starts as zeros."""
    for row in range(OCCLUDERS_ACROSS):
        for column in range(OCCLUDERS_ACROSS):
            for y in range(SIZE):
                top = section * SIZE + y + 1
                if not _is_solid_layer(padded, column * OCCLUDER_SIZE, y, row * OCCLUDER_SIZE):
                    slabs[row, column, RUN_START] = top
                elif top - slabs[row, column, RUN_START] >= MIN_THICKNESS:
                    slabs[row, column, LOW] = slabs[row, column, RUN_START]
                    slabs[row, column, HIGH] = top
