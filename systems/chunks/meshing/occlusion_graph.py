"""Which sides of a section can be seen from which, so that rendering can skip caves."""

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import ALL_SIDES, SIZE
from systems.chunks.meshing.padded import OFFSETS, PADDED_CELLS, TRAITS, Padded, padded_index
from systems.chunks.meshing.tables import SOLID_CUBE
from systems.core.kernel import helper

OPEN, CLOSED, BORDER = 0, 1, 2


@helper
def find_exits(
    padded: Padded, exits: NDArray[np.uint8], marks: NDArray[np.int32], stack: NDArray[np.int32]
) -> None:
    """Flood each pocket of open cells. All the sides that one pocket touches can see each other."""
    for cell in range(PADDED_CELLS):
        marks[cell] = BORDER
    closed = 0
    for y in range(SIZE):
        for z in range(SIZE):
            row = padded_index(0, y, z)
            for cell in range(row, row + SIZE):
                marks[cell] = CLOSED if padded[TRAITS, cell] & SOLID_CUBE else OPEN
                closed += marks[cell]
    # Fewer blocks than make one wall hide next to nothing, and open sections cost the most to flood.
    hides_little = closed < SIZE * SIZE
    for side in range(6):
        exits[side] = ALL_SIDES if hides_little else 0
    if hides_little:
        return
    for start in range(PADDED_CELLS):
        if marks[start] != OPEN:
            continue
        marks[start], stack[0], size, touched = CLOSED, start, 1, 0
        while size:
            size -= 1
            cell = stack[size]
            for side in range(6):
                near = cell + OFFSETS[side]
                if marks[near] == OPEN:
                    marks[near], stack[size] = CLOSED, near
                    size += 1
                elif marks[near] == BORDER:
                    touched |= 1 << side
        for side in range(6):
            if touched >> side & 1:
                exits[side] |= touched
