"""Reading and writing many blocks at once, with undo and redo.

Before a block is overwritten, it is recorded in a `Change`. Undoing writes the recorded blocks back, and
records what that overwrites as a change on the redo stack, so undo and redo are the same operation.
The methods return `Work`, which can pause after each column.

Columns and sections are 16 blocks across. So `x >> 4` is the column that holds a coordinate, `x & 15` is
its position in that column, and `x & -SIZE` rounds it down to the column's edge.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from math import prod

import numpy as np

from components import BlockData, Chunk, GameError, Phrase, RegionChanged
from components.events.circuits import CircuitWritten
from components.voxels.blocks import KEEP
from components.voxels.grid import SIZE, Cell, ColumnKey, moved
from game.editing.atomic import atomic_if_small
from game.editing.boxes import CellBox
from game.editing.clip import Clip, Ids, copy_of, has_circuit
from game.editing.history import Change, History, Route
from game.editing.jobs import Work, run_in_thread
from game.editing.permission import check_may_edit
from systems import World

MAX_GUEST_VOLUME = 1 << 20
MAX_GUEST_SIDE = 256
MAX_BLOCKS_WITH_DATA = 1 << 17
"""Chests, signs and the like in one edit."""
MAX_GUEST_BLOCKS_WITH_DATA = 1 << 12
MAX_SINGLE_WRITES = 12
"""More writes than this in one column are quicker as an array than one by one."""


class Editor:
    """One person's edits, undo history and clipboard. Call it between ticks, with the world active."""

    def __init__(self, world: World, for_guest: bool = False) -> None:
        self.history = History(for_guest)
        self.clipboard: Clip | None = None
        self.before_writing: Callable[[ColumnKey], object] = lambda key: None
        """Called just before a column is changed. A `Checkpoint` sets it."""
        self._world = world
        self._for_guest = for_guest

    def begin(self, title: str, player: int | None, *boxes: CellBox) -> Change:
        """Start a command's change to some boxes. If it is refused, the history stays as it was."""
        self.check_limits(*boxes)
        check_may_edit(self._world, player, boxes, "command")
        return self.history.begin(title)

    def read(self, box: CellBox) -> Work[Ids]:
        """The block ids in a box. Columns are loaded as they are needed."""
        self.check_limits(box)
        clip = yield from self._read(box, with_data=False)
        return clip.ids

    def read_clip(self, box: CellBox) -> Work[Clip]:
        """A copy of the blocks in a box, and of what they hold."""
        self.check_limits(box)
        return (yield from atomic_if_small(self._world, self._read(box, with_data=True), box))

    def _read(self, box: CellBox, with_data: bool) -> Work[Clip]:
        ids = np.empty(box.size, np.uint16)
        data: dict[Cell, BlockData] = {}
        parts = box.split_by_column()
        for index, part in enumerate(parts):
            x, y, z = part.low
            width, height, depth = part.size
            chunk = self._world.blocks.require((x >> 4, z >> 4))
            column = chunk.blocks.array()
            layers = column[y : y + height, z & 15 : (z & 15) + depth, x & 15 : (x & 15) + width]
            ids[part.slices_in(box)] = layers.transpose(2, 0, 1)
            if with_data:
                for cell in sorted(filter(part.holds, chunk.data)):
                    data[moved(cell, box.low, -1)] = copy_of(chunk.data[cell])
                self.check_data_count(len(data))
            yield (index + 1) / len(parts)
        return Clip(ids, data)

    def write(self, change: Change, corner: Cell, ids: Ids) -> Work[None]:
        """Write a box of blocks whose lowest cell is `corner`, recording the old ones in `change`.

        `RegionChanged`, which starts block updates, is emitted only at the end. Otherwise a torch would
        fall off a wall that has yet to be built.
        """
        yield from self.write_quietly(change, corner, Clip(ids))
        self.announce(change, CellBox.of_size(corner, ids.shape))

    def write_clip(self, change: Change, corner: Cell, clip: Clip) -> Work[None]:
        """As `write`, and give the blocks copies of the clip's data.

        Where the clip has no data, a block that is replaced by its own kind keeps what it holds.
        """
        box = CellBox.of_size(corner, clip.size)
        self.check_limits(box)
        change.has_circuit = yield from run_in_thread(partial(has_circuit, self._world.content, clip))
        writing = self.write_quietly(change, corner, clip)
        yield from atomic_if_small(self._world, writing, box, new_data=len(clip.data))
        self.announce(change, box)

    def announce(self, change: Change, box: CellBox) -> None:
        """Start the block updates round a box that has been written, and any circuit in it."""
        self._world.events.emit(RegionChanged(*box, change.by_script))
        if change.has_circuit:
            self._world.blocks.flush()  # Circuits must hear of the new blocks first.
            self._world.events.emit(CircuitWritten(*box))

    def write_quietly(self, change: Change, corner: Cell, clip: Clip) -> Work[None]:
        """As `write_clip`, but the caller must `announce` it."""
        box = CellBox.of_size(corner, clip.size)
        self.check_limits(box)
        self.check_data_count(len(clip.data))
        data_by_column: defaultdict[ColumnKey, list[tuple[Cell, BlockData]]] = defaultdict(list)
        for offset, data in clip.data.items():
            cell = moved(corner, offset)
            if box.holds(cell) and clip.ids[offset] != KEEP:
                data_by_column[cell[0] >> 4, cell[2] >> 4].append((cell, data))
        parts = box.split_by_column()
        for index, part in enumerate(parts):
            self._write_in_column(change, part.low, clip.ids[part.slices_in(box)])
            for cell, data in data_by_column[part.low[0] >> 4, part.low[2] >> 4]:
                self._write_data(change, cell, copy_of(data))
            yield (index + 1) / len(parts)

    def write_cells(self, change: Change, cells: Mapping[Cell, int]) -> Work[None]:
        """Write a block id to each of some scattered cells, all of which must be in the world."""
        columns = _by_column(cells)
        boxes = []
        for index, group in enumerate(columns):
            if len(group) <= MAX_SINGLE_WRITES:
                for cell in group:
                    self._write_cell(change, cell, cells[cell])
            else:
                boxes.append(self._write_group(change, group, cells))
            yield (index + 1) / len(columns)
        for box in boxes:
            self.announce(change, box)

    def carry(self, change: Change, routes: Iterable[Route]) -> None:
        """Write each route's new block, and hand it the old one's data, all in one step.

        The old block is left empty, for the caller to overwrite. One that has been broken is skipped.
        """
        blocks, states = self._world.blocks, self._world.content.states
        held: dict[Route, BlockData | None] = {}
        for route in routes:
            x, _, z = route.source
            chunk = blocks.require((x >> 4, z >> 4))
            blocks.require((route.target[0] >> 4, route.target[2] >> 4))
            if blocks[route.source] == states[route.old_id].name:
                held[route] = chunk.data.get(route.source)
        # Both ends of every route are loaded by now, so nothing below can fail half way.
        for route in held:
            x, _, z = route.source
            chunk = blocks.chunks[x >> 4, z >> 4]
            self._remove_data(chunk, route.source)
            blocks.touch(chunk)
        new_ids = {route.target: route.new_id for route in held}
        for group in _by_column(new_ids):
            self._write_group(change, group, new_ids)
        for route, data in held.items():
            x, y, z = route.target
            self.history.section_record(change, (x & -SIZE, y & -SIZE, z & -SIZE))
            if route.target in blocks.chunks[x >> 4, z >> 4].data:
                self._write_data(change, route.target, None)
            if data:
                blocks.put_data(route.target, data)
        change.routes += held

    def undo(self, player: int | None = None) -> Work[str]:
        """Undo the last change, and return its title. Mods are told that `player` is doing it."""
        history = self.history
        return self._revert(
            player, history.undo_stack, history.redo_stack, Phrase("There is nothing to undo.")
        )

    def redo(self, player: int | None = None) -> Work[str]:
        """Redo the last change that was undone, and return its title."""
        history = self.history
        return self._revert(
            player, history.redo_stack, history.undo_stack, Phrase("There is nothing to redo.")
        )

    def check_data_count(self, count: int) -> None:
        """Raise a `GameError` if one edit cannot carry the data of this many blocks."""
        limit = MAX_GUEST_BLOCKS_WITH_DATA if self._for_guest else MAX_BLOCKS_WITH_DATA
        if count > limit:
            raise GameError(
                Phrase(
                    "That has too many chests, signs and the like: the limit is {limit}.", limit=f"{limit:,}"
                )
            )

    def check_limits(self, *boxes: CellBox) -> None:
        """Raise a `GameError` if a box leaves the world, or this person may not change so much at once."""
        for box in boxes:
            box.checked()
            if self._for_guest and (prod(box.size) > MAX_GUEST_VOLUME or max(box.size) > MAX_GUEST_SIDE):
                raise GameError(
                    Phrase(
                        "{box} is too large: a guest's limit is {limit} blocks, and {limit2} a side.",
                        box=box,
                        limit=f"{MAX_GUEST_VOLUME:,}",
                        limit2=MAX_GUEST_SIDE,
                    )
                )
        if self._for_guest and len(boxes) > 1:  # One box that is within those limits always fits.
            self.history.check_sections(len({section for box in boxes for section in box.sections()}))

    def _revert(
        self, player: int | None, source: list[Change], target: list[Change], if_none: str
    ) -> Work[str]:
        """Pop a change from `source`, write back what it overwrote, and push its inverse onto `target`."""
        # A command that was refused, or that changed nothing, is skipped.
        while source and not (source[-1].before or source[-1].too_large):
            source.pop()
        if not source:
            raise GameError(if_none)
        check_may_edit(self._world, player, source[-1].boxes(), "undo")
        change = source.pop()
        if change.too_large:
            raise GameError(
                Phrase("There is no way to undo {title}: it changed too much.", title=change.title)
            )
        sections = (CellBox(corner, corner) for corner in change.before)
        writing = self._write_back(change, target)
        yield from atomic_if_small(self._world, writing, *sections, new_data=len(change.data))
        return change.title

    def _write_back(self, change: Change, target: list[Change]) -> Work[None]:
        inverse = Change(change.title, has_circuit=change.has_circuit, by_script=change.by_script)
        if change.moved_selection:
            inverse.moved_selection = change.moved_selection[::-1]
        target.append(inverse)
        self.carry(inverse, [route.back() for route in change.routes])

        boxes = []
        sections = list(change.before.items())
        for index, (corner, before) in enumerate(sections):
            if box := change.written_box(corner):
                ids = before.transpose(2, 0, 1).astype(np.int32) - 1  # An untouched 0 becomes KEEP.
                self._write_in_column(inverse, corner, ids)
                boxes.append(box)
            yield (index + 1) / len(sections)
        self._restore_block_data(change, inverse)
        for box in boxes:
            self.announce(change, box)

    def _restore_block_data(self, change: Change, inverse: Change) -> None:
        """Give the chests and signs that have been put back their contents."""
        blocks = self._world.blocks
        carried = {route.target for route in inverse.routes}
        for cell, (name, data) in change.data.items():
            blocks.require((cell[0] >> 4, cell[2] >> 4))
            if blocks[cell] == name and cell not in carried:
                self._write_data(inverse, cell, data)

    def _write_data(self, change: Change, cell: Cell, data: BlockData | None) -> None:
        """Replace or remove a block's data. Only the first data that a change replaces is recorded."""
        blocks = self._world.blocks
        x, y, z = cell
        chunk = blocks.require((x >> 4, z >> 4))
        # The section is recorded even if none of its blocks changes, so that the history's limits count it.
        if self.history.section_record(change, (x & -SIZE, y & -SIZE, z & -SIZE)) is not None:
            change.data.setdefault(cell, (blocks[cell] or "", chunk.data.get(cell)))
        if data:
            blocks.put_data(cell, data)
        elif self._remove_data(chunk, cell):
            blocks.touch(chunk)

    def _remove_data(self, chunk: Chunk, cell: Cell) -> BlockData | None:
        if boundary := self._world.blocks.boundary:
            boundary.watch_data(cell)
        return chunk.data.pop(cell, None)

    def _write_cell(self, change: Change, cell: Cell, block: int) -> None:
        """Write one block. Only the first block that a change overwrites in a cell is recorded."""
        blocks = self._world.blocks
        x, y, z = cell
        chunk = blocks.require((x >> 4, z >> 4))
        old = chunk.blocks.get(x, y, z)
        if old == block:
            return
        self.before_writing(chunk.key)
        before = self.history.section_record(change, (x & -SIZE, y & -SIZE, z & -SIZE))
        old_data = chunk.data.get(cell)
        blocks.write_one(cell, self._world.content.states[block].key, change.by_script)
        if before is not None and not before[y & 15, z & 15, x & 15]:
            before[y & 15, z & 15, x & 15] = old + 1
            if old_data and cell not in chunk.data:
                change.data[cell] = self._world.content.states[old].name, old_data

    def _write_group(self, change: Change, group: list[Cell], cells: Mapping[Cell, int]) -> CellBox:
        """Write some cells of one column as their bounding box, with `KEEP` in the gaps. Returns that box."""
        positions = np.array(group)
        low = positions.min(axis=0)
        ids = np.full(positions.max(axis=0) - low + 1, KEEP, np.int32)
        ids[tuple((positions - low).T)] = [cells[cell] for cell in group]
        box = CellBox.of_size(tuple(low.tolist()), ids.shape)
        self._write_in_column(change, box.low, ids)
        return box

    def _write_in_column(self, change: Change, corner: Cell, ids: Ids) -> None:
        """Write a box that is within one column, after recording each section's blocks that will change."""
        blocks = self._world.blocks
        x, y, z = corner
        width, height, depth = ids.shape
        chunk = blocks.require((x >> 4, z >> 4))
        layers = ids.transpose(1, 2, 0)  # [y, z, x], as a section is.
        any_changed = False
        for bottom in range(y & -SIZE, y + height, SIZE):
            low, high = max(y, bottom), min(y + height, bottom + SIZE)
            part = np.s_[low - bottom : high - bottom, z & 15 : (z & 15) + depth, x & 15 : (x & 15) + width]
            old = chunk.blocks.stack[bottom >> 4][part]
            new = layers[low - y : high - y]
            changing = (new != KEEP) & ((new != old) | change.has_circuit)
            if changing.any():
                any_changed = True
                before = self.history.section_record(change, (x & -SIZE, bottom, z & -SIZE))
                if before is not None:
                    np.copyto(before[part], old + 1, where=changing & (before[part] == 0))
        if not any_changed:
            return
        self.before_writing(chunk.key)
        old_data = {cell: (blocks[cell] or "", data) for cell, data in chunk.data.items()}
        blocks.paint(corner, ids)
        for cell, entry in old_data.items():
            if cell not in chunk.data:
                change.data.setdefault(cell, entry)


def _by_column(cells: Iterable[Cell]) -> list[list[Cell]]:
    columns: defaultdict[ColumnKey, list[Cell]] = defaultdict(list)
    for cell in cells:
        columns[cell[0] >> 4, cell[2] >> 4].append(cell)
    return list(columns.values())
