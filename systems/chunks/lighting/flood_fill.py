"""The flood fill that lights a column and its eight neighbours.

Light travels at most 15 blocks, so a column's light depends only on the blocks of these nine.
The fill runs on a flat copy of them, 48 x 48 cells across with solid layers above and below, so
that a neighbour is one addition away and needs no bounds check.

The outermost ring of cells is never changed, only shone from. Dark, it gives the right light for
the middle column. Set to the light that it already has, it gives the right light everywhere after
an edit in the middle column, which is at least 16 blocks from the ring. So light is never
removed, only worked out again, and cannot linger.
"""

import numpy as np
from numpy.typing import NDArray

from components.chunk import MAX_LIGHT, SKY_SHIFT
from components.content.states import Filter
from components.voxels.grid import HEIGHT, SIZE
from systems.core.kernel import helper, kernel, scratch

CLEAR, DIM, SHIELD, OPAQUE = (int(value) for value in Filter)
WIDTH = 3 * SIZE
LAYER = WIDTH * WIDTH
NEIGHBOURS = (-1, 1, -WIDTH, WIDTH, -LAYER, LAYER)
CELLS = (HEIGHT + 3) * LAYER
QUEUE_MASK = (1 << CELLS.bit_length()) - 1
QUEUED = 0x80
"""A flag on a cell's level. No cell is in the queue twice, so the queue cannot overflow."""

Bytes = NDArray[np.uint8]


def light_columns(blocks: NDArray[np.uint16], old_light: Bytes | None, optics: Bytes) -> Bytes:
    """Light for `blocks`, both [column, y, z, x]. The result is valid until this thread calls again.

    `optics` holds `emission << 4 | filter` for each id. With no `old_light`, only the middle
    column of the result is right.
    """
    light = scratch("light", (9 * HEIGHT * SIZE * SIZE,), np.uint8)[: blocks.size].reshape(blocks.shape)
    if old_light is not None:
        light[:] = old_light
    work = scratch("light work", (4, CELLS), np.uint8)
    queue = scratch("light queue", (QUEUE_MASK + 1,), np.int32)
    _flood(blocks, optics, light, old_light is not None, work[0], work[1], work[2], work[3], queue)
    return light


