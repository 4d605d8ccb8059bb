"""Finding what code outside the simulation has changed. Each watch looks at one thing, before and after.

Commands and scripts are not run again in a replay, since they take real time and can read and write files.
Their effects are recorded instead, field by field, so that all else is still left to the systems.
"""

from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from typing import Any, Protocol

import esper

from components import Chunk, Intent, Position
from components.ecs import all_entities, marked_for_deletion
from components.voxels.grid import Cell
from game.engine.simulation import Simulation
from game.replays import changes as change
from game.replays.changes import STEERING_FIELDS, Change
from game.replays.fingerprints import changed_fields, fingerprint
from game.snapshots.layouts import is_outside
from game.snapshots.roots import is_built_in
from systems import World

Encode = Callable[[object], change.Encoded]
_OTHER_INTENT_FIELDS = ("aim", "sighting", "guarding", "held", "actions")
_read_steering = attrgetter(*STEERING_FIELDS)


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


class IntentWatch:
    """One `Intent`. It is watched on every tick, so it has this quick way of its own."""

    __slots__ = ("_entity", "_intent", "_others", "_steering")

    def __init__(self, entity: int, intent: Intent) -> None:
        self._entity = entity
        self._intent = intent
        self.reset()

    def reset(self) -> None:
        self._steering = _read_steering(self._intent)
        self._others = self._read_others()

    def changes(self, encode: Encode) -> Iterator[Change]:
        intent = self._intent
        if (steering := _read_steering(intent)) != self._steering:
            yield change.Steered(self._entity, list(steering))
        if (others := self._read_others()) != self._others:
            compared = zip(_OTHER_INTENT_FIELDS, self._others, others, strict=True)
            fields = {name: encode(getattr(intent, name)) for name, old, new in compared if old != new}
            yield change.Assigned(self._entity, component_name(Intent), fields)

    def _read_others(self) -> tuple[object, ...]:
        intent = self._intent
        return intent.aim, intent.sighting, intent.guarding, {*intent.held}, [*intent.actions]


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


class OptionsWatch:
    """The rules and the mods' settings, which menus change directly."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self.reset()

    def reset(self) -> None:
        self._rules = fingerprint(self._simulation.world.rules)
        self._settings = self._read_settings()

    def changes(self, encode: Encode) -> Iterator[Change]:
        world = self._simulation.world
        if fingerprint(world.rules) != self._rules:
            yield from _part_changes(world, "rules", self._rules, encode)
        if (settings := self._read_settings()) != self._settings:
            yield change.SettingsChosen(settings)

    def _read_settings(self) -> dict[str, Any]:
        settings = self._simulation.registry.settings
        return {name: setting.value for name, setting in settings.items()} if settings else {}


class WorldWatch:
    """The clock, the weather, the spawn point, the random generator and the mods' storage."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self.reset()

    def reset(self) -> None:
        world = self._simulation.world
        self._clock = fingerprint(world.clock)
        self._weather = fingerprint(world.weather)
        self._spawn_point = tuple(world.spawn_point)
        self._random = world.random.getstate()
        self._storage = {
            mod: {key: fingerprint(value) for key, value in storage.data.items()}
            for mod, storage in self._simulation.registry.storage.items()
        }

    def changes(self, encode: Encode) -> Iterator[Change]:
        world = self._simulation.world
        yield from _part_changes(world, "clock", self._clock, encode)
        yield from _part_changes(world, "weather", self._weather, encode)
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
