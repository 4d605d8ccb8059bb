"""A section's occlusion graph: which of its six sides can be seen from which, through open cells.

A flood fill finds each connected pocket of open cells, and all the sides that one pocket touches count as
seeing each other. `systems/rendering/culling.py` walks these graphs outwards from the camera, and skips the
sections that it never reaches, such as sealed caves (occlusion culling).
"""

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import ALL_SIDES, SIZE
from systems.chunks.meshing.padded import (
    FILL_MARKS,
    FILL_STACK,
    OFFSETS,
    PADDED_CELLS,
    TRAITS,
    Padded,
    padded_index,
)
from systems.chunks.meshing.tables import SOLID_CUBE
from systems.core.kernel import helper

# A cell's mark. CLOSED is solid or already visited, and BORDER belongs to a neighbouring section.
OPEN, CLOSED, BORDER = 0, 1, 2


@helper
def build_occlusion_graph(padded: Padded, exits: NDArray[np.uint8]) -> None:
    """Set `exits[side]` to a bit for each side that can be seen when looking in through `side`."""
    marks, stack = padded[FILL_MARKS], padded[FILL_STACK]
    for cell in range(PADDED_CELLS):
        marks[cell] = BORDER
    solid_cells = 0
    for y in range(SIZE):
        for z in range(SIZE):
            row = padded_index(0, y, z)
            for cell in range(row, row + SIZE):
                marks[cell] = CLOSED if padded[TRAITS, cell] & SOLID_CUBE else OPEN
                solid_cells += marks[cell]  # CLOSED is 1, and OPEN is 0.
    # Fewer blocks than make one wall hide next to nothing, and open sections cost the most to flood.
    hides_little = solid_cells < SIZE * SIZE
    for side in range(6):
        exits[side] = ALL_SIDES if hides_little else 0
    if hides_little:
        return
    for start in range(PADDED_CELLS):
        if marks[start] != OPEN:
            continue
        marks[start] = CLOSED
        stack[0] = start
        stack_size = 1
        sides_touched = 0
        while stack_size:
            stack_size -= 1
            cell = stack[stack_size]
            for side in range(6):
                near = cell + OFFSETS[side]
                if marks[near] == OPEN:
                    marks[near] = CLOSED
                    stack[stack_size] = near
                    stack_size += 1
                elif marks[near] == BORDER:
                    sides_touched |= 1 << side
        for side in range(6):
            if sides_touched >> side & 1:
                exits[side] |= sides_touched
