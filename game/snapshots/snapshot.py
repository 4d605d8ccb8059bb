"""Taking a snapshot of a simulation, and putting the simulation back as it was. Do both between ticks."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

import esper

from components import Chunk, ColumnLoaded, ColumnUnloaded, Content, GameError, Position
from components.ecs import (
    all_entities,
    marked_for_deletion,
    next_entity_id,
    replace_all_entities,
    set_next_entity_id,
)
from components.events.builtin import ColumnEdited, ColumnLit
from components.voxels.grid import HEIGHT, SIZE, ColumnKey
from game.engine.simulation import Simulation
from game.snapshots.columns import looks_the_same
from game.snapshots.layouts import is_outside
from game.snapshots.mementos import Mementos
from game.snapshots.roots import BLOCKS, UNLOADED, WORLD, Roots, roots_of, ticking_systems
from systems import World

Entities = dict[int, dict[type, Any]]
"""Each entity's components by type, the oldest entity first."""


@dataclass(slots=True, frozen=True, eq=False, repr=False)
class Snapshot:
    """The whole state of a simulation at one moment. It never changes, so it can be restored many times."""

    roots: Roots
    mementos: Mementos
    entities: Entities
    deleted: frozenset[int]
    """The entities that are deleted, but keep their components until the next system has run."""
    next_entity: int
    settings: dict[str, Any]
    switched_off: frozenset[str]
    """The names of the systems that are switched off."""
    content: Content
    bookmark: object = None
    """For a world that has a file: what lets the file's contents be put back too."""
    attachment: object = None
    """Whatever its taker wants back when it is restored, such as a Sandbox's events. It is not state."""

    @property
    def tick(self) -> int:
        """The world's `clock.ticks` when it was taken."""
        clock = self.mementos.fields_of(self.roots.state[WORLD])["clock"]
        return int(self.mementos.fields_of(clock)["ticks"])

    @property
    def columns(self) -> dict[ColumnKey, Chunk]:
        """The loaded columns. `mementos` has what each held."""
        chunks = self.mementos.fields_of(self.roots.state[BLOCKS])["chunks"]
        columns: dict[ColumnKey, Chunk] = self.mementos.fields_of(chunks)
        return columns

    @property
    def unloaded_columns(self) -> dict[ColumnKey, Chunk]:
        """In a world with no file, the edited columns that have been unloaded. Some may be loaded again."""
        source = self.roots.state.get(UNLOADED)
        if source is None or not self.mementos.has(source):
            return {}
        columns: dict[ColumnKey, Chunk] = self.mementos.fields_of(self.mementos.fields_of(source)["edited"])
        return columns

    def is_of(self, simulation: Simulation) -> bool:
        """Whether it was made for a simulation, with the mods that that has now."""
        world = simulation.world
        return self.roots.state[WORLD] is world and self.roots.fixed["handlers"] is world.handlers


def take(simulation: Simulation, *, with_file: bool = True) -> Snapshot:
    """Copy the state. This changes nothing. Raises `SnapshotError` for a field that cannot be copied.

    Without `with_file`, restoring it leaves the land that is not loaded as it is in the world's file.
    """
    roots = roots_of(simulation)
    with simulation.active():
        entities = _entities()
        deleted = frozenset(marked_for_deletion() & entities.keys())
        next_entity = next_entity_id()
        bookmark = simulation.file.bookmark() if simulation.file and with_file else None
    mementos = Mementos()
    components = chain.from_iterable(map(dict.values, entities.values()))
    fixed = set(map(id, roots.fixed.values())).difference(map(id, roots.state.values()))
    mementos.remember(chain(roots.state.values(), components), but_not=fixed)
    return Snapshot(
        roots,
        mementos,
        entities,
        deleted,
        next_entity,
        {name: setting.value for name, setting in simulation.registry.settings.items()},
        frozenset(place.__name__ for place in simulation.schedule.switched_off),
        simulation.world.content,
        bookmark,
    )


def put_back(simulation: Simulation, snapshot: Snapshot) -> None:
    """Restore a snapshot that `is_of` the simulation."""
    world = simulation.world
    with simulation.active():
        _announce_columns(world, snapshot)
        snapshot.mementos.put_back()
        replace_all_entities(_with_transient_components(snapshot.entities))
        set_next_entity_id(snapshot.next_entity)
        for entity in snapshot.deleted:
            esper.delete_entity(entity)
        world.blocks.forget()
        for name, setting in simulation.registry.settings.items():
            if setting.value != (chosen := snapshot.settings.get(name, setting.default)):
                with suppress(GameError):  # Another version of the mod may refuse it.
                    setting.value = chosen
        if simulation.file:
            simulation.file.rewind(snapshot.bookmark)
        _resume_systems(simulation, snapshot)


def _entities() -> Entities:
    """The current world's entities, less their transient components."""
    entities = all_entities()
    outside = set(filter(is_outside, set().union(*entities.values())))
    kept = {}
    for entity in sorted(entities):
        components = entities[entity]
        if outside.isdisjoint(components):
            kept[entity] = components.copy()
            continue
        rest = {kind: component for kind, component in components.items() if kind not in outside}
        if rest.keys() - {Position}:  # Otherwise it is only something to look at, or to look from.
            kept[entity] = rest
    return kept


def _with_transient_components(entities: Entities) -> Entities:
    """A copy of some entities, each with the transient components that it has now, such as its camera."""
    restored = {entity: components.copy() for entity, components in entities.items()}
    current = all_entities()
    outside = set(filter(is_outside, set().union(*current.values())))
    for entity, components in current.items() if outside else ():
        # In another timeline, the same id may have gone to another kind of entity.
        if entity in restored and next(iter(components), None) in restored[entity]:
            restored[entity].update((kind, components[kind]) for kind in outside.intersection(components))
    return restored


def _announce_columns(world: World, snapshot: Snapshot) -> None:
    """Tell whatever draws or sends the terrain which columns are about to change.

    The simulation's own systems never read these events, because their queues are then restored.
    """
    loaded, wanted = world.blocks.chunks, snapshot.columns
    for key in sorted(loaded.keys() - wanted.keys()):
        world.events.emit(ColumnUnloaded(key))
    for key, chunk in wanted.items():
        state = snapshot.mementos.fields_of(chunk)
        if key not in loaded:
            world.events.emit(ColumnLoaded(key))
        elif looks_the_same(loaded[key], state):
            continue
        else:
            x, z = key[0] * SIZE, key[1] * SIZE
            world.events.emit(ColumnEdited(key, (x, 0, z), (x + SIZE - 1, HEIGHT - 1, z + SIZE - 1)))
        if state.light:
            world.events.emit(ColumnLit(key, by_edit=False))


def _resume_systems(simulation: Simulation, snapshot: Snapshot) -> None:
    """A system that the snapshot knows nothing of starts afresh, from the world as it now is."""
    schedule = simulation.schedule
    for place in schedule.systems:
        if (place in schedule.switched_off) != (place.__name__ in snapshot.switched_off):
            schedule.switch(place, on=place in schedule.switched_off)
    unknown = [each for each in ticking_systems(simulation).values() if not snapshot.mementos.has(each)]
    if unknown:
        simulation.restart(unknown)
    schedule.wake_all()
    for system in (*schedule.systems.values(), *simulation.unscheduled.values()):
        system.after_restore()
