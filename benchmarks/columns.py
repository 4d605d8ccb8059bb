"""CPU time to generate, light and mesh a column, through the same systems that the game runs."""

import time

from components import Mode
from game.modding.loading import load_plan
from game.simulation import Simulation
from game.warm_up import warm_kernels
from systems import LightingSystem, MeshingSystem, StreamingSystem, System
from systems.actions.players import add_player
from systems.core.neighbourhood import lit_neighbourhood

DISTANCE = 12


def measure(seed: int) -> dict[str, float]:
    list(warm_kernels())
    plan = load_plan()
    simulation = Simulation.unsaved(plan, plan.generator("default", seed), seed, threads=0)
    blocks = simulation.world.blocks

    def cost(kind: type[System]) -> float:
        system, began = simulation.system(kind), time.process_time()
        simulation.settle([system])
        return (time.process_time() - began) * 1000

    with simulation.active():
        add_player(simulation.world.spawn_point, Mode.SURVIVAL, DISTANCE)
        generation = cost(StreamingSystem) / len(blocks.chunks)
        light = cost(LightingSystem) / sum(chunk.light is not None for chunk in blocks.chunks.values())
        meshing = cost(MeshingSystem) / sum(bool(lit_neighbourhood(blocks, key)) for key in blocks.chunks)
    simulation.close()
    return {"Generation with light, CPU-ms a column": generation + light, "Meshing, CPU-ms a column": meshing}
