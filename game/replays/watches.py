"""Finding what code outside the simulation has changed. Each watch looks at one thing, before and after.

Commands and scripts are not run again in a replay, since they take real time and can read and write files.
Their effects are recorded instead, field by field, so that all else is still left to the systems.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, Protocol

import esper

from components import Chunk, Intent, Player, Position, Viewer
from components.ecs import all_entities, marked_for_deletion
from components.players.player import LocalControl
from components.voxels.grid import Cell
from game.engine.simulation import Simulation
from game.replays import changes as change
from game.replays.changes import STEERING_FIELDS, Change
from game.replays.fingerprints import changed_fields, fingerprint
from game.snapshots.layouts import is_outside
from game.snapshots.roots import is_built_in
from systems import World

Encode = Callable[[object], change.Encoded]
IntentRows = Sequence[tuple[int, tuple[Intent, Any]]]
"""Those of a query for `Intent` and the component that says who controls it."""
IntentState = tuple[tuple[Any, ...], tuple[Any, ...], tuple[Any, ...]]
_AIMING_FIELDS = ("aim", "sighting", "guarding")
_read_intent = attrgetter(*STEERING_FIELDS, *_AIMING_FIELDS)


class Watch(Protocol):
    def reset(self) -> None:
        """Note how things are now."""

    def changes(self, encode: Encode) -> Iterator[Change]:
        """What has changed since then."""


@cache
def component_name(kind: type) -> str:
    """A name that tells apart the components of one entity, however their mod was imported."""
    return kind.__qualname__ if is_built_in(kind) else f"mod:{kind.__qualname__}"


def simulated_components(entity: int) -> dict[type, Any]:
    """An entity's components, less those that only draw or send it. A column or a mere effect has none."""
    components = all_entities().get(entity)
    if not components or Chunk in components:
        return {}
    kept = {kind: each for kind, each in components.items() if not is_outside(kind)}
    is_only_seen = len(kept) < len(components) and kept.keys() <= {Position}
    return {} if is_only_seen else kept


def read_intents(rows: IntentRows) -> list[IntentState]:
    """Copies of some intents. They are compared several times in every tick, so they have no `Watch`."""
    return [(_read_intent(intent), (*intent.held,), (*intent.actions,)) for _, (intent, _) in rows]


def intent_changes(
    rows: IntentRows, before: Sequence[IntentState], after: Sequence[IntentState], encode: Encode
) -> Iterator[Change]:
    steering = len(STEERING_FIELDS)
    for (entity, (intent, _)), old, new in zip(rows, before, after, strict=True):
        if old[0][:steering] != new[0][:steering]:
            yield change.Steered(entity, list(new[0][:steering]))
        old_others, new_others = old[0][steering:] + old[1:], new[0][steering:] + new[1:]
        if old_others != new_others:
            compared = zip((*_AIMING_FIELDS, "held", "actions"), old_others, new_others, strict=True)
            fields = {name: encode(getattr(intent, name)) for name, one, other in compared if one != other}
            yield change.Assigned(entity, component_name(Intent), fields)


class EntityWatch:
    """Which components an entity has, and the fields of some `kinds` of them, or with none, of all."""

    def __init__(self, entity: int, kinds: tuple[type, ...] = ()) -> None:
        self._entity = entity
        self._kinds = kinds
        self.reset()

    def reset(self) -> None:
        self._components = components = simulated_components(self._entity)
        kinds = [kind for kind in self._kinds if kind in components] if self._kinds else components
        self._fingerprints = {kind: fingerprint(components[kind]) for kind in kinds}
        self._was_deleted = self._entity in marked_for_deletion()

    def changes(self, encode: Encode) -> Iterator[Change]:
        entity, before = self._entity, self._components
        if entity not in all_entities():
            if before:
                yield change.Deleted(entity, immediate=True)
            return
        now = simulated_components(entity)
        for kind in before:
            if kind not in now:
                yield change.Removed(entity, component_name(kind))
        for kind, component in now.items():
            if component is not before.get(kind):
                yield change.Added(entity, encode(component))
            elif (old := self._fingerprints.get(kind)) and (new := fingerprint(component)) != old:
                if names := changed_fields(old, new):
                    fields = {name: encode(getattr(component, name)) for name in names}
                    yield change.Assigned(entity, component_name(kind), fields)
                else:
                    yield change.Added(entity, encode(component))
        if not self._was_deleted and entity in marked_for_deletion():
            yield change.Deleted(entity, immediate=False)


