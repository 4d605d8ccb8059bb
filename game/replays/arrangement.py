"""Which systems are *external*, and which of a world's systems are running.

An external system depends on something that a replay does not have: a device, a socket or a worker thread.
So its effects are recorded, and in a replay a stand-in takes its place and makes them again.
"""

from game.engine.simulation import Simulation
from game.replays.changes import Arranged
from game.scheduling.order import ScheduleEntry
from systems import HorizonSystem, InputSystem, LightingSystem, Phase, PointerSystem, StreamingSystem

EXTERNAL_PLACES = frozenset({InputSystem, PointerSystem, StreamingSystem, HorizonSystem, LightingSystem})
"""Besides these, the network's systems are external, and so is all that happens between two ticks."""


def place_name(entry: ScheduleEntry) -> str:
    """A name for a place in the schedule that is the same in any process, whatever runs there."""
    mod = entry.mod if entry.system is entry.place else entry.first_mod
    return f"{mod}:{entry.place.__name__}" if mod else entry.place.__name__


def ticking_entries(simulation: Simulation) -> list[ScheduleEntry]:
    """All that the mods have registered to run on ticks."""
    return [entry for entry in simulation.registry.systems if entry.phase is not Phase.PRESENT]


def arrangement_of(simulation: Simulation) -> Arranged:
    """It names the systems that do not run, so that one which is added later does run in a replay."""
    schedule = simulation.schedule
    first, last = simulation.first_and_last_systems
    running = [each.entry for each in schedule.running]
    return Arranged(
        first=[place_name(entry) for entry in first if entry.place in schedule.systems],
        last=[place_name(entry) for entry in last if entry.place in schedule.systems],
        left_out=[
            place_name(entry) for entry in ticking_entries(simulation) if entry.place not in schedule.systems
        ],
        switched_off=[place_name(entry) for entry in running if entry.place in schedule.switched_off],
    )
