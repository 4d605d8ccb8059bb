"""The newest row of each saved entity, wherever it is: waiting for the next save, or in the file."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from components.voxels.grid import ColumnKey
from game.saves.pending_writes import PendingWrites
from game.saves.undo_logs import UndoLog, UndoLogs
from game.world_file.file import WorldFile
from game.world_file.records import EntityRow


@dataclass(slots=True)
class _Log:
    """The rows that were recorded between two saves. A log is freed once no `RowBatch` leads to it."""

    rows: dict[int, EntityRow | None] = field(default_factory=dict)
    next: "_Log | None" = None


class RowBatch:
    """The rows of one column, read on a worker thread some time before they are used.

    Meanwhile a pig may have walked from this column to another and been unloaded there. Its row here would
    then make a second pig. So a batch catches up with whatever was recorded after it was read.
    """

    def __init__(self, key: ColumnKey | None, rows: dict[int, EntityRow | None], log: _Log) -> None:
        self._key = key
        self._rows = rows
        self._log = log

    def newest(self) -> list[EntityRow]:
        """The rows that are still in the column, by stable id."""
        log: _Log | None = self._log
        while log:
            for stable_id in self._rows.keys() & log.rows.keys():
                self._rows[stable_id] = log.rows[stable_id]
            log = log.next
        return sorted(row for row in self._rows.values() if row and row.column == self._key)


class EntityRows:
    """Rows by stable id. None stands for the row of an entity that has been deleted."""

    def __init__(self, file: WorldFile) -> None:
        self._file = file
        self.unsaved = PendingWrites[int, EntityRow | None]()
        self._log = _Log()
        self._undo_logs = UndoLogs[int, EntityRow | None]()
        self._known: dict[int, EntityRow | None] = {}
        """While there are undo logs: the row of each entity that has been in memory. No other changes."""

    def begin_undo_log(self, in_memory: Iterable[EntityRow]) -> UndoLog[int, EntityRow | None]:
        self._known.update((row.id, row) for row in in_memory)
        return self._undo_logs.begin()

    def note_loaded(self, row: EntityRow) -> None:
        if self._undo_logs:
            self._known[row.id] = row

    def put(self, stable_id: int, row: EntityRow | None) -> None:
        if self._undo_logs:
            self._undo_logs.note(stable_id, lambda: self._known.get(stable_id))
            self._known[stable_id] = row
        else:
            self._known.clear()
        self.unsaved.put(stable_id, row)
        self._log.rows[stable_id] = row

    def read(self, key: ColumnKey | None) -> RowBatch:
        """The rows of a column, or with None, the rows that have no column. Safe on any thread."""
        log = self._log
        # A save on another thread moves rows from `unsaved` to the file. Reading `unsaved` first means that
        # a row which moves between the two reads is seen twice, rather than not at all.
        unsaved = self.unsaved.copy()
        rows = {row.id: row for row in self._file.entities(key)} | unsaved
        return RowBatch(key, {row.id: row for row in rows.values() if row and row.column == key}, log)

    def begin_save(self) -> dict[int, EntityRow | None]:
        """The rows for a save to write."""
        self._log.next = _Log()
        self._log = self._log.next
        return self.unsaved.copy()
