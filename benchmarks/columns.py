"""CPU time to generate, light and mesh a column, through the same systems that the game runs.

Then a minute of ticks, as fast as they will go.
"""

import time

import esper

from components import Camera, Intent, Mode, Viewer
from components.rules import TICK
from game.engine.mod_loading import load_registry
from game.engine.simulation import Simulation
from game.engine.warm_up import warm_kernels
from game.scheduling.factory import create
from game.settings.values import Settings
from systems import LightingSystem, MeshingSystem, Phase, StreamingSystem, System
from systems.actions.players import add_player
from systems.shared.chunks.neighbourhood import lit_neighbourhood

VIEW_COLUMNS = 12
WALK_TICKS = 3600


def measure(seed: int) -> dict[str, float]:
    warm_kernels()
    registry = load_registry()
    simulation = Simulation.unsaved(registry, registry.generator("default", seed), seed, threads=0)
    blocks = simulation.world.blocks

    def cpu_milliseconds(kind: type[System]) -> float:
        """The time that a new system takes to finish all its work."""
        system = create(kind, simulation.world, simulation.services)
        began = time.process_time()
        simulation.settle([system])
        spent = time.process_time() - began
        system.close()
        return spent * 1000

    with simulation.active():
        player = add_player(simulation.world.spawn_point, Mode.SURVIVAL, VIEW_COLUMNS)
        generation = cpu_milliseconds(StreamingSystem) / len(blocks.chunks)
        light = cpu_milliseconds(LightingSystem) / sum(
            chunk.light is not None for chunk in blocks.chunks.values()
        )
        meshed = sum(bool(lit_neighbourhood(blocks, key)) for key in blocks.chunks)
        meshing = cpu_milliseconds(MeshingSystem) / meshed
        esper.add_component(player, Camera(detail=Settings().detail_distance))
        mixed = cpu_milliseconds(MeshingSystem) / meshed
        simulation.start([entry for entry in registry.systems if entry.phase is not Phase.PRESENT])
        esper.component_for_entity(player, Viewer).distance = Settings().view_distance
        intent = esper.component_for_entity(player, Intent)
        began = time.perf_counter()
        for _ in range(WALK_TICKS):
            intent.forward = 1
            intent.jump = True
            intent.yaw += 0.1
            simulation.schedule.tick()
        speed = WALK_TICKS * TICK / (time.perf_counter() - began)
    simulation.close()
    return {
        "Generation with light, CPU-ms a column": generation + light,
        "Meshing in full detail, CPU-ms a column": meshing,
        "Meshing as the game mixes detail, CPU-ms a column": mixed,
        "A headless player walking, times real time": speed,
    }
