"""One view of all the inventory slots that a player can reach, with the rules for what each slot takes.

Items move between slots only by `move` and `swap`, which can neither lose nor duplicate any.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

import esper

from components import Equipment, Inventory, ItemStack, Slot, Workspace
from components.content.items import ArmorPiece
from components.players.workspace import Area
from systems.core.world import World
from systems.shared.items.crafting import recipe_for

ARMOR_SLOTS: tuple[ArmorPiece, ...] = get_args(ArmorPiece)
"""The armour piece that each slot of the `worn` area takes."""
SMALL_GRID = (0, 1, 3, 4)
"""The slots of the 3 x 3 crafting grid that make up the inventory screen's 2 x 2 grid."""
INPUT, FUEL, OUTPUT = range(3)
"""A furnace's slots."""


class OpenContainers:
    """A player's inventory, armour, cursor and crafting grid, and any block that they have open.

    Index it with a `Slot`. `slot in slots` says whether the open screen shows that slot.
    """

    def __init__(self, world: World, player: int) -> None:
        self.content = world.content
        self.workspace = workspace = esper.component_for_entity(player, Workspace)
        self._areas: dict[Area, Inventory] = {
            "pack": esper.component_for_entity(player, Inventory),
            "worn": esper.component_for_entity(player, Equipment).worn,
            "cursor": workspace.cursor,
            "grid": workspace.grid,
        }
        if workspace.cell and (inventory := world.blocks.data(*workspace.cell).inventory):
            self._areas["block"] = inventory

    def __getitem__(self, slot: Slot) -> ItemStack | None:
        return self._areas[slot.area].slots[slot.number]

    def __setitem__(self, slot: Slot, stack: ItemStack | None) -> None:
        self._areas[slot.area].slots[slot.number] = stack

    def __contains__(self, slot: Slot) -> bool:
        return slot in self.shown(slot.area)

    def item_in(self, slot: Slot) -> str | None:
        """The item that the screen shows in a slot, if any."""
        if slot in self and (stack := self[slot]):
            return stack.item
        return None

    def every(self, area: Area) -> list[Slot]:
        """All the slots of an area, whether or not the open screen shows them."""
        if area not in self._areas:
            return []
        return [Slot(area, number) for number in range(len(self._areas[area].slots))]

    def shown(self, area: Area) -> list[Slot]:
        """The slots of an area that the open screen shows. With no screen open, only the pack has any."""
        screen = self.workspace.screen
        if area == "grid" and screen == "inventory":
            return [Slot(area, number) for number in SMALL_GRID]
        match area:
            case "pack":
                visible = True
            case "worn":
                visible = screen == "inventory"
            case "grid":
                visible = screen == "crafting"
            case _:
                visible = bool(screen)
        return self.every(area) if visible else []

    def limit(self, slot: Slot, stack: ItemStack) -> int:
        """How many of a stack's item a slot holds when full, or 0 if the slot refuses that item."""
        if slot.area == "worn":
            return 1 if self.content.item_definition(stack.item).worn == ARMOR_SLOTS[slot.number] else 0
        if slot.area == "block" and self.workspace.screen == "furnace":
            is_fuel_in_fuel_slot = slot.number == FUEL and self.content.carried(stack.item).fuel
            if not (slot.number == INPUT or is_fuel_in_fuel_slot):
                return 0
        return self.content.stack_limit(stack.item)

    def room(self, slot: Slot, stack: ItemStack) -> int:
        """How many more of a stack's item fit in a slot, given what the slot holds now."""
        held = self[slot]
        if held is None:
            return self.limit(slot, stack)
        return max(self.limit(slot, stack) - held.count, 0) if held.matches(stack) else 0

    def put(self, stack: ItemStack, targets: Iterable[Slot]) -> int:
        """Top up the targets that match, then fill the empty ones. Returns how many went in."""
        left = stack.count
        for slot in sorted(targets, key=lambda slot: self[slot] is None):
            if count := min(left, self.room(slot, stack)):
                held = self[slot]
                self[slot] = replace(stack, count=count + (held.count if held else 0))
                left -= count
        return stack.count - left

    def move(self, source: Slot, targets: Iterable[Slot], most: int | None = None) -> int:
        """Move a slot's stack, or up to `most` items of it, into the targets. Returns how many fitted."""
        if (stack := self[source]) is None or most == 0:
            return 0
        offered = replace(stack, count=min(stack.count, most or stack.count))
        count = self.put(offered, (slot for slot in targets if slot != source))
        self[source] = stack.less(count)
        return count

    def swap(self, one: Slot, other: Slot) -> None:
        """Exchange two slots, if each will hold the other's stack."""
        first, second = self[one], self[other]
        first_fits = first is None or first.count <= self.limit(other, first)
        second_fits = second is None or second.count <= self.limit(one, second)
        if first_fits and second_fits:
            self[one], self[other] = second, first

    def recipe(self) -> str | None:
        """The name of the recipe that is laid out in the crafting grid, if any is."""
        return recipe_for(self.content, self.workspace.grid.slots)

    def result(self) -> ItemStack | None:
        """What the grid would make."""
        recipe = self.content.recipes.get(self.recipe() or "")
        return ItemStack(recipe.makes, recipe.count) if recipe else None

    def stock(self) -> Counter[str]:
        """How many of each item the player has to craft with, in the pack and the grid."""
        stock = Counter[str]()
        for stack in filter(None, self._areas["pack"].slots + self._areas["grid"].slots):
            stock[stack.item] += stack.count
        return stock
