"""The columns of a world that has a file."""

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
from game.saves.problems import Problems
from game.world_file.column_codec import MAX_BYTES, decode_column, encode_column
from game.world_file.errors import WorldError
from game.world_file.file import WorldFile
from game.world_file.packing import UNPACKABLE, pack, unpack


class ColumnRecord:
    """A column at one moment. Taking it copies no cells; compressing it is left to another thread."""

    def __init__(self, sections: Sequence[Section], data: bytes, due: list[int]) -> None:
        self._sections, self._data, self._due = sections, data, due
        self._encoded: tuple[bytes, list[str]] | None = None
        self._turn = Lock()

    def encoded(self, content: Content) -> tuple[bytes, list[str]]:
        """Its bytes and block names. The cells are then let go, in case saves keep failing."""
        with self._turn:
            self._encoded = self._encoded or encode_column(self._sections, self._data, self._due, content)
            self._sections = ()
            return self._encoded


class SavedColumns:
    """A `ColumnSource` that looks among the unsaved columns, then in the file, and only then generates."""

    def __init__(
        self,
        file: WorldFile,
        content: Content,
        entities: SavedEntities,
        problems: Problems,
    ) -> None:
        self.unsaved = PendingWrites[ColumnKey, ColumnRecord]()
        self.unreadable: set[ColumnKey] = set()
        """Columns whose bytes could not even be fetched. They are never written over."""
        self.generate: Callable[[ColumnKey], NDArray[np.uint16] | None] = lambda key: None
        """Gives None while the world has no generator that works."""
        self._file, self._content = file, content
        self._entities, self._problems = entities, problems

    def load(self, key: ColumnKey) -> Chunk | None:
        place = f"column at x = {key[0] * SIZE}, z = {key[1] * SIZE}"
        record = self.unsaved.get(key)
        blob, dormant = record.encoded(self._content)[0] if record else None, []
        try:
            blob, dormant = blob or self._file.column(key), self._entities.rows(key)
        except WorldError as error:
            self.unreadable.add(key)
            self._problems.report(
                f"{error} The {place} is left as it is, and changes there will not be saved."
            )
        try:
            chunk = None if blob is None else decode_column(key, blob, self._content)
        except ValueError:
            chunk = None
            self._problems.set_aside(place, blob or b"", "the land there has been generated again")
        if chunk is None and (ids := self.generate(key)) is not None:
            chunk = Chunk(key, Sections.of(ids, AIR), edited=True)
        if chunk:
            chunk.dormant = dormant
            for data in chunk.data.values():
                rename_items(data.inventory, self._content)
        return chunk

    def arrived(self, chunk: Chunk) -> None:
        self._entities.wake(chunk.dormant)
        chunk.dormant = []
        self.record(chunk)  # Left to the save, hundreds of new ones would fall on one tick.

    def keep(self, chunks: Sequence[Chunk]) -> None:
        self._entities.put_away({chunk.key for chunk in chunks})
        for chunk in chunks:
            self.record(chunk)

    def record(self, chunk: Chunk) -> None:
        """Note a column for the next save, if it has changed."""
        # A mod may hold on to a block's data and change it at any time, with no edit to show for it.
        if chunk.edited or chunk.data:
            data = self._block_data(chunk)
            if chunk.edited or data != chunk.recorded_data:
                self.unsaved.put(
                    chunk.key,
                    ColumnRecord(chunk.blocks.snapshot()[: chunk.blocks.top()], data, sorted(chunk.due)),
                )
            chunk.edited, chunk.recorded_data = False, data

    def _block_data(self, chunk: Chunk) -> bytes:
        """Whichever part of a block's data cannot be saved keeps the value that it last had."""
        entries, room = [], MAX_BYTES // 2
        for cell, data in sorted(chunk.data.items()):
            parts = {"values": data.values, "inventory": data.inventory}
            for name, part in parts.items():
                try:
                    room -= len(packed := pack({name: part}))
                    unpack(packed, BlockData)
                    if room < 0:
                        room += len(packed)
                        raise ValueError(f"a column may hold {MAX_BYTES >> 21} MB of block data")
                except UNPACKABLE as error:
                    self._problems.report(f"The block at {cell} keeps its last saved {name}: {error}.")
                    earlier = dict(unpack(chunk.recorded_data or pack([]), list[tuple[Cell, BlockData]]))
                    parts[name] = getattr(earlier.get(cell, BlockData()), name)
            entries.append((cell, parts))
        return pack(entries)
