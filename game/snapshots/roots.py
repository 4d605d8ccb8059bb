"""The objects of a simulation that last as long as it does. Each has a name that is the same in any process.

All other state is found by following references from these, and from the entities' components.
"""

from dataclasses import dataclass

from components.voxels.blocks import ColumnSource
from game.engine.columns import UnsavedColumns
from game.engine.simulation import Simulation
from game.snapshots.layouts import Form, is_in, is_outside, layout_of
from systems import Phase, System

WORLD, BLOCKS, UNLOADED, UNHANDLED_EVENTS = "world", "blocks", "unloaded columns", "unhandled events"
STORAGE, SERVICE, SYSTEM = "storage of ", "service ", "system "
"""The beginnings of names."""


@dataclass(slots=True)
class Roots:
    state: dict[str, object]
    """Those whose contents are part of the state."""
    fixed: dict[str, object]
    """Those that the state only refers to, such as the content and the workers."""


def roots_of(simulation: Simulation) -> Roots:
    world, registry = simulation.world, simulation.registry
    state: dict[str, object] = {
        WORLD: world,
        BLOCKS: world.blocks,
        UNHANDLED_EVENTS: simulation.schedule.unhandled,
        "work budget": simulation.budget,
    }
    if isinstance(source := simulation.services[ColumnSource], UnsavedColumns):
        state[UNLOADED] = source
    state |= {STORAGE + mod: storage.data for mod, storage in registry.storage.items()}
    state |= {
        SERVICE + kind.__name__: service
        for kind, service in registry.services.items()
        if not is_built_in(kind) and _has_contents(service)
    }
    state |= ticking_systems(simulation)

    fixed: dict[str, object] = {
        "content": world.content,
        "events": world.events,
        "handlers": world.handlers,
        "land": world.land,
    }
    fixed |= {SERVICE + kind.__name__: service for kind, service in simulation.services.items()}
    fixed |= {f"setting {name}": setting for name, setting in registry.settings.items()}
    return Roots(state, fixed)


def ticking_systems(simulation: Simulation) -> dict[str, System]:
    """The systems that decide the future, by name. Those that draw, or that serve guests, do not."""
    present = Phase.PRESENT
    running = simulation.schedule.running
    found = [(each.entry.place, each.system) for each in running if each.entry.phase is not present]
    if simulation.unscheduled:
        ticking = {entry.place for entry in simulation.registry.systems if entry.phase is not present}
        found += [(place, system) for place, system in simulation.unscheduled.items() if place in ticking]
    systems: dict[str, System] = {}
    for place, system in found:
        name = SYSTEM + place.__name__
        while name in systems:  # Two mods have chosen one name.
            name += "'"
        if not is_outside(type(system)):
            systems[name] = system
    return systems


def _has_contents(service: object) -> bool:
    layout = layout_of(type(service))
    return layout is not None and layout.form in (Form.RECORD, Form.MAPPING, Form.SEQUENCE, Form.SET)


def is_built_in(kind: type) -> bool:
    """Whether a class is the game's, and not a mod's."""
    return is_in(kind, "systems") or is_in(kind, "components") or is_in(kind, "game")
