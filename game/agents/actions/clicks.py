"""The clicks with which a player would craft, smelt or take out an item.

Nothing here changes the world. `InventorySystem` carries the clicks out, by the rules that a player has.
"""

from collections import Counter
from math import ceil
from typing import NamedTuple

import esper

from components import (
    Click,
    CloseScreen,
    Content,
    FillGrid,
    Hand,
    Inventory,
    ItemStack,
    OpenInventory,
    QuickMove,
    Slot,
)
from components.content.screens import NO_SCREEN, Screen, Slots
from components.players.inventory import GRID_SIDE
from components.players.workspace import RESULT, InventoryAction, Swap
from systems import World
from systems.shared.items.crafting import cells_of, choose_ingredients, smelting_for
from systems.shared.items.open_screen import SMALL_GRID


class Work(NamedTuple):
    """The clicks of one job."""

    actions: list[InventoryAction]
    uses_block: bool
    """Whether they are for the screen of the block that is looked at, which the use button must open."""


def slot_with(world: World, player: int, pattern: str) -> int | None:
    """The first slot of a player's pack that has an item, or any item of a `#tag`."""
    wanted = world.content.named(pattern)
    slots = esper.component_for_entity(player, Inventory).slots
    return next((number for number, stack in enumerate(slots) if stack and stack.item in wanted), None)


def to_swap(slot: int, hotbar: int) -> list[InventoryAction]:
    """Exchange a slot of the pack with one of the hotbar."""
    return [OpenInventory(), Swap(Slot("pack", slot), hotbar), CloseScreen()]


def to_craft(world: World, player: int, pattern: str) -> Work | None:
    """Craft an item once, at the table that is looked at or else in the player's own 2 x 2 grid."""
    content = world.content
    parts = _slot_parts(_screen_looked_at(world, player))
    at_table = any(part.area == "grid" and part.columns == GRID_SIDE for part in parts)
    stock = Counter[str]()
    for stack in filter(None, esper.component_for_entity(player, Inventory).slots):
        stock[stack.item] += stack.count
    wanted = content.named(pattern)
    for name, recipe in content.recipes.items():
        if recipe.makes not in wanted:
            continue
        cells = cells_of(recipe)
        fits = at_table or cells.keys() <= set(SMALL_GRID)
        if fits and choose_ingredients(content, list(cells.values()), stock):
            actions = [FillGrid(name), QuickMove(RESULT), CloseScreen()]
            return Work(actions if at_table else [OpenInventory(), *actions], at_table)
    return None


def to_smelt(world: World, player: int, pattern: str) -> Work | None:
    """Tend the furnace that is looked at: load a stack of an item, add fuel, and take what is finished."""
    screen = _screen_looked_at(world, player)
    target = esper.component_for_entity(player, Hand).target
    roles = {part.role: Slot("block", part.first) for part in _slot_parts(screen)}
    if not (target and screen.smelts and {"input", "fuel", "output"} <= roles.keys()):
        return None
    pack = list(esper.component_for_entity(player, Inventory).slots)
    x, _, z = target.cell
    # `blocks.data` would give data to a furnace that has none yet.
    data = world.blocks.chunks[x >> 4, z >> 4].data.get(target.cell)
    inside = dict(enumerate(data.inventory.slots)) if data and data.inventory else {}
    batch = inside.get(roles["input"].number)

    actions: list[InventoryAction] = []
    if (loaded := slot_with(world, player, pattern)) is not None:
        actions.append(QuickMove(Slot("pack", loaded)))
        batch = batch or pack[loaded]
        pack[loaded] = None
    is_fuelled = inside.get(roles["fuel"].number) or (data and data.values.get("fuel"))
    if batch and not is_fuelled:
        actions += _to_fuel(world.content, pack, batch, roles["fuel"])
    return Work([*actions, QuickMove(roles["output"]), CloseScreen()], uses_block=True)


def _to_fuel(
    content: Content, pack: list[ItemStack | None], batch: ItemStack, fuel_slot: Slot
) -> list[InventoryAction]:
    """Put in just enough for a batch, from the stack that would burn longest. Tools are never burnt."""
    fuels = [
        (stack.count * content.carried(stack.item).fuel, number, stack)
        for number, stack in enumerate(pack)
        if stack and content.carried(stack.item).fuel and not content.item_definition(stack.item).tool
    ]
    smelting = smelting_for(content, batch.item)
    if not (fuels and smelting):
        return []
    _, number, fuel = max(fuels)
    needed = ceil(batch.count * smelting.seconds / content.carried(fuel.item).fuel)
    take = Click(Slot("pack", number))
    if needed >= fuel.count:
        return [take, Click(fuel_slot)]
    return [take, *[Click(fuel_slot, right=True)] * needed, take]


def _screen_looked_at(world: World, player: int) -> Screen:
    target = esper.component_for_entity(player, Hand).target
    block = target and world.blocks.at(*target.cell)
    return world.content.screen_of(block.definition) if block else NO_SCREEN


def _slot_parts(screen: Screen) -> list[Slots]:
    return [part for part in screen.parts if isinstance(part, Slots)]
