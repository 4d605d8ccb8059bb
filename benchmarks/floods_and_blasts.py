"""The longest tick while a lake drains, and while a heap of TNT goes off."""

import esper

from benchmarks.ticking import ground_level, running_world, settle, timed_tick
from components import Exploded, Fuse
from components.entities.loose_blocks import Crater
from components.events.builtin import ColumnEdited
from components.voxels.grid import cell_at
from game.engine.simulation import Simulation
from systems import ignite

LAKE = 64
"""Blocks along each side."""
DEPTH = 2
"""Layers of water above the lowest."""
QUIET_TICKS = 60
MAX_TICKS = 60 * 120


def measure(seed: int) -> dict[str, float]:
    return _lake(seed) | _tnt(seed)


def _lake(seed: int) -> dict[str, float]:
    """It is three blocks deep. Its walls go and it spills, and then all its sources go too."""
    with running_world(seed) as (simulation, _):
        blocks, (x, y, z) = simulation.world.blocks, cell_at(simulation.world.spawn_point)
        x, z, y = x - LAKE // 2, z - LAKE // 2, y + 12
        blocks.fill((x - 9, y - 1, z - 9), (x + LAKE + 8, y + DEPTH, z + LAKE + 8), "stone")
        blocks.fill((x - 8, y, z - 8), (x + LAKE + 7, y + 30, z + LAKE + 7), "air")
        blocks.fill((x - 1, y, z - 1), (x + LAKE, y + DEPTH, z + LAKE), "stone")
        blocks.fill((x, y, z), (x + LAKE - 1, y + DEPTH, z + LAKE - 1), "water")
        _until_quiet(simulation)
        settle(simulation)
        for a, b in (
            ((-1, -1), (LAKE, -1)),
            ((-1, LAKE), (LAKE, LAKE)),
            ((-1, 0), (-1, LAKE)),
            ((LAKE, 0), (LAKE, LAKE)),
        ):
            blocks.fill((x + a[0], y, z + a[1]), (x + b[0], y + DEPTH, z + b[1]), "air")
        times = _until_quiet(simulation)
        blocks.fill((x, y, z), (x + LAKE - 1, y + DEPTH, z + LAKE - 1), "water[level=1]")
        times += _until_quiet(simulation)
        left = blocks.read((x - 8, y, z - 8), (x + LAKE + 7, y + DEPTH, z + LAKE + 7)).palette
        assert left == ["air"], left
        return {
            "A 64 x 64 lake drains: longest tick, ms": max(times),
            "A 64 x 64 lake drains: seconds": len(times) / 60,
        }


def _tnt(seed: int) -> dict[str, float]:
    with running_world(seed) as (simulation, _):
        world, (x, _, z) = simulation.world, cell_at(simulation.world.spawn_point)
        y, blasts = ground_level(simulation, x + 20, z), world.events.reader(Exploded)
        world.blocks.fill((x + 20, y - 2, z), (x + 24, y + 1, z + 4), "tnt")
        _until_quiet(simulation)
        ignite(world, (x + 22, y + 1, z + 2), seconds=0.5)
        times = []
        while any(esper.get_component(kind) for kind in (Fuse, Crater)):
            times.append(timed_tick(simulation))
        times += _until_quiet(simulation)
        return {
            "100 TNT: longest tick, ms": max(times),
            "100 TNT: seconds": len(times) / 60,
            "100 TNT: blasts": len(blasts.queue),
        }


def _until_quiet(simulation: Simulation) -> list[float]:
    """Tick until no block has changed for a second."""
    changes, times, quiet = simulation.world.events.reader(ColumnEdited), list[float](), 0
    while quiet < QUIET_TICKS and len(times) < MAX_TICKS:
        times.append(timed_tick(simulation))
        quiet = 0 if changes.any() else quiet + 1
    return times