class DeletionWatch:
    """Which entities there are. It is far quicker than a watch on each."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._entities = set(all_entities())

    def changes(self, encode: Encode) -> Iterator[Change]:
        for entity in sorted(self._entities - all_entities().keys()):
            yield change.Deleted(entity, immediate=True)


class DataWatch:
    """The data of one block."""

    def __init__(self, world: World, cell: Cell) -> None:
        self._chunks = world.blocks.chunks
        self._cell = cell
        self._key = cell[0] >> 4, cell[2] >> 4
        self.reset()

    def reset(self) -> None:
        self._fingerprint = fingerprint(self._data())

    def changes(self, encode: Encode) -> Iterator[Change]:
        data = self._data()
        if self._key in self._chunks and fingerprint(data) != self._fingerprint:
            yield change.DataChanged(self._cell, data and encode(data))

    def _data(self) -> object:
        chunk = self._chunks.get(self._key)
        return chunk.data.get(self._cell) if chunk else None


class Options:
    """What menus change directly: the rules, the mods' settings, and the player's name and view distance.

    They seldom change, so they are read once a tick and compared with what was last recorded.
    """

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._rules = b""
        self._settings: dict[str, Any] = {}
        self._players: list[tuple[int, str, int]] = []

    def changes(self, encode: Encode) -> list[Change]:
        world, found = self._simulation.world, list[Change]()
        if (rules := fingerprint(world.rules)) != self._rules:
            found += _part_changes(world, "rules", self._rules, encode)
            self._rules = rules
        if settings := self._simulation.registry.settings:
            values = {name: setting.value for name, setting in settings.items()}
            if values != self._settings:
                found.append(change.SettingsChosen(values))
                self._settings = values
        rows = esper.get_components(Player, Viewer, LocalControl)
        players = [(entity, player.name, viewer.distance) for entity, (player, viewer, _) in rows]
        if players != self._players:
            for entity, name, distance in players:
                found.append(change.Assigned(entity, component_name(Player), {"name": encode(name)}))
                found.append(change.Assigned(entity, component_name(Viewer), {"distance": distance}))
            self._players = players
        return found


class WorldWatch:
    """The rules, the clock, the weather, the spawn point, the random generator and the mods' storage."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self.reset()

    def reset(self) -> None:
        world = self._simulation.world
        self._parts = {part: fingerprint(getattr(world, part)) for part in ("rules", "clock", "weather")}
        self._spawn_point = tuple(world.spawn_point)
        self._random = world.random.getstate()
        self._storage = {
            mod: {key: fingerprint(value) for key, value in storage.data.items()}
            for mod, storage in self._simulation.registry.storage.items()
        }

    def changes(self, encode: Encode) -> Iterator[Change]:
        world = self._simulation.world
        for part, old in self._parts.items():
            yield from _part_changes(world, part, old, encode)
        if tuple(world.spawn_point) != self._spawn_point:
            yield change.SpawnMoved(tuple(world.spawn_point))
        if (random := world.random.getstate()) != self._random:
            yield change.RandomDrawn(random)
        for mod, storage in self._simulation.registry.storage.items():
            before = self._storage.get(mod, {})
            entries = {
                key: each for key, each in storage.data.items() if fingerprint(each) != before.get(key)
            }
            removed = [key for key in before if key not in storage.data]
            if entries or removed:
                yield change.Stored(mod, encode(entries), encode(removed))


def everything(simulation: Simulation) -> dict[object, Watch]:
    """Watches on the whole of a simulation's state, by what each watches. Its world must be active."""
    world = simulation.world
    watches: dict[object, Watch] = {WorldWatch: WorldWatch(simulation)}
    columns = {entity for entity, _ in esper.get_component(Chunk)}
    watches |= {entity: EntityWatch(entity) for entity in sorted(all_entities().keys() - columns)}
    for key in sorted(world.blocks.with_data):
        watches |= {cell: DataWatch(world, cell) for cell in world.blocks.chunks[key].data}
    return watches


def _part_changes(world: World, part: Any, old: bytes, encode: Encode) -> Iterator[Change]:
    value = getattr(world, part)
    # Where a frame falls between two ticks is no part of the simulation.
    names = [name for name in changed_fields(old, fingerprint(value)) or () if name != "fraction"]
    if names:
        yield change.WorldAssigned(part, {name: encode(getattr(value, name)) for name in names})
