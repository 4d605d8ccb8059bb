"""Loading a saved world's terrain one column at a time, and taking snapshots of it for the next save.

A column is 16 by 16 blocks and as tall as the world. While it is loaded it is a `Chunk`.
"""

from collections.abc import Callable, Sequence
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from components import BlockData, Chunk, Content
from components.chunk import AIR
from components.voxels.grid import SIZE, Cell, ColumnKey
from components.voxels.sections import Section, Sections
from game.saves.entities import SavedEntities
from game.saves.item_aliases import rename_items
from game.saves.pending_writes import PendingWrites
from game.saves.problems import SaveProblems
from game.world_file.column_codec import MAX_COLUMN_BYTES, decode_column, encode_column
from game.world_file.errors import WorldError
from game.world_file.file import WorldFile
from game.world_file.packing import PACK_ERRORS, pack, unpack

MAX_BLOCK_DATA_BYTES = MAX_COLUMN_BYTES // 2
"""How much block data one column may save. It leaves ample room for the cells, so the column always loads."""


class ColumnSnapshot:
    """A column as it was at one moment.

    Sections are copy-on-write, so taking a snapshot copies no cells. Compressing is left to another thread.
    """

    def __init__(self, sections: Sequence[Section], block_data: bytes, due: list[int]) -> None:
        self._sections = sections
        self._block_data = block_data
        self._due = due
        self._encoded: tuple[bytes, list[str]] | None = None
        self._lock = Lock()

    def encoded(self, content: Content) -> tuple[bytes, list[str]]:
        """The column's compressed bytes and the block names that it uses. Safe on any thread."""
        with self._lock:
            if self._encoded is None:
                self._encoded = encode_column(self._sections, self._block_data, self._due, content)
                self._sections = ()  # Frees the cells, which would fill the memory if saves kept failing.
            return self._encoded


class SavedColumns:
    """A `ColumnSource` that looks among the unsaved columns, then in the file, and only then generates."""

    def __init__(
        self,
        file: WorldFile,
        content: Content,
        entities: SavedEntities,
        problems: SaveProblems,
    ) -> None:
        self.unsaved = PendingWrites[ColumnKey, ColumnSnapshot]()
        self.unreadable: set[ColumnKey] = set()
        """Columns whose bytes could not even be fetched from the file. They are never overwritten."""
        self.generate: Callable[[ColumnKey], NDArray[np.uint16] | None] = lambda key: None
        """Makes a new column's block ids. It returns None while the world has no generator that works."""
        self._file = file
        self._content = content
        self._entities = entities
        self._problems = problems

    def load(self, key: ColumnKey) -> Chunk | None:
        """Read a column with its entities' rows, or else generate it. Safe on any thread."""
        place = f"column at x = {key[0] * SIZE}, z = {key[1] * SIZE}"
        blob = None
        entity_rows = []
        if snapshot := self.unsaved.get(key):
            blob, _ = snapshot.encoded(self._content)
        try:
            newest = blob or self._file.column(key)
            entity_rows = self._entities.read_rows(key)
            blob = newest  # The file's copy is used only if its entities could be read too.
        except WorldError as error:
            self.unreadable.add(key)
            self._problems.report(
                f"{error} The {place} is left as it is, and changes there will not be saved."
            )

        chunk = None
        if blob is not None:
            try:
                chunk = decode_column(key, blob, self._content)
            except ValueError:
                self._problems.quarantine(place, blob, "the land there has been generated again")
        if chunk is None:
            ids = self.generate(key)
            if ids is None:
                return None
            # Marked as edited so that it is saved, and stays the same even if the generator changes.
            chunk = Chunk(key, Sections.of(ids, AIR), edited=True)

        chunk.dormant = entity_rows  # Only the main thread may create entities, so `arrived` does that.
        for data in chunk.data.values():
            rename_items(data.inventory, self._content)
        return chunk

    def arrived(self, chunk: Chunk) -> None:
        """Create the entities of a column that has just become part of the world."""
        self._entities.load(chunk.dormant)
        chunk.dormant = []
        # A new column is recorded now. Otherwise the next save would have hundreds to record in one tick.
        self.record(chunk)

    def keep(self, chunks: Sequence[Chunk]) -> None:
        """Record columns that are being unloaded, and unload their entities."""
        self._entities.unload_columns({chunk.key for chunk in chunks})
        for chunk in chunks:
            self.record(chunk)

    def record(self, chunk: Chunk) -> None:
        """Queue a snapshot of a column for the next save, if the column has changed."""
        if not (chunk.edited or chunk.data):
            return
        # A mod may hold on to a block's data and change it at any time without setting `edited`.
        # So the data is packed each time, and compared with what was last recorded.
        block_data = self._pack_block_data(chunk)
        if chunk.edited or block_data != chunk.recorded_data:
            sections = chunk.blocks.snapshot()[: chunk.blocks.top()]  # Without the empty sky.
            self.unsaved.put(chunk.key, ColumnSnapshot(sections, block_data, sorted(chunk.due)))
        chunk.edited = False
        chunk.recorded_data = block_data

    def _pack_block_data(self, chunk: Chunk) -> bytes:
        """Pack each block's `values` and `inventory`. One that cannot be saved keeps its last saved value."""
        entries = []
        bytes_left = MAX_BLOCK_DATA_BYTES
        for cell, data in sorted(chunk.data.items()):
            fields = {"values": data.values, "inventory": data.inventory}
            for name, value in fields.items():
                try:
                    packed = pack({name: value})
                    bytes_left -= len(packed)
                    unpack(packed, BlockData)  # Raises if it could be saved but not loaded again.
                    if bytes_left < 0:
                        bytes_left += len(packed)
                        raise ValueError(
                            f"a column may hold {MAX_BLOCK_DATA_BYTES // 2**20} MB of block data"
                        )
                except PACK_ERRORS as error:
                    self._problems.report(f"The block at {cell} keeps its last saved {name}: {error}.")
                    fields[name] = getattr(_last_recorded_data(chunk, cell), name)
            entries.append((cell, fields))
        return pack(entries)


def _last_recorded_data(chunk: Chunk, cell: Cell) -> BlockData:
    """A block's data as it was when its column was last recorded, or empty data if it had none."""
    if not chunk.recorded_data:
        return BlockData()
    by_cell: dict[Cell, BlockData] = dict(unpack(chunk.recorded_data, list[tuple[Cell, BlockData]]))
    return by_cell.get(cell, BlockData())
