"""Taking a world's file back in time, along with the simulation, when a snapshot is restored.

A snapshot holds only what is loaded. For the rest, a bookmark notes what each column and each entity's row
was when it first changes. Rewinding queues those old values, and the next save writes them as any others.
"""

from typing import NamedTuple

from components.voxels.grid import ColumnKey
from game.saves.columns import ColumnSnapshot, SavedColumns
from game.saves.entities import EntityBookmark, SavedEntities
from game.saves.undo_logs import UndoLog
from game.world_file.records import Header
from systems import World


class Bookmark(NamedTuple):
    columns: UndoLog[ColumnKey, ColumnSnapshot]
    entities: EntityBookmark


class FileRewinder:
    """The `Rewindable` of a saved world."""

    def __init__(self, world: World, header: Header, columns: SavedColumns, entities: SavedEntities) -> None:
        self._world = world
        self._header = header
        self._columns = columns
        self._entities = entities

    def bookmark(self) -> Bookmark:
        return Bookmark(self._columns.undo_logs.begin(), self._entities.bookmark())

    def rewind(self, bookmark: Bookmark | None) -> None:
        self._columns.rewind(self._world.blocks, bookmark and bookmark.columns)
        self._entities.rewind(bookmark and bookmark.entities)
        if bookmark is None:  # The rest of the file stays, and so do the stable ids in it.
            self._world.last_id = max(self._world.last_id, self._header.last_id)
