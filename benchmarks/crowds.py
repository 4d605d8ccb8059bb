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
SCOUT_SPEED = 10.0
"""Blocks a second, of a second viewer, who makes the terrain stream."""
SPREAD_BLOCKS = 48
"""How far from the spawn point, along x and z, the creatures and items are put."""
TICKS = 600


def measure(seed: int) -> dict[str, float]:
    return _crowd(seed, 100, 1000) | _crowd(seed, 1000, 10_000)


def _crowd(seed: int, creatures: int, items: int) -> dict[str, float]:
    """Time the ticks of a night. Hostile creatures hunt the player, and animals never stop running."""
    random = Random(seed)
    with running_world(seed) as (simulation, _):
        world = simulation.world
        world.clock.hour = 20
        world.rules.spawning = False
        x0, _, z0 = cell_at(world.spawn_point)

        def somewhere() -> glm.dvec3:
            while True:
                x = x0 + random.randint(-SPREAD_BLOCKS, SPREAD_BLOCKS)
                z = z0 + random.randint(-SPREAD_BLOCKS, SPREAD_BLOCKS)
                y = ground_level(simulation, x, z)
                at = glm.dvec3(x + 0.5, y, z + 0.5)
                if world.blocks[x, y, z] == "air" and glm.distance(at, world.spawn_point) > 8:
                    return at

        for number in range(items):
            # Each has data of its own, so that none merges with another.
            make_dropped_item(ItemStack("dirt", 1, {"number": number}), somewhere())
        for _ in range(30):
            simulation.schedule.tick()
        for number in range(creatures):
            creature = world.spawn(KINDS[number % len(KINDS)], somewhere())
            esper.add_component(creature, Mind(flee_seconds=inf, danger=somewhere()))
            esper.add_component(creature, Health(1e9, 1e9))
        scout = Position(world.spawn_point)
        esper.create_entity(scout, Viewer(8))

        times, awake = [], []
        for _ in range(TICKS):
            scout.value.x += SCOUT_SPEED * TICK
            times.append(timed_tick(simulation))
            awake.append(sum(not body.asleep for _, (_, body) in esper.get_components(Creature, Body)))
        name = f"{creatures:,} creatures and {items:,} items"
        return {
            f"{name}: mean tick, ms": fmean(times),
            f"{name}: creatures on the move, on average": fmean(awake),
            f"{name}: items left": len(esper.get_component(DroppedItem)),
        }
