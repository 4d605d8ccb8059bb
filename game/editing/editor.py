"""Writing blocks so that the write can be undone, a column at a time."""

from collections import defaultdict
from collections.abc import Callable, Generator, Mapping
from math import prod
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from components import GameError, RegionChanged
from components.voxels.blocks import KEEP
from components.voxels.grid import SIZE, Cell, ColumnKey
from game.editing.boxes import CellBox
from game.editing.history import Change, History
from systems import World

T = TypeVar("T")
Work = Generator[float, None, T]
"""Something slow. It yields the share that is done wherever it may be paused."""
Ids = NDArray[Any]
"""Block ids, [x, y, z]. `KEEP` leaves a cell as it is."""
GUEST_VOLUME, GUEST_SIDE = 1 << 20, 256
ONE_BY_ONE = 12
"""More writes than this in one column are quicker as an array."""


class Editor:
    """Call it between ticks, with the world active."""

    def __init__(self, world: World, guests: bool = False) -> None:
        self.history, self.guests = History(guests), guests
        self.clipboard: Ids | None = None
        self.before_writing: Callable[[ColumnKey], object] = lambda key: None
        self._world = world

    def read(self, box: CellBox) -> Work[Ids]:
        ids, pieces = np.empty(self._within_limits(box).size, np.uint16), box.by_column()
        for index, piece in enumerate(pieces):
            (x, y, z), (width, height, depth) = piece.low, piece.size
            column = self._world.blocks.require((x >> 4, z >> 4)).blocks.array()
            layers = column[y : y + height, z & 15 :, x & 15 :][:, :depth, :width]
            ids[piece.within(box)] = layers.transpose(2, 0, 1)
            yield (index + 1) / len(pieces)
        return ids

    def write(self, change: Change, corner: Cell, ids: Ids) -> Work[None]:
        """Blocks hear of it only at the end, so that nothing falls off a wall that has yet to be built."""
        box = self._within_limits(CellBox.of_size(corner, ids.shape))
        pieces = box.by_column()
        for index, piece in enumerate(pieces):
            self._paint(change, piece.low, ids[piece.within(box)])
            yield (index + 1) / len(pieces)
        self._world.events.emit(RegionChanged(*box))

    def write_cells(self, change: Change, cells: Mapping[Cell, int]) -> Work[None]:
        """Write scattered cells, all of which are in the world."""
        columns: defaultdict[ColumnKey, list[Cell]] = defaultdict(list)
        for cell in cells:
            columns[cell[0] >> 4, cell[2] >> 4].append(cell)
        written = []
        for index, group in enumerate(columns.values()):
            if len(group) <= ONE_BY_ONE:
                for cell in group:
                    self._set(change, cell, cells[cell])
            else:
                places = np.array(group)
                low = places.min(axis=0)
                ids = np.full(places.max(axis=0) - low + 1, KEEP, np.int32)
                ids[tuple((places - low).T)] = [cells[cell] for cell in group]
                written.append(CellBox.of_size(tuple(low.tolist()), ids.shape))
                self._paint(change, written[-1].low, ids)
            yield (index + 1) / len(columns)
        for box in written:
            self._world.events.emit(RegionChanged(*box))

    def undo(self) -> Work[str]:
        return self._reverse(self.history.done, self.history.undone, "undo")

    def redo(self) -> Work[str]:
        return self._reverse(self.history.undone, self.history.done, "redo")

    def _within_limits(self, box: CellBox) -> CellBox:
        box.checked()
        if self.guests and (prod(box.size) > GUEST_VOLUME or max(box.size) > GUEST_SIDE):
            raise GameError(
                f"{box} is too large: a guest's limit is {GUEST_VOLUME:,} blocks, and {GUEST_SIDE} a side."
            )
        return box

    def _reverse(self, source: list[Change], target: list[Change], verb: str) -> Work[str]:
        """Put back what the last change overwrote, noting in turn what that overwrites. Gives its title."""
        # A command that was refused, or that changed nothing, is passed over.
        while source and not (source[-1].before or source[-1].too_large):
            source.pop()
        if not source:
            raise GameError(f"There is nothing to {verb}.")
        change = source.pop()
        if change.too_large:
            raise GameError(f"There is no way to {verb} {change.title}: it changed too much.")
        target.append(inverse := Change(change.title))
        boxes = []
        for index, (corner, before) in enumerate(sections := list(change.before.items())):
            ids = before.transpose(2, 0, 1).astype(np.int32) - 1
            if len(touched := np.argwhere(ids != KEEP)):
                self._paint(inverse, corner, ids)
                low, high = (tuple((edge + corner).tolist()) for edge in (touched.min(0), touched.max(0)))
                boxes.append(RegionChanged(low, high))
            yield (index + 1) / len(sections)
        for cell, (name, data) in change.data.items():
            chunk = self._world.blocks.require((cell[0] >> 4, cell[2] >> 4))
            if self._world.blocks[cell] == name:
                chunk.data.setdefault(cell, data)
                self._world.blocks.with_data.add(chunk.key)
        for box in boxes:
            self._world.events.emit(box)
        return change.title

    def _set(self, change: Change, cell: Cell, block: int) -> None:
        blocks, (x, y, z) = self._world.blocks, cell
        chunk = blocks.require((x >> 4, z >> 4))
        if (old := chunk.blocks.get(x, y, z)) == block:
            return
        self.before_writing(chunk.key)
        before, data = self.history.section(change, (x & -SIZE, y & -SIZE, z & -SIZE)), chunk.data.get(cell)
        blocks[cell] = self._world.content.states[block].key
        if before is not None and not before[y & 15, z & 15, x & 15]:
            before[y & 15, z & 15, x & 15] = old + 1
            if data and cell not in chunk.data:
                change.data[cell] = self._world.content.states[old].name, data

    def _paint(self, change: Change, corner: Cell, ids: Ids) -> None:
        """Write a box that is within one column."""
        blocks, (x, y, z), (width, height, depth) = self._world.blocks, corner, ids.shape
        chunk, layers, differs = blocks.require((x >> 4, z >> 4)), ids.transpose(1, 2, 0), False
        for bottom in range(y & -SIZE, y + height, SIZE):
            low, high = max(y, bottom), min(y + height, bottom + SIZE)
            place = np.s_[low - bottom : high - bottom, z & 15 : (z & 15) + depth, x & 15 : (x & 15) + width]
            old, new = chunk.blocks.stack[bottom >> 4][place], layers[low - y : high - y]
            if (changing := (new != KEEP) & (new != old)).any():
                differs = True
                if (before := self.history.section(change, (x & -SIZE, bottom, z & -SIZE))) is not None:
                    np.copyto(before[place], old + 1, where=changing & (before[place] == 0))
        if differs:
            self.before_writing(chunk.key)
            held = {cell: (blocks[cell] or "", data) for cell, data in chunk.data.items()}
            blocks.paint(corner, ids)
            change.data = {
                cell: entry for cell, entry in held.items() if cell not in chunk.data
            } | change.data
