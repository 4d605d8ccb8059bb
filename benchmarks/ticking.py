"""A generated world with worker threads, ticked at the game's own pace and timed."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import esper

from components import Health, Mode
from components.rules import TICK
from game.engine.mod_loading import load_registry
from game.engine.simulation import THREADS, Simulation
from game.engine.warm_up import warm_kernels
from game.process.gc_tuning import WINDOW_SWITCH_INTERVAL_SECONDS, tune_interpreter
from systems import LightingSystem, Phase, StreamingSystem
from systems.actions.players import add_player


@contextmanager
def running_world(seed: int) -> Iterator[tuple[Simulation, int]]:
    """A world that runs every system but those that draw, and its player, who cannot die.

    The terrain is loaded and lit to the default view distance.
    """
    warm_kernels()
    registry = load_registry()
    with (
        closing(
            Simulation.unsaved(registry, registry.generator("default", seed), seed, THREADS)
        ) as simulation,
        simulation.active(),
    ):
        player = add_player(simulation.world.spawn_point, Mode.SURVIVAL, 8)
        esper.add_component(player, Health(1e9, 1e9))
        simulation.start([entry for entry in registry.systems if entry.phase is not Phase.PRESENT])
        settle(simulation)
        tune_interpreter(WINDOW_SWITCH_INTERVAL_SECONDS)  # As the game does.
        yield simulation, player


def settle(simulation: Simulation) -> None:
    """Finish loading and lighting the terrain."""
    simulation.settle([simulation.system(StreamingSystem), simulation.system(LightingSystem)])


def timed_tick(simulation: Simulation) -> float:
    """Run one tick and return its wall-clock milliseconds. Sleep until the next is due, for the workers."""
    began = time.perf_counter()
    simulation.schedule.tick()
    spent = time.perf_counter() - began
    time.sleep(max(TICK - spent, 0))
    return spent * 1000


def ground_level(simulation: Simulation, x: int, z: int) -> int:
    """The first free cell above the land, under any tree."""
    blocks = simulation.world.blocks
    for y in range(255, 0, -1):
        state = blocks.at(x, y, z)
        if state and state.solids and state.definition.tool in ("shovel", "pickaxe"):
            return y + 1
    return 1
