"""A copy of the blocks and light near a player, in two plain arrays that are cheap to keep up to date.

The arrays are ring buffers: a cell's place is its coordinates modulo `WRAP`. So as the player moves,
only the sections that come into reach are copied, over those that were left behind.

No event is needed to learn of a change. The world copies a read-only section before it writes to it, so
once a section has been made read-only, it is unchanged for as long as it is the same object. That holds
after an edit, a circuit's switch, an unload and a restored snapshot, and even in another world.
"""

from itertools import product
from operator import is_

import numpy as np

from components import Blocks
from components.chunk import AIR, OPEN_SKY
from components.voxels.grid import SECTIONS, SIZE, Cell, ColumnKey
from components.voxels.sections import Section, uniform_section

WRAP_BITS = 7
WRAP = 1 << WRAP_BITS
MAX_REACH = 48
"""In blocks. Seven sections across always fit in the arrays."""
NO_BLOCKS = uniform_section(AIR, np.dtype(np.uint16))
NO_LIGHT_YET = uniform_section(OPEN_SKY, np.dtype(np.uint8))
Slices = tuple[slice, slice, slice]


class LocalGrid:
    """Land that is not loaded is air in this copy, and land that is not lit yet has full sky light."""

    def __init__(self) -> None:
        self.blocks = np.zeros((WRAP, WRAP, WRAP), np.uint16)
        """Block ids, [y, z, x]."""
        self.light = np.zeros((WRAP, WRAP, WRAP), np.uint8)
        self._copied: dict[Cell, tuple[Section, Section]] = {}
        """For each section of the arrays, the blocks and the light that were last copied there."""
        self.version = 0
        """Goes up with each update that may have changed the arrays."""
        self._covered: tuple[Cell, int] | None = None
        self._keys: list[ColumnKey] = []
        self._ys = range(0)
        self._sections: list[Section] = []
        """These are what the last update was asked for, its columns and heights, and what it found there."""

    def update(self, blocks: Blocks, middle: Cell, reach: int) -> list[Slices]:
        """Bring the cells within `reach` of one up to date. Gives the sections that have other blocks."""
        if (middle, reach) != self._covered:
            self._covered = middle, reach
            xs, ys, zs = (range((at - reach) >> 4, ((at + reach) >> 4) + 1) for at in middle)
            keys = list(product(xs, zs))
            if (keys, ys) != (self._keys, self._ys):
                self._keys, self._ys, self._sections = keys, ys, []
        ys = self._ys
        heights = slice(max(ys.start, 0), max(ys.stop, 0))
        sections: list[Section] = []
        for chunk in map(blocks.chunks.get, self._keys):
            sections += chunk.blocks.stack[heights] if chunk else [NO_BLOCKS] * len(ys)
            sections += chunk.light.stack[heights] if chunk and chunk.light else [NO_LIGHT_YET] * len(ys)
        if (
            self._sections
            and len(sections) == len(self._sections)
            and all(map(is_, sections, self._sections))
        ):
            return []
        self._sections = sections
        self.version += 1
        return [where for x, z in self._keys for where in self._copy_column(blocks, x, ys, z)]

    def _copy_column(self, blocks: Blocks, x: int, ys: range, z: int) -> list[Slices]:
        chunk = blocks.chunks.get((x, z))
        # Taking a snapshot is what makes the sections read-only.
        block_stack = chunk.blocks.snapshot() if chunk else None
        light_stack = chunk.light.snapshot() if chunk and chunk.light else None
        changed = []
        for y in ys:
            in_world = 0 <= y < SECTIONS
            ids = block_stack[y] if block_stack and in_world else NO_BLOCKS
            light = light_stack[y] if light_stack and in_world else NO_LIGHT_YET
            corner = y * SIZE % WRAP, z * SIZE % WRAP, x * SIZE % WRAP
            old_ids, old_light = self._copied.get(corner, (None, None))
            if ids is old_ids and light is old_light:
                continue
            self._copied[corner] = ids, light
            where = _section_from(corner)
            self.light[where] = light
            if ids is not old_ids:
                self.blocks[where] = ids
                changed.append(where)
        return changed


def _section_from(corner: Cell) -> Slices:
    y, z, x = corner
    return slice(y, y + SIZE), slice(z, z + SIZE), slice(x, x + SIZE)
