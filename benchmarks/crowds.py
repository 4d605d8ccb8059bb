"""Ticks with many creatures on the move and many items at rest, while terrain streams."""

from math import inf
from random import Random
from statistics import fmean

import esper
from pyglm import glm

from benchmarks.ticking import ground_level, running_world, timed_tick
from components import Body, Creature, DroppedItem, Health, ItemStack, Mind, Position, Viewer
from components.rules import TICK
from components.voxels.grid import cell_at
from systems.actions.items import make_dropped_item

KINDS = (
    "woolback",
    "snuffler",
    "tuftling",
    "woolback",
    "gloam",
    "snuffler",
    "tuftling",
    "woolback",
    "gloam",
    "thornspitter",
)
FLIGHT = 10.0
"""Blocks a second, of a second viewer, who makes the terrain stream."""
SPREAD, TICKS = 48, 600


def measure(seed: int) -> dict[str, float]:
    return _crowd(seed, 100, 1000) | _crowd(seed, 1000, 10_000)


def _crowd(seed: int, creatures: int, items: int) -> dict[str, float]:
    """It is night. The hostile creatures hunt the player, and the animals never stop running."""
    random = Random(seed)
    with running_world(seed) as (simulation, _):
        world = simulation.world
        world.clock.hour, world.rules.spawning, (x0, _, z0) = 20, False, cell_at(world.spawn_point)

        def somewhere() -> glm.dvec3:
            while True:
                x, z = x0 + random.randint(-SPREAD, SPREAD), z0 + random.randint(-SPREAD, SPREAD)
                y = ground_level(simulation, x, z)
                if (
                    world.blocks[x, y, z] == "air"
                    and glm.distance(at := glm.dvec3(x + 0.5, y, z + 0.5), world.spawn_point) > 8
                ):
                    return at

        for number in range(items):
            make_dropped_item(ItemStack("dirt", 1, {"number": number}), somewhere())
        for _ in range(30):
            simulation.schedule.tick()
        for number in range(creatures):
            creature = world.spawn(KINDS[number % len(KINDS)], somewhere())
            esper.add_component(creature, Mind(fear=inf, danger=somewhere()))
            esper.add_component(creature, Health(1e9, 1e9))
        esper.create_entity(scout := Position(world.spawn_point), Viewer(8))

        times, awake = [], []
        for _ in range(TICKS):
            scout.value.x += FLIGHT * TICK
            times.append(timed_tick(simulation))
            awake.append(sum(not body.asleep for _, (_, body) in esper.get_components(Creature, Body)))
        name = f"{creatures:,} creatures and {items:,} items"
        return {
            f"{name}: mean tick, ms": fmean(times),
            f"{name}: creatures on the move, on average": fmean(awake),
            f"{name}: items left": len(esper.get_component(DroppedItem)),
        }
