"""Loading entities when their column loads, and saving and deleting them when it unloads.

A column here is a column of terrain, a chunk, and a row is a record in the world's database. Each entity is
one `EntityRow`, under a stable id that, unlike its esper id, lasts from run to run.
Nothing marks an entity as changed. Each save encodes every loaded entity and compares it with its last row.
"""

from collections.abc import Iterable, Mapping, Set
from math import isfinite

import esper
import msgspec

from components import Kind, Player, Position
from components.ecs import components_by_type, entities_with_any
from components.entities.identity import Identity
from components.voxels.grid import ColumnKey, column_at
from game.saves.entity_codec import EntityCodec, UnknownComponents
from game.saves.item_aliases import rename_items
from game.saves.pending_writes import PendingWrites
from game.saves.problems import SaveProblems
from game.world_file.file import WorldFile
from game.world_file.packing import pack
from game.world_file.records import EntityRow
from systems import World


class SavedEntities:
    """Moves the entities that have saved components between the running world and its file."""

    world: World
    """`SavedWorld` sets this later, because this object must exist before the `World` can be created."""

    def __init__(self, file: WorldFile, problems: SaveProblems) -> None:
        self._file = file
        self._problems = problems
        self._codec = EntityCodec(problems)
        # Everything below is keyed by stable id.
        self.unsaved = PendingWrites[int, EntityRow | None]()
        """The rows for the next save to write. None deletes a row."""
        self.offline_players: dict[int, EntityRow] = {}
        """The players who are not in the world now."""
        self._player_ids: set[int] = set()
        """A player's row is never deleted, even if their entity is."""
        self._waiting_for_mod: dict[int, EntityRow] = {}
        """The entities that were not loaded because no mod defines their `Kind`."""
        self._last_rows: dict[int, EntityRow] = {}
        """Each loaded entity's row as it was last recorded."""
        self._unloaded_in: dict[int, ColumnKey | None] = {}
        """Where each entity that has been loaded was last unloaded, or None if it is loaded or deleted.

        This stops an entity from loading twice. If a pig walks from column A to B and is unloaded there,
        the file says A until the next save. Only a row that agrees with this dict is loaded."""

    def register_components(self, classes: Mapping[str, type]) -> None:
        """Add the mods' saved component classes, and load whatever was waiting for a missing mod."""
        self._codec.register(classes)
        for entity, unknown in list(esper.get_component(UnknownComponents)):
            esper.remove_component(entity, UnknownComponents)
            for component in self._codec.decode(pack(unknown.packed)):
                esper.add_component(entity, component)
        waiting = self._waiting_for_mod.values()
        self._waiting_for_mod = {}
        self.load(row for row in waiting if row.column is None or row.column in self.world.blocks.chunks)

    def read_rows(self, key: ColumnKey | None) -> list[EntityRow]:
        """The newest rows of a column, or with None, the rows that have no column. Safe on any thread."""
        # A save on another thread moves rows from `unsaved` to the file. Reading `unsaved` first means that
        # a row which moves between the two reads is seen twice, rather than not at all.
        unsaved = self.unsaved.copy()
        rows = {row.id: row for row in self._file.entities(key)} | unsaved
        return sorted(row for row in rows.values() if row and row.column == key)

    def load(self, rows: Iterable[EntityRow]) -> None:
        """Create an entity from each row, except a row that is stale, damaged or waiting for a mod."""
        for row in rows:
            if row.id in self._unloaded_in and self._unloaded_in[row.id] != row.column:
                continue  # Stale: the entity has moved or been deleted since the row was written.
            try:
                components = self._codec.decode(row.components)
            except msgspec.DecodeError:
                self._problems.quarantine(f"entity {row.id}", row.components, "the entity is left out")
                self.unsaved.put(row.id, None)
                continue
            known_kinds = self.world.content.entity_kinds
            if any(isinstance(each, Kind) and each.name not in known_kinds for each in components):
                # A missing mod's creature stays in the file, where nothing can happen to it.
                self._waiting_for_mod[row.id] = row
            else:
                self._create_entity(row, components)

    def unload_columns(self, keys: Set[ColumnKey]) -> None:
        """Record and then delete the entities in columns that are being unloaded. Players stay."""
        inside = {entity for entity, position in esper.get_component(Position) if _column(position) in keys}
        if not inside:
            return
        for entity in self._entities_to_save():
            if entity in inside and not esper.has_component(entity, Player):
                row = self._encode(entity)
                self._record(row)
                del self._last_rows[row.id]
                self._unloaded_in[row.id] = row.column
                esper.delete_entity(entity, immediate=True)

    def unload_player(self, player: int) -> None:
        """Record and then delete a player's entity. `load_player` brings it back."""
        row = self._encode(player)
        self._record(row)
        self.offline_players[row.id] = row
        esper.delete_entity(player, immediate=True)

    def load_player(self, stable_id: int) -> int | None:
        """Load a player if they are offline, and return their entity. None if there is no such player."""
        if row := self.offline_players.pop(stable_id, None):
            self.load([row])
        return self.world.find(stable_id)

    def record_all(self) -> None:
        """Queue for the next save every loaded entity that has changed, and every one that was deleted."""
        rows = [self._encode(entity) for entity in self._entities_to_save()]
        deleted_ids = self._last_rows.keys() - {row.id for row in rows} - self._player_ids
        for stable_id in deleted_ids:
            self.unsaved.put(stable_id, None)
            del self._last_rows[stable_id]
        for row in rows:
            self._record(row)

    def _create_entity(self, row: EntityRow, components: list[object]) -> None:
        # A `Kind` supplies its default components, so that the ones that are never saved come back too.
        # They are added first, and the saved components then replace any of the same class.
        defaults: list[object] = []
        for component in components:
            if isinstance(component, Kind):
                defaults.extend(self.world.content.entity_kinds[component.name]())
            elif isinstance(component, Player):
                self._player_ids.add(row.id)
            rename_items(component, self.world.content)
        esper.create_entity(Identity(row.id), *defaults, *components)
        self._last_rows[row.id] = row
        self._unloaded_in[row.id] = None

    def _entities_to_save(self) -> list[int]:
        """Every entity with a saved component. A `Position` alone, as a camera has, is not worth saving."""
        kinds = self._codec.classes - {Position}
        return sorted(entities_with_any(kinds))

    def _encode(self, entity: int) -> EntityRow:
        """An entity's row as it is now. A player belongs to no column, and so never unloads with one."""
        stable_id = self.world.identify(entity)
        components = components_by_type(entity)
        last_row = self._last_rows.get(stable_id)
        data = self._codec.encode(components.values(), last_row.components if last_row else None)
        column = None
        if Player in components:
            self._player_ids.add(stable_id)
        elif Position in components:
            column = _column(components[Position])
        return EntityRow(stable_id, column, data)

    def _record(self, row: EntityRow) -> None:
        """Queue a loaded entity's row for the next save, if it differs from its last one."""
        if self._last_rows.get(row.id) != row:
            self.unsaved.put(row.id, row)
        self._last_rows[row.id] = row
        self._unloaded_in[row.id] = None


def _column(position: Position) -> ColumnKey | None:
    """The column that a position is in, or None if any coordinate is infinite or NaN."""
    point = position.value
    return column_at(point) if isfinite(point.x + point.y + point.z) else None
