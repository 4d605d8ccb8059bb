"""Dropping items in the world, giving them to entities, using them up and wearing them out."""

from dataclasses import replace

import esper
from pyglm import glm

from components import (
    Body,
    DroppedItem,
    Dropping,
    Equipment,
    Intent,
    Inventory,
    ItemStack,
    Phrase,
    Position,
    Velocity,
)
from components.content.items import Item
from components.ecs import create_keeping_queries, in_own_world
from components.voxels.grid import Cell, Point
from systems.actions.loot import roll_loot
from systems.actions.players import is_creative
from systems.core.world import World
from systems.shared.items.carried_containers import contents_of, is_filled


@in_own_world
def drop(
    world: World,
    stack: ItemStack,
    at: Point,
    velocity: Point = (0, 0, 0),
    actor: int | None = None,
    cause: str = "",
) -> int | None:
    """Create a dropped item and return its entity, or None if a mod cancels the `Dropping` hook."""
    hook = Dropping(stack, glm.dvec3(*at), actor=actor, cause=cause)
    return make_dropped_item(hook.stack, hook.at, velocity) if world.allows(hook) else None


def scatter(world: World, stack: ItemStack, at: Point, actor: int | None, cause: str) -> int | None:
    """Drop an item with a small upward velocity in a random direction, so that drops spread out."""
    velocity = (world.random.uniform(-1, 1), 3, world.random.uniform(-1, 1))
    return drop(world, stack, at, velocity, actor, cause)


@in_own_world
def give(world: World, entity: int, item: str, count: int = 1) -> None:
    """Add items to an entity's inventory. What does not fit drops at its feet."""
    item = world.content.item(item)
    inventory = esper.component_for_entity(entity, Inventory)
    if left := inventory.add(ItemStack(item, count), world.content.stack_limit(item)):
        drop(world, left, esper.component_for_entity(entity, Position).value, actor=entity, cause="overflow")


@in_own_world
def take(world: World, entity: int, item: str, count: int = 1) -> bool:
    """Remove some of an item or a `#tag` from an entity's inventory. With too few, it takes none."""
    inventory = esper.component_for_entity(entity, Inventory)
    names = sorted(world.content.named(item)) if item.startswith("#") else [world.content.item(item)]
    if sum(map(inventory.count, names)) < count:
        return False
    for name in names:
        taken = min(count, inventory.count(name))
        inventory.remove(name, taken)
        count -= taken
    return True


def make_dropped_item(stack: ItemStack, at: Point, velocity: Point = (0, 0, 0)) -> int:
    """Create a dropped item's entity, without asking mods as `drop` does."""
    body = Body(width=0.25, height=0.25, step_height=0, weight=0.5, buoyancy=1.4, obstructs=False)
    return create_keeping_queries(
        DroppedItem(stack), Position(glm.dvec3(*at)), Velocity(glm.dvec3(*velocity)), body
    )


def held(entity: int) -> ItemStack | None:
    """The stack in an entity's hand."""
    inventory, intent = esper.try_component(entity, Inventory), esper.try_component(entity, Intent)
    return inventory.slots[intent.slot] if inventory and intent else None


def off_hand(entity: int) -> ItemStack | None:
    """The stack in an entity's other hand."""
    equipment = esper.try_component(entity, Equipment)
    return next(iter(equipment.off_hand.slots), None) if equipment else None


def hand_with(player: int, item: str) -> tuple[Inventory, int]:
    """The inventory and slot of a player's main hand if that holds an item, and otherwise of the off hand."""
    if (stack := held(player)) and stack.item == item:
        return esper.component_for_entity(player, Inventory), esper.component_for_entity(player, Intent).slot
    return esper.component_for_entity(player, Equipment).off_hand, 0


def wielded(world: World, entity: int) -> Item:
    """The definition of the item in an entity's hand. A block or a bare hand gives the default `Item`."""
    stack = held(entity)
    return world.content.item_definition(stack.item if stack else None)


@in_own_world
def use_up(
    world: World, player: int, slot: int, becomes: str | None = None, inventory: Inventory | None = None
) -> None:
    """Consume one item from a slot. A creative player's items are never consumed.

    The player gets `becomes` in exchange, or else what the item `leaves`, such as an empty bowl or bucket.
    The slot is in their own `Inventory`, unless another `inventory` is given, such as their off hand.
    """
    inventory = inventory or esper.component_for_entity(player, Inventory)
    if is_creative(player) or not (used := inventory.take(slot)):
        return
    _spill(world, player, used)
    if leftover := becomes or world.content.item_definition(used.item).leaves:
        if inventory.slots[slot]:
            give(world, player, leftover)
        else:
            inventory.slots[slot] = ItemStack(leftover)


@in_own_world
def wear(world: World, owner: int, slot: int, amount: int = 1, inventory: Inventory | None = None) -> None:
    """Take `amount` uses from the durability of the item in a slot. It breaks after its last use.

    The slot is in the owner's own `Inventory`, unless another `inventory` is given, such as their armour.
    """
    inventory = inventory or esper.component_for_entity(owner, Inventory)
    stack = inventory.slots[slot]
    if stack is None or is_creative(owner) or not (uses := world.content.uses(stack.item)):
        return
    worn = stack.data.get("wear", 0) + amount
    if worn < uses:
        inventory.slots[slot] = replace(stack, data={**stack.data, "wear": worn})
    else:
        inventory.slots[slot] = stack.less(1)
        at = esper.component_for_entity(owner, Position).value + glm.dvec3(0, 1.2, 0)
        _spill(world, owner, stack)
        world.play("tool_break", at)
        world.show.particles(at, like=stack.item)
        world.say(Phrase("{item} has worn out.", item=Phrase(world.content.title(stack.item))), owner)


def _spill(world: World, owner: int, stack: ItemStack) -> None:
    """Drop what is inside a container that has been used up or has worn out."""
    if is_filled(world.content, stack):
        at = esper.component_for_entity(owner, Position).value + glm.dvec3(0, 1, 0)
        for inside in filter(None, contents_of(world.content, stack).slots):
            scatter(world, inside, at, owner, "spilt")


def block_inventory(world: World, cell: Cell) -> Inventory | None:
    """The inventory of the block in a cell.

    The first call fills random empty slots with the block's `loot`.
    """
    data = world.blocks.data(*cell)
    state = world.blocks.at(*cell)
    if data.inventory and state and state.definition.loot and not data.values.get("stocked"):
        data.values["stocked"] = True
        slots = data.inventory.slots
        empty = [slot for slot, stack in enumerate(slots) if stack is None]
        world.random.shuffle(empty)
        for slot, stack in zip(empty, roll_loot(world, state.definition.loot, cell), strict=False):
            slots[slot] = stack
    return data.inventory
