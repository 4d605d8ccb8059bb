"""The slots that a player can reach now. Items move only by `move` and `swap`, which cannot lose any."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

import esper

from components import Equipment, Inventory, ItemStack, Slot, Workspace
from components.content.items import Piece
from components.players.workspace import Area
from systems.core.world import World
from systems.shared.items.crafting import recipe_for

PIECES: tuple[Piece, ...] = get_args(Piece)
SMALL_GRID = (0, 1, 3, 4)
INPUT, FUEL, OUTPUT = range(3)
"""A furnace's slots."""


class OpenSlots:
    """A player's pack, and whatever their open screen adds to it."""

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

    def every(self, area: Area) -> list[Slot]:
        return [
            Slot(area, number) for number in range(len(self._areas[area].slots) if area in self._areas else 0)
        ]

    def shown(self, area: Area) -> list[Slot]:
        """The slots of an area that the open screen has. With none open, there is only the pack."""
        screen = self.workspace.screen
        if area == "grid" and screen == "inventory":
            return [Slot(area, number) for number in SMALL_GRID]
        present = {"pack": True, "worn": screen == "inventory", "grid": screen == "crafting"}
        return self.every(area) if present.get(area, bool(screen)) else []

    def limit(self, slot: Slot, stack: ItemStack) -> int:
        """How many of a stack a slot will hold."""
        if slot.area == "worn":
            return self.content.item_fields(stack.item).worn == PIECES[slot.number]
        in_a_furnace = slot.area == "block" and self.workspace.screen == "furnace"
        if in_a_furnace and not (
            slot.number == INPUT or (slot.number == FUEL and self.content.carried(stack.item).fuel)
        ):
            return 0
        return self.content.stack_limit(stack.item)

    def room(self, slot: Slot, stack: ItemStack) -> int:
        held = self[slot]
        if held is None:
            return self.limit(slot, stack)
        return max(self.limit(slot, stack) - held.count, 0) if held.matches(stack) else 0

    def put(self, stack: ItemStack, targets: Iterable[Slot]) -> int:
        """Top up the targets that match, then fill the empty ones. Returns how many went in."""
        left = stack.count
        for slot in sorted(targets, key=lambda slot: self[slot] is None):
            if count := min(left, self.room(slot, stack)):
                self[slot] = replace(stack, count=count + (held.count if (held := self[slot]) else 0))
                left -= count
        return stack.count - left

    def move(self, source: Slot, targets: Iterable[Slot], most: int | None = None) -> int:
        """Move a stack, or `most` of it, as far as there is room. Returns how many moved."""
        if (stack := self[source]) is None or most == 0:
            return 0
        offered = replace(stack, count=min(stack.count, most or stack.count))
        count = self.put(offered, (slot for slot in targets if slot != source))
        self[source] = stack.less(count)
        return count

    def swap(self, one: Slot, other: Slot) -> None:
        """Exchange two slots, if each will hold the other's stack."""
        first, second = self[one], self[other]
        if all(
            not stack or stack.count <= self.limit(to, stack) for stack, to in ((first, other), (second, one))
        ):
            self[one], self[other] = second, first

    def recipe(self) -> str | None:
        return recipe_for(self.content, self.workspace.grid.slots)

    def result(self) -> ItemStack | None:
        """What the grid would make."""
        recipe = self.content.recipes.get(self.recipe() or "")
        return ItemStack(recipe.makes, recipe.count) if recipe else None

    def stock(self) -> Counter[str]:
        """What there is to craft with."""
        stock = Counter[str]()
        for stack in filter(None, self._areas["pack"].slots + self._areas["grid"].slots):
            stock[stack.item] += stack.count
        return stock
