"""Packing the data of a column's blocks, such as its chests, for a save. Only what has changed is packed."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec

from components import BlockData, Chunk
from components.change_tracker import ChangeTracker
from components.voxels.grid import Cell, ColumnKey
from game.saves.problems import SaveProblems
from game.world_file.column_codec import MAX_COLUMN_BYTES
from game.world_file.packing import PACK_ERRORS, pack, unpack

MAX_BLOCK_DATA_BYTES = MAX_COLUMN_BYTES // 2
"""How much block data one column may save. It leaves ample room for the cells, so the column always loads."""


class BlockDataRecorder:
    """Keeps each loaded column's `recorded_data` up to date with its `data`."""

    def __init__(self, problems: SaveProblems) -> None:
        self._problems = problems
        self._tracker = ChangeTracker[Cell]()
        self._watched: dict[Cell, BlockData] = {}

    def watch(self, chunk: Chunk) -> None:
        """Begin to watch a column that has just been loaded."""
        for cell, data in chunk.data.items():
            self._watch(cell, data)

    def forget(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self._tracker.forget(cell)
            self._watched.pop(cell, None)

    def changed_cells(self) -> dict[ColumnKey, list[Cell]]:
        """The cells whose data has been changed in place, by column."""
        by_column = defaultdict(list)
        for cell in self._tracker.changed():
            x, _, z = cell
            by_column[x >> 4, z >> 4].append(cell)
        return by_column

    def record(self, chunk: Chunk, changed: Iterable[Cell]) -> bool:
        """Pack the data of the `changed` cells, and of any new ones. Returns whether anything differs."""
        recorded = chunk.recorded_data
        removed = recorded.keys() - chunk.data.keys()
        self.forget(removed)
        for cell in removed:
            del recorded[cell]
        new = [cell for cell, data in chunk.data.items() if self._watched.get(cell) is not data]

        differs = bool(removed)
        bytes_left = MAX_BLOCK_DATA_BYTES - sum(map(len, recorded.values()))
        for cell in sorted({*changed, *new} - removed):
            data = chunk.data[cell]
            previous = recorded.get(cell, msgspec.Raw())
            bytes_left += len(previous)
            recorded[cell] = self._packed(cell, data, previous, bytes_left)
            bytes_left -= len(recorded[cell])
            differs |= recorded[cell] != previous
            self._watch(cell, data)
        return differs

    def close(self) -> None:
        self._tracker.clear()
        self._watched.clear()

    def _watch(self, cell: Cell, data: BlockData) -> None:
        self._watched[cell] = data
        self._tracker.watch(cell, [data])

    def _packed(self, cell: Cell, data: BlockData, previous: msgspec.Raw, max_bytes: int) -> msgspec.Raw:
        """A block's `values` and `inventory`. One that cannot be saved keeps its `previous` value."""
        try:
            return _checked_pack(cell, data, previous, max_bytes)
        except PACK_ERRORS:
            savable = unpack(previous, tuple[Cell, BlockData])[1] if len(previous) else BlockData()
        for name in ("inventory", "values"):
            last_saved = getattr(savable, name)
            try:
                setattr(savable, name, getattr(data, name))
                _checked_pack(cell, savable, previous, max_bytes)
            except PACK_ERRORS as error:
                self._problems.report(f"The block at {cell} keeps its last saved {name}: {error}.")
                setattr(savable, name, last_saved)
        return msgspec.Raw(pack((cell, savable)))


def _checked_pack(cell: Cell, data: BlockData, previous: msgspec.Raw, max_bytes: int) -> msgspec.Raw:
    """Raises one of `PACK_ERRORS` if the data is too large, or cannot be saved and then loaded again."""
    packed = msgspec.Raw(pack((cell, data)))
    if packed != previous:
        if len(packed) > max_bytes:
            raise ValueError(f"a column may hold {MAX_BLOCK_DATA_BYTES // 2**20} MB of block data")
        unpack(packed, tuple[Cell, BlockData])
    return packed
