"""A section's occlusion graph: which of its six sides can be seen from which, through open cells.

A flood fill finds each connected pocket of open cells, and all the sides that one pocket touches count as
seeing each other. `systems/rendering/culling.py` walks these graphs outwards from the camera, and skips the
sections that it never reaches, such as sealed caves (occlusion culling).
"""

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import DOWN, EAST, NORTH, SIZE, SOUTH, STEPS, UP, WEST
from systems.chunks.meshing.padded import (
    FILL_STACK,
    SOLID_BITS,
    UNVISITED_BITS,
    WHOLE_LINE,
    Padded,
    line_index,
)
from systems.core.kernel import helper

LINES = SIZE * SIZE
"""The fill takes a line of cells along x at a time. A line's number is y * SIZE + z."""


@helper
def _take_runs(unvisited: NDArray[np.int32], line: int, seeds: int) -> int:
    """Visit each unbroken run of open cells in a line that has one of the `seeds`, and give their bits."""
    taken, grown = 0, seeds & unvisited[line]
    while grown != taken:
        taken = grown
        grown = (taken | taken << 1 | taken >> 1) & unvisited[line]
    unvisited[line] &= ~taken
    return taken


@helper
def _flood(padded: Padded, start: int, seed: int) -> int:
    """Visit the pocket that has one cell, the bit `seed` of line `start`. Gives the sides that it touches."""
    unvisited, stack = padded[UNVISITED_BITS], padded[FILL_STACK]
    stack[0] = start << SIZE | _take_runs(unvisited, start, seed)
    stack_size = 1
    sides_touched = 0
    while stack_size:
        stack_size -= 1
        line, cells = stack[stack_size] >> SIZE, stack[stack_size] & WHOLE_LINE
        sides_touched |= (cells & 1) << WEST | (cells >> SIZE - 1) << EAST
        for side in (DOWN, UP, NORTH, SOUTH):
            y, z = line // SIZE + STEPS[side][1], line % SIZE + STEPS[side][2]
            near = y * SIZE + z
            if not (0 <= y < SIZE and 0 <= z < SIZE):
                sides_touched |= 1 << side
            elif cells & unvisited[near]:
                stack[stack_size] = near << SIZE | _take_runs(unvisited, near, cells)
                stack_size += 1
    return sides_touched


@helper
def build_occlusion_graph(padded: Padded, exits: NDArray[np.uint8]) -> None:
    """Set `exits[side]` to a bit for each side that can be seen when looking in through `side`."""
    unvisited = padded[UNVISITED_BITS]
    for line in range(LINES):
        unvisited[line] = ~padded[SOLID_BITS, line_index(line // SIZE, line % SIZE)] >> 1 & WHOLE_LINE
    for side in range(6):
        exits[side] = 0
    for line in range(LINES):
        while unvisited[line]:
            lowest_bit = unvisited[line] & -unvisited[line]
            sides_touched = _flood(padded, line, lowest_bit)
            for side in range(6):
                if sides_touched >> side & 1:
                    exits[side] |= sides_touched
