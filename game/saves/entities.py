"""Loading entities when their column loads, and saving and deleting them when it unloads.

A column here is a column of terrain, a chunk, and a row is a record in the world's database. Each entity is
one `EntityRow`, under a stable id that, unlike its esper id, lasts from run to run.

Players and creatures nearly always change, so each save encodes them. Any other entity is encoded only if it
has gained or lost a component, or a `ChangeTracker` finds that one has changed.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from math import isfinite
from typing import NamedTuple

import esper
import msgspec

from components import Intent, Kind, Phrase, Player, Position, Timer
from components.change_tracker import ChangeTracker
from components.ecs import (
    components_by_type,
    create_keeping_queries,
    entities_with_all,
    marked_for_deletion,
    report_changes,
)
from components.entities.identity import Identity
from components.events.builtin import TimerSet
from components.voxels.grid import ColumnKey, column_at
from game.saves.entity_codec import EntityCodec, UnknownComponents
from game.saves.entity_rows import EntityRows, RowBatch
from game.saves.item_aliases import rename_items
from game.saves.problems import SaveProblems
from game.saves.undo_logs import UndoLog
from game.world_file.file import WorldFile
from game.world_file.packing import pack
from game.world_file.records import EntityRow
from systems import World


class EntityBookmark(NamedTuple):
    """What `SavedEntities` knew at one moment, and the rows that have changed since."""

    last_rows: dict[int, EntityRow]
    offline_players: dict[int, EntityRow]
    waiting_for_mod: dict[int, EntityRow]
    player_ids: frozenset[int]
    undo_log: UndoLog[int, EntityRow | None]


class SavedEntities:
    """Moves the entities that have saved components between the running world and its file."""

    world: World
    """`SavedWorld` sets this later, because this object must exist before the `World` can be created."""

    def __init__(self, file: WorldFile, problems: SaveProblems) -> None:
        self._problems = problems
        self._codec = EntityCodec(problems)
        self.rows = EntityRows(file)

        # These are by stable id.
        self.offline_players: dict[int, EntityRow] = {}
        """The players who are not in the world now."""
        self._player_ids: set[int] = set()
        """A player's row is never deleted, even if their entity is."""
        self._waiting_for_mod: dict[int, EntityRow] = {}
        """The entities that were not loaded because no mod defines their `Kind`."""
        self._loaded_ids: set[int] = set()

        # These are by esper id.
        self._last_rows: dict[int, EntityRow] = {}
        """Each loaded entity's row as it was last recorded."""
        self._restructured: set[int] = set()
        """The entities that have got, lost or replaced a saved component since they were recorded."""
        self._reporting_classes: set[type] = set()
        self._by_column = defaultdict[ColumnKey | None, set[int]](set)
        """The loaded entities by the column in their last row."""
        self._tracker = ChangeTracker[int]()

    def register_components(self, classes: Mapping[str, type]) -> None:
        """Add the mods' saved component classes, and load whatever was waiting for a missing mod."""
        self._codec.register(classes)
        for kind in self._codec.classes - self._reporting_classes:
            report_changes(kind, self._restructured.add)
            self._reporting_classes.add(kind)
        for entity, unknown in list(esper.get_component(UnknownComponents)):
            esper.remove_component(entity, UnknownComponents)
            for component in self._codec.decode(pack(unknown.packed)):
                esper.add_component(entity, component)
        waiting = self._waiting_for_mod.values()
        self._waiting_for_mod = {}
        self.load(row for row in waiting if row.column is None or row.column in self.world.blocks.chunks)

    def read_rows(self, key: ColumnKey | None) -> RowBatch:
        """The rows of a column, or with None, the rows that have no column. Safe on any thread."""
        return self.rows.read(key)

    def load(self, rows: Iterable[EntityRow]) -> None:
        """Create an entity from each row, except a row that is stale, damaged or waiting for a mod."""
        for row in rows:
            if row.id in self._loaded_ids:
                continue  # Stale: the entity has left the column since the row was written.
            self.rows.note_loaded(row)
            try:
                components = self._codec.decode(row.components)
            except (ValueError, msgspec.DecodeError):
                self._problems.quarantine(
                    Phrase("entity {id}", id=row.id), row.components, Phrase("the entity is left out")
                )
                self.rows.put(row.id, None)
                continue
            known_kinds = self.world.content.entity_kinds
            if any(isinstance(each, Kind) and each.name not in known_kinds for each in components):
                # A missing mod's creature stays in the file, where nothing can happen to it.
                self._waiting_for_mod[row.id] = row
            else:
                self._create_entity(row, components)

    def unload_columns(self, keys: Set[ColumnKey]) -> None:
        """Record and then delete the entities in columns that are being unloaded. Players stay."""
        candidates = self._possibly_changed().union(*(self._by_column.get(key, ()) for key in keys))
        for entity in sorted(candidates):
            components = components_by_type(entity)
            if _column_of(components) in keys and self._is_saved(components):
                self._unload(entity)

    def unload_player(self, player: int) -> None:
        """Record and then delete a player's entity. `load_player` brings it back."""
        row = self._unload(player)
        self.offline_players[row.id] = row

    def load_player(self, stable_id: int) -> int | None:
        """Load a player if they are offline, and return their entity. None if there is no such player."""
        if row := self.offline_players.pop(stable_id, None):
            self.load([row])
        return self.world.find(stable_id)

    def record_changes(self, thorough: bool) -> None:
        """Queue for the next save every loaded entity that has changed, and every one that was deleted.

        `thorough` encodes them all. It also catches what `set_unchecked` wrote, such as an item's age.
        """
        entities = self._possibly_changed()
        if thorough:
            entities.update(self._last_rows)
        for entity in sorted(entities):
            if self._is_saved(components_by_type(entity)):
                self._record(entity)
            elif (row := self._forget(entity)) and row.id not in self._player_ids:
                self.rows.put(row.id, None)
        self._restructured.clear()

    def queue_all(self) -> None:
        """Queue every row that is in memory for the next save."""
        for rows in (self._last_rows, self.offline_players, self._waiting_for_mod):
            for row in rows.values():
                self.rows.put(row.id, row)

    def bookmark(self) -> EntityBookmark:
        tables = self._last_rows.copy(), self.offline_players.copy(), self._waiting_for_mod.copy()
        undo_log = self.rows.begin_undo_log(row for table in tables for row in table.values())
        return EntityBookmark(*tables, frozenset(self._player_ids), undo_log)

    def rewind(self, bookmark: EntityBookmark | None) -> None:
        """Call this once the world's entities are replaced. With None, the old ones count as deleted."""
        replaced = set(self._restructured)
        for entity in list(self._last_rows):
            if (row := self._forget(entity)) and bookmark is None:
                self.rows.put(row.id, None)
        if bookmark:
            for stable_id, before in list(bookmark.undo_log.before.items()):
                self.rows.put(stable_id, before)
            self.offline_players = bookmark.offline_players.copy()
            self._waiting_for_mod = bookmark.waiting_for_mod.copy()
            self._player_ids = set(bookmark.player_ids)
            for entity, last_row in bookmark.last_rows.items():
                self._remember(entity, last_row)
        self._restructured.update(replaced, self._last_rows)

    def close(self) -> None:
        self._tracker.clear()

    def _possibly_changed(self) -> set[int]:
        """The entities that are new, deleted or changed, and those that are not watched."""
        return (
            self._restructured | marked_for_deletion() | self._tracker.changed() | entities_with_all(Intent)
        )

    def _is_saved(self, components: Mapping[type, object]) -> bool:
        """A `Position` alone, as a camera has, is not worth saving."""
        return any(kind is not Position and kind in self._codec.classes for kind in components)

    def _create_entity(self, row: EntityRow, components: list[object]) -> None:
        # A `Kind` supplies its default components, so that the ones that are never saved come back too.
        # They are added first, and the saved components then replace any of the same class.
        defaults: list[object] = []
        for component in components:
            if isinstance(component, Kind):
                defaults.extend(self.world.content.entity_kinds[component.name]())
            rename_items(component, self.world.content)
        entity = create_keeping_queries(Identity(row.id), *defaults, *components)
        self._remember(entity, row)
        if esper.has_component(entity, Timer):
            self.world.events.emit(TimerSet(entity))

    def _record(self, entity: int) -> None:
        """Encode an entity, and queue its row for the next save if it differs from its last one."""
        stable_id = self.world.identify(entity)
        components = components_by_type(entity)
        last_row = self._forget(entity)
        data = self._codec.encode(components.values(), last_row.components if last_row else None)
        row = EntityRow(stable_id, _column_of(components), data)
        if row != last_row:
            self.rows.put(stable_id, row)
        self._remember(entity, row)

    def _unload(self, entity: int) -> EntityRow:
        self._record(entity)
        row = self._last_rows[entity]
        self._forget(entity)
        esper.delete_entity(entity, immediate=True)
        self._restructured.discard(entity)
        return row

    def _remember(self, entity: int, row: EntityRow) -> None:
        """Note the row that a loaded entity now equals, and watch it for changes."""
        self._last_rows[entity] = row
        self._restructured.discard(entity)
        self._loaded_ids.add(row.id)
        self._by_column[row.column].add(entity)
        components = components_by_type(entity)
        if Player in components:
            self._player_ids.add(row.id)
        if Intent not in components:
            saved = [component for kind, component in components.items() if kind in self._codec.classes]
            self._tracker.watch(entity, saved)

    def _forget(self, entity: int) -> EntityRow | None:
        """Undo `_remember`, and return the entity's last row if it has one."""
        if (row := self._last_rows.pop(entity, None)) is None:
            return None
        self._loaded_ids.discard(row.id)
        self._by_column[row.column].remove(entity)
        if not self._by_column[row.column]:
            del self._by_column[row.column]
        self._tracker.forget(entity)
        return row


def _column_of(components: Mapping[type, object]) -> ColumnKey | None:
    """The column that an entity loads with. A player has none, and nor has an entity that is nowhere."""
    position = components.get(Position)
    if Player in components or not isinstance(position, Position):
        return None
    point = position.value
    return column_at(point) if isfinite(point.x + point.y + point.z) else None
