"""Loading a saved world's terrain one column at a time, and taking snapshots of it for the next save.

A column is 16 by 16 blocks and as tall as the world. While it is loaded it is a `Chunk`.
"""

from collections.abc import Callable, Iterable, Sequence
from threading import Lock
from typing import Self

import numpy as np
from numpy.typing import NDArray

from components import Blocks, Chunk, Content, Phrase
from components.chunk import AIR
from components.voxels.grid import SIZE, Cell, ColumnKey
from components.voxels.sections import Section, Sections
from game.saves.block_data import BlockDataRecorder
from game.saves.entities import SavedEntities
from game.saves.item_aliases import rename_items
from game.saves.pending_writes import PendingWrites
from game.saves.problems import SaveProblems
from game.saves.undo_logs import UndoLog, UndoLogs
from game.world_file.column_codec import decode_column, encode_column, stored_without_cells
from game.world_file.errors import WorldError
from game.world_file.file import WorldFile
from game.worldgen.sites import Sites


class ColumnSnapshot:
    """A column as it was at one moment.

    Sections are copy-on-write, so taking a snapshot copies no cells. Compressing is left to another thread.
    """

    def __init__(self, chunk: Chunk) -> None:
        self._sections: Sequence[Section] = chunk.blocks.snapshot()[: chunk.blocks.top()]  # Without the sky.
        self._rest = stored_without_cells(chunk)
        self._encoded: tuple[bytes, list[str]] | None = None
        self._lock = Lock()

    @classmethod
    def of_stored(cls, key: ColumnKey, blob: bytes) -> Self:
        """A column that is already compressed, and whose block names the file already lists."""
        snapshot = cls(Chunk(key))
        snapshot._encoded = blob, []
        return snapshot

    def encoded(self, content: Content) -> tuple[bytes, list[str]]:
        """The column's compressed bytes and the block names that it uses. Safe on any thread."""
        with self._lock:
            if self._encoded is None:
                self._encoded = encode_column(self._sections, self._rest, content)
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
        self.undo_logs = UndoLogs[ColumnKey, ColumnSnapshot]()
        self.generate: Callable[[ColumnKey], NDArray[np.uint16] | None] = lambda key: None
        """Makes a new column's block ids. It returns None while the world has no generator that works."""
        self.sites: Sites | None = None
        """The generator's, which give a new column its block data."""
        self._file = file
        self._content = content
        self._entities = entities
        self._problems = problems
        self._block_data = BlockDataRecorder(problems)

    def load(self, key: ColumnKey) -> Chunk | None:
        """Read a column with its entities' rows, or generate it if it is new. Safe on any thread.

        If the file cannot be read there is no column. Land generated in its place would be saved over it.
        """
        try:
            snapshot = self.unsaved.get(key)
            blob = snapshot.encoded(self._content)[0] if snapshot else self._file.column(key)
            entity_rows = self._entities.read_rows(key)
        except WorldError as error:
            self._problems.report(
                Phrase(
                    "{error} Land that cannot be read is left out, and stays as it was saved.", error=error
                )
            )
            return None

        chunk = None
        if blob is not None:
            try:
                chunk = decode_column(key, blob, self._content)
            except ValueError:
                place = Phrase("column at x = {x}, z = {z}", x=key[0] * SIZE, z=key[1] * SIZE)
                self._problems.quarantine(place, blob, Phrase("the land there has been generated again"))
        if chunk is None:
            ids = self.generate(key)
            if ids is None:
                return None
            data = self.sites.block_data(key) if self.sites else {}
            # Marked as edited so that it is saved, and stays the same even if the generator changes.
            chunk = Chunk(key, Sections.of(ids, AIR), data, edited=True)

        chunk.dormant = entity_rows  # Only the main thread may create entities, so `arrived` does that.
        for each in chunk.data.values():
            rename_items(each.inventory, self._content)
        return chunk

    def arrived(self, chunk: Chunk) -> None:
        """Create the entities of a column that has just become part of the world."""
        if chunk.dormant:
            self._entities.load(chunk.dormant.newest())
            chunk.dormant = None
        # A new column is recorded now. Otherwise the next save would have hundreds to record in one tick.
        if chunk.edited:
            self._record(chunk, chunk.data)
        else:
            self._block_data.watch(chunk)

    def keep(self, chunks: Sequence[Chunk]) -> None:
        """Record columns that are being unloaded, and unload their entities."""
        self._entities.unload_columns({chunk.key for chunk in chunks})
        for chunk in chunks:
            self._record(chunk, chunk.data)
            self._block_data.forget(chunk.data)

    def record_changes(self, blocks: Blocks, thorough: bool) -> None:
        """Queue a snapshot of each loaded column that has changed. `thorough` packs all block data again."""
        changed = self._block_data.changed_cells()
        if thorough:
            changed |= {key: list(blocks.chunks[key].data) for key in blocks.with_data}
        for key in blocks.edited | changed.keys():
            self._record(blocks.chunks[key], changed.get(key, ()))
        blocks.edited.clear()

    def rewind(self, blocks: Blocks, log: UndoLog[ColumnKey, ColumnSnapshot] | None) -> None:
        """Store columns as they were when a log began. With None, all that are loaded count as changed."""
        for key, column in list(log.before.items()) if log else ():
            self._store(key, column)
        self._block_data.close()
        for chunk in blocks.chunks.values():
            chunk.recorded_data.clear()
            if chunk.data or log is None:
                blocks.touch(chunk)

    def close(self) -> None:
        self._block_data.close()

    def _record(self, chunk: Chunk, changed_cells: Iterable[Cell]) -> None:
        data_differs = self._block_data.record(chunk, changed_cells)
        if chunk.edited or data_differs:
            self._store(chunk.key, ColumnSnapshot(chunk))
        chunk.edited = False

    def _store(self, key: ColumnKey, column: ColumnSnapshot) -> None:
        # A column is first stored just as it was generated, which is as good as its not being stored.
        self.undo_logs.note(key, lambda: self._stored(key) or column)
        self.unsaved.put(key, column)

    def _stored(self, key: ColumnKey) -> ColumnSnapshot | None:
        if unsaved := self.unsaved.get(key):
            return unsaved
        blob = self._file.column(key)
        return None if blob is None else ColumnSnapshot.of_stored(key, blob)
