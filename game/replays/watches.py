"""Finding what code outside the simulation has changed. Each watch looks at one thing, before and after.

Commands and scripts are not run again in a replay, since they take real time and can read and write files.
Their effects are recorded instead, field by field, so that all else is still left to the systems.
"""

from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from typing import Any, Protocol

import esper

from components import Chunk, Intent, Player, Position, Viewer
from components.checked import observers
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
_AIMING_FIELDS = ("aim", "sighting", "guarding")
_read_steering = attrgetter(*STEERING_FIELDS)
_read_aiming = attrgetter(*_AIMING_FIELDS)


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
    """The intents of the entities that have a `controller` component.

    It is used several times in every tick, so it takes no fingerprints, and makes as few calls as it can.
    """

    def __init__(self, controller: type) -> None:
        self._controller = controller
        self._before: list[tuple[int, Intent, tuple[Any, ...], tuple[Any, ...]]] = []

    def reset(self) -> None:
        self._before = before = []
        for entity, (intent, _) in esper.get_components(Intent, self._controller):
            others = *_read_aiming(intent), (*intent.held,), (*intent.actions,)
            before.append((entity, intent, _read_steering(intent), others))

    def add_changes(self, changes: list[Change], encode: Encode) -> None:
        for entity, intent, steering, others in self._before:
            if (new := _read_steering(intent)) != steering:
                changes.append(change.Steered(entity, new))
            if (new := (*_read_aiming(intent), (*intent.held,), (*intent.actions,))) != others:
                compared = zip((*_AIMING_FIELDS, "held", "actions"), others, new, strict=True)
                names = [name for name, one, other in compared if one != other]
                fields = {name: encode(getattr(intent, name)) for name in names}
                changes.append(change.Assigned(entity, component_name(Intent), fields))


class EntityWatch:
    """Which components an entity has, and the fields of some `kinds` of them, or with none, of all."""

    def __init__(self, entity: int, kinds: tuple[type, ...] = ()) -> None:
        self._entity = entity
        self._kinds = kinds
        self.reset()

    def reset(self) -> None:
        self._components = simulated_components(self._entity)
        self._fingerprints: dict[type, bytes] = {}
        self._was_deleted = self._entity in marked_for_deletion()
        self.include(self._kinds)

    def include(self, kinds: tuple[type, ...]) -> None:
        """Watch the fields of some more kinds from now on, or with none, of all."""
        self._kinds = tuple({*self._kinds, *kinds}) if self._kinds and kinds else ()
        for kind, component in self._components.items():
            if kind not in self._fingerprints and (kind in kinds or not kinds):
                self._fingerprints[kind] = fingerprint(component)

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


class RulesObserver:
    """Calls `assigned` just after any rule is set, by a menu or by anything else, until it is closed."""

    def __init__(self, world: World, assigned: Callable[[], None]) -> None:
        self._world = world
        self._rules = world.rules
        self._assigned = assigned
        self._fingerprint = fingerprint(world.rules)
        observers.setdefault(id(self._rules), []).append(self._observe)

    def changes(self, encode: Encode) -> Iterator[Change]:
        """What the assignment has changed."""
        return _part_changes(self._world, "rules", self._fingerprint, encode)

    def close(self) -> None:
        others = [each for each in observers.pop(id(self._rules), ()) if each != self._observe]
        if others:
            observers[id(self._rules)] = others

    def _observe(self) -> None:
        observers.setdefault(id(self._rules), []).append(self._observe)  # An observer is called only once.
        self._assigned()
        self._fingerprint = fingerprint(self._rules)


class Options:
    """What else menus change directly: the mods' settings, and the player's name and view distance.

    They seldom change, so they are read once a tick and compared with what was last recorded.
    """

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._settings: dict[str, Any] = {}
        self._player: tuple[int, str, int] | None = None

    def add_changes(self, changes: list[Change], encode: Encode) -> None:
        if settings := self._simulation.registry.settings:
            values = {name: setting.value for name, setting in settings.items()}
            if values != self._settings:
                changes.append(change.SettingsChosen(values))
                self._settings = values
        for entity, (player, viewer, _) in esper.get_components(Player, Viewer, LocalControl):
            if (entity, player.name, viewer.distance) != self._player:
                self._player = entity, player.name, viewer.distance
                changes.append(change.Assigned(entity, component_name(Player), {"name": encode(player.name)}))
                changes.append(change.Assigned(entity, component_name(Viewer), {"distance": viewer.distance}))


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
