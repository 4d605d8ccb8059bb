"""Putting items into the world and into pockets, and using them up."""

from dataclasses import replace

import esper
from pyglm import glm

from components import Body, DroppedItem, Dropping, Intent, Inventory, ItemStack, Position, Velocity
from components.content.items import Item
from components.voxels.grid import Cell, Point
from systems.actions.players import is_creative
from systems.core.world import World
from systems.shared.items.mining import roll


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


def scatter(world: World, stack: ItemStack, at: Point, actor: int | None, cause: str) -> int | None:
    """Drop an item with a little hop."""
    return drop(world, stack, at, (world.random.uniform(-1, 1), 3, world.random.uniform(-1, 1)), actor, cause)


def give(world: World, entity: int, item: str, count: int = 1) -> None:
    """Add items to an entity's inventory. What does not fit drops at its feet."""
    item = world.content.item(item)
    inventory = esper.component_for_entity(entity, Inventory)
    if left := inventory.add(ItemStack(item, count), world.content.stack_limit(item)):
        drop(world, left, esper.component_for_entity(entity, Position).value, actor=entity, cause="overflow")


def make_dropped_item(stack: ItemStack, at: Point, velocity: Point = (0, 0, 0)) -> int:
    body = Body(width=0.25, height=0.25, step_height=0, weight=0.5, buoyancy=1.4, obstructs=False)
    return esper.create_entity(
        DroppedItem(stack), Position(glm.dvec3(*at)), Velocity(glm.dvec3(*velocity)), body
    )


def held(entity: int) -> ItemStack | None:
    """The stack in an entity's hand."""
    inventory, intent = esper.try_component(entity, Inventory), esper.try_component(entity, Intent)
    return inventory.slots[intent.slot] if inventory and intent else None


def wielded(world: World, entity: int) -> Item:
    """The definition of what an entity holds, which for a block or a bare hand has the defaults."""
    return world.content.item_fields(stack.item if (stack := held(entity)) else None)


def use_up(world: World, player: int, slot: int, becomes: str | None = None) -> None:
    """Take one item from a slot, and leave its bowl or bucket, or what it `becomes`. Creative keeps it."""
    inventory = esper.component_for_entity(player, Inventory)
    if is_creative(player) or not (used := inventory.take(slot)):
        return
    if left := becomes or world.content.item_fields(used.item).leaves:
        if inventory.slots[slot]:
            give(world, player, left)
        else:
            inventory.slots[slot] = ItemStack(left)


def wear(world: World, owner: int, slot: int, amount: int = 1, inventory: Inventory | None = None) -> None:
    """Wear a tool in a slot of its owner's inventory, or of another. It breaks after its last use."""
    inventory = inventory or esper.component_for_entity(owner, Inventory)
    stack = inventory.slots[slot]
    if stack is None or is_creative(owner) or not (uses := world.content.uses(stack.item)):
        return
    worn = stack.data.get("wear", 0) + amount
    inventory.slots[slot] = (
        replace(stack, data={**stack.data, "wear": worn}) if worn < uses else stack.less(1)
    )
    if worn >= uses:
        at = esper.component_for_entity(owner, Position).value + glm.dvec3(0, 1.2, 0)
        world.play("tool_break", at)
        world.show.particles(at, like=stack.item)
        world.say(f"{world.content.title(stack.item)} has worn out.", owner)


def contents(world: World, cell: Cell) -> Inventory | None:
    """A block's inventory. Its loot is rolled the first time that it is asked for."""
    data, state = world.blocks.data(*cell), world.blocks.at(*cell)
    if data.inventory and state and state.definition.loot and not data.values.get("stocked"):
        data.values["stocked"], slots = True, data.inventory.slots
        empty = [slot for slot, stack in enumerate(slots) if stack is None]
        world.random.shuffle(empty)
        for slot, stack in zip(empty, roll(state.definition.loot, world.random), strict=False):
            slots[slot] = stack
    return data.inventory
