"""Putting items into the world and into pockets."""

import esper
from pyglm import glm

from components import Body, DroppedItem, Inventory, ItemStack, Position, Velocity
from systems.core.world import Point, World


def drop(stack: ItemStack, at: Point, velocity: Point = (0, 0, 0)) -> int:
    """Create a dropped item."""
    body = Body(width=0.25, height=0.25, step_height=0, weight=0.5, buoyancy=1.4, obstructs=False)
    return esper.create_entity(
        DroppedItem(stack), Position(glm.dvec3(*at)), Velocity(glm.dvec3(*velocity)), body
    )


def scatter(world: World, stack: ItemStack, at: Point) -> int:
    """Drop an item with a little hop."""
    return drop(stack, at, (world.random.uniform(-1, 1), 3, world.random.uniform(-1, 1)))


def give(entity: int, stack: ItemStack) -> None:
    """Add to an entity's inventory. What does not fit drops at its feet."""
    if left := esper.component_for_entity(entity, Inventory).add(stack):
        drop(left, esper.component_for_entity(entity, Position).value)