@helper
def _row(column: int, y: int, z: int) -> int:
    """The flat index of the first of a row's 16 cells."""
    return (y + 1) * LAYER + (column // 3 * SIZE + z) * WIDTH + column % 3 * SIZE


@helper
def _unpack(blocks: NDArray[np.uint16], optics: Bytes, filters: Bytes, glow: Bytes) -> None:
    for column in range(9):
        for y in range(blocks.shape[1]):
            for z in range(SIZE):
                # An unsigned index spares numba's test for a negative one.
                row = np.uint64(_row(column, y, z))
                for x in range(SIZE):
                    glow[row + np.uint64(x)] = optics[blocks[column, y, z, x]]
    for cell in range(LAYER, (blocks.shape[1] + 1) * LAYER):
        filters[np.uint64(cell)] = glow[np.uint64(cell)] & 15
        glow[np.uint64(cell)] >>= 4


@helper
def _fix_ring(light: Bytes, shines: bool, filters: Bytes, sky: Bytes, glow: Bytes) -> None:
    """Make the ring opaque, so that nothing changes it, and give it its old light."""
    for y in range(light.shape[1]):
        for z in range(WIDTH):
            for x in range(0, WIDTH, 1 if z == 0 or z == WIDTH - 1 else WIDTH - 1):
                cell = (y + 1) * LAYER + z * WIDTH + x
                passes_on = shines and filters[cell] != SHIELD
                old = light[z // SIZE * 3 + x // SIZE, y, z % SIZE, x % SIZE] if passes_on else 0
                filters[cell], sky[cell], glow[cell] = OPAQUE, old >> SKY_SHIFT, old & MAX_LIGHT


@helper
def _shine_down(height: int, filters: Bytes, sky: Bytes) -> None:
    """Full sky light falls undimmed until it meets anything but a clear block.

    Below that it fades just as it would by spreading, which leaves the queue little to do under a sea.
    """
    for y in range(height, 0, -1):
        here, above = sky[y * LAYER : (y + 1) * LAYER], sky[(y + 1) * LAYER : (y + 2) * LAYER]
        through = filters[y * LAYER : (y + 1) * LAYER]
        for cell in range(LAYER):
            light, kind = above[cell], through[cell]
            loss = np.uint8(2 if kind == DIM else light < MAX_LIGHT)
            here[cell] = np.uint8(light - loss) if (kind <= DIM) & (light > loss) else np.uint8(0)


@helper
def _mark_sources(filters: Bytes, levels: Bytes, first: int, marks: Bytes) -> bool:
    """Mark the cells of one layer that can brighten a neighbour, and say whether there are any.

    Nearly every cell is open sky or dark rock. These loops have no branches, so they compile to
    vector instructions that pass over dozens of such cells at a time.
    """
    here, found = levels[first : first + LAYER], np.uint8(0)
    for cell in range(LAYER):
        marks[cell] = 0
        found |= here[cell]
    if not found:
        return False
    found = np.uint8(0)
    for step in NEIGHBOURS:
        near, kinds = (
            levels[first + step : first + step + LAYER],
            filters[first + step : first + step + LAYER],
        )
        for cell in range(LAYER):
            # The casts keep each lane a byte wide, where numba would widen it to eight.
            needed = np.uint8((near[cell] & MAX_LIGHT) + 1 + (kinds[cell] == DIM))
            marks[cell] |= np.uint8((here[cell] > needed) & (kinds[cell] != OPAQUE))
    for cell in range(LAYER):
        found |= marks[cell]
    return bool(found)


@helper
def _spread(height: int, filters: Bytes, levels: Bytes, marks: Bytes, queue: NDArray[np.int32]) -> None:
    """Spread light outwards from every cell that is brighter than a neighbour should allow."""
    head = tail = 0
    for first in range(LAYER, (height + 2) * LAYER, LAYER):
        if _mark_sources(filters, levels, first, marks):
            for cell in range(LAYER):
                if marks[cell]:
                    levels[first + cell] |= QUEUED
                    queue[tail] = first + cell
                    tail += 1
    while head != tail:
        cell = queue[head]
        head = (head + 1) & QUEUE_MASK
        level = levels[cell] & MAX_LIGHT
        levels[cell] = level
        for step in NEIGHBOURS:
            near = np.uint64(cell + step)
            kind, had = filters[near], levels[near]
            reaching = level - (2 if kind == DIM else 1)
            if kind == OPAQUE or reaching <= had & MAX_LIGHT:
                continue
            levels[near] = reaching if kind == SHIELD else reaching | QUEUED
            if kind != SHIELD and not had & QUEUED:
                queue[tail] = near
                tail = (tail + 1) & QUEUE_MASK


@helper
def _pack(light: Bytes, column: int, sky: Bytes, glow: Bytes) -> None:
    """Write one column's result, leaving the ring as it was."""
    for y in range(light.shape[1]):
        for z in range(1 if column < 3 else 0, SIZE - 1 if column > 5 else SIZE):
            row, packed = np.uint64(_row(column, y, z)), light[column, y, z]
            west, east = packed[0], packed[SIZE - 1]
            for x in range(SIZE):
                packed[x] = sky[row + np.uint64(x)] << SKY_SHIFT | glow[row + np.uint64(x)]
            if column % 3 == 0:
                packed[0] = west
            elif column % 3 == 2:
                packed[SIZE - 1] = east


@kernel
def _flood(
    blocks: NDArray[np.uint16],
    optics: Bytes,
    light: Bytes,
    ring_shines: bool,
    filters: Bytes,
    sky: Bytes,
    glow: Bytes,
    marks: Bytes,
    queue: NDArray[np.int32],
) -> None:
    height = blocks.shape[1]
    # One layer under the blocks, and two over them: the open sky, and a lid for its neighbours.
    for y in (0, height + 1, height + 2):
        for cell in range(y * LAYER, (y + 1) * LAYER):
            filters[cell], glow[cell] = OPAQUE, 0
            sky[cell] = MAX_LIGHT if y == height + 1 else 0
    _unpack(blocks, optics, filters, glow)
    _shine_down(height, filters, sky)
    _fix_ring(light, ring_shines, filters, sky, glow)
    _spread(height, filters, sky, marks, queue)
    _spread(height, filters, glow, marks, queue)
    for column in range(9):
        if ring_shines or column == 4:
            _pack(light, column, sky, glow)
