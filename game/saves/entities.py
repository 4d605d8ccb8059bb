"""Waking saved entities as their columns load, and putting them away again."""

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
from game.saves.problems import Problems
from game.world_file.file import WorldFile
from game.world_file.packing import pack
from game.world_file.records import EntityRow
from systems import World


class SavedEntities:
    """Keeps the entities that have saved components, each with its column if it has one."""

    world: World

    def __init__(self, file: WorldFile, problems: Problems) -> None:
        self.unsaved = PendingWrites[int, EntityRow | None]()
        self._file, self._problems = file, problems
        self._codec = EntityCodec(problems)
        self._players: set[int] = set()
        """A player's row outlives their entity, whatever deleted it."""
        self.absent: dict[int, EntityRow] = {}
        """The players who are not in the world now."""
        self._kindless: dict[int, EntityRow] = {}
        self._awake: dict[int, EntityRow] = {}
        """Each living entity's row as it was last recorded."""
        self._homes: dict[int, ColumnKey | None] = {}
        """Where each entity that has been awake now sleeps, or None if it is awake or gone.
        A row that a worker read from any other column is out of date."""

    def learn(self, kinds: Mapping[str, type]) -> None:
        """Take on the mods' saved components, and bring back whatever was waiting for a mod."""
        self._codec.learn(kinds)
        for entity, unknown in list(esper.get_component(UnknownComponents)):
            esper.remove_component(entity, UnknownComponents)
            for component in self._codec.decode(pack(unknown.packed)):
                esper.add_component(entity, component)
        waiting, self._kindless = self._kindless.values(), {}
        self.wake(row for row in waiting if row.column is None or row.column in self.world.blocks.chunks)

    def rows(self, key: ColumnKey | None) -> list[EntityRow]:
        """The entities of a column, or with None of no column. Safe on any thread."""
        newer = self.unsaved.copy()
        rows = {row.id: row for row in self._file.entities(key)} | newer
        return sorted(row for row in rows.values() if row and row.column == key)

    def wake(self, rows: Iterable[EntityRow]) -> None:
        for row in rows:
            if row.id in self._homes and self._homes[row.id] != row.column:
                continue
            try:
                components = self._codec.decode(row.components)
            except msgspec.DecodeError:
                self._problems.set_aside(f"entity {row.id}", row.components, "the entity is left out")
                self.unsaved.put(row.id, None)
                continue
            # A missing mod's creature stays in the file, where nothing can happen to it.
            if not any(
                isinstance(c, Kind) and c.name not in self.world.content.entity_kinds for c in components
            ):
                self._bring_to_life(row, components)
            else:
                self._kindless[row.id] = row

    def put_away(self, keys: Set[ColumnKey]) -> None:
        """Record and delete the entities of columns that are being unloaded."""
        there = {entity for entity, at in esper.get_component(Position) if _column(at) in keys}
        for entity in filter(there.__contains__, self._living()) if there else ():
            if not esper.has_component(entity, Player):
                row = self._row(entity)
                self._record(row)
                del self._awake[row.id]
                self._homes[row.id] = row.column
                esper.delete_entity(entity, immediate=True)

    def send_away(self, player: int) -> None:
        """Record and delete a player, until `bring_back`."""
        row = self._row(player)
        self._record(row)
        self.absent[row.id] = row
        esper.delete_entity(player, immediate=True)

    def bring_back(self, stable_id: int) -> int | None:
        if row := self.absent.pop(stable_id, None):
            self.wake([row])
        return self.world.find(stable_id)

    def record_all(self) -> None:
        """Note how every living entity differs from its last record, and which are gone."""
        rows = [self._row(entity) for entity in self._living()]
        for gone in self._awake.keys() - {row.id for row in rows} - self._players:
            self.unsaved.put(gone, None)
            del self._awake[gone]
        for row in rows:
            self._record(row)

    def _bring_to_life(self, row: EntityRow, components: list[object]) -> None:
        # An entity kind's own components come first, so that those which are not saved come back too.
        kinds = self.world.content.entity_kinds
        fresh = [part for c in components if isinstance(c, Kind) for part in kinds[c.name]()]
        for component in components:
            rename_items(component, self.world.content)
        if any(isinstance(component, Player) for component in components):
            self._players.add(row.id)
        esper.create_entity(Identity(row.id), *fresh, *components)
        self._awake[row.id], self._homes[row.id] = row, None

    def _living(self) -> list[int]:
        """The entities to save. A position alone, as a camera or a marker has, is not worth it."""
        kinds = self._codec.classes - {Position}
        return sorted(entities_with_any(kinds))

    def _row(self, entity: int) -> EntityRow:
        stable_id, parts = self.world.identify(entity), components_by_type(entity)
        earlier = self._awake.get(stable_id)
        data = self._codec.encode(parts.values(), earlier.components if earlier else None)
        if Player in parts:
            self._players.add(stable_id)
        home = _column(parts[Position]) if Position in parts and Player not in parts else None
        return EntityRow(stable_id, home, data)

    def _record(self, row: EntityRow) -> None:
        if self._awake.get(row.id) != row:
            self.unsaved.put(row.id, row)
        self._awake[row.id], self._homes[row.id] = row, None


def _column(position: Position) -> ColumnKey | None:
    at = position.value
    return column_at(at) if isfinite(at.x + at.y + at.z) else None
