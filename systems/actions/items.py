"""Putting items into the world and into pockets."""

import esper
from pyglm import glm

from components import Body, DroppedItem, Dropping, Inventory, ItemStack, Position, Velocity
from components.grid import Point
from systems.core.world import World


def drop(
    world: World,
    stack: ItemStack,
    at: Point,
    velocity: Point = (0, 0, 0),
    actor: int | None = None,
    cause: str = "",
) -> int | None:
    """Create a dropped item, unless a mod says no."""
    hook = Dropping(stack, glm.dvec3(*at), actor=actor, cause=cause)
    return make_dropped_item(hook.stack, hook.at, velocity) if world.allows(hook) else None


def scatter(world: World, stack: ItemStack, at: Point, actor: int | None, cause: str) -> None:
    """Drop an item with a little hop."""
    drop(world, stack, at, (world.random.uniform(-1, 1), 3, world.random.uniform(-1, 1)), actor, cause)


def give(world: World, entity: int, item: str, count: int = 1) -> None:
    """Add items to an entity's inventory. What does not fit drops at its feet."""
    if left := esper.component_for_entity(entity, Inventory).add(ItemStack(world.content.item(item), count)):
        drop(world, left, esper.component_for_entity(entity, Position).value, actor=entity, cause="overflow")


def make_dropped_item(stack: ItemStack, at: Point, velocity: Point = (0, 0, 0)) -> int:
    body = Body(width=0.25, height=0.25, step_height=0, weight=0.5, buoyancy=1.4, obstructs=False)
    return esper.create_entity(
        DroppedItem(stack), Position(glm.dvec3(*at)), Velocity(glm.dvec3(*velocity)), body
    )
