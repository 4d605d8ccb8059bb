"""Furnaces burn fuel to smelt."""

from dataclasses import replace

from components import BlockData, Inventory, ItemStack
from components.content.states import NO_YES, BlockState
from components.rules import TICKS_PER_SECOND
from components.voxels.grid import Cell
from systems.core.system import System
from systems.shared.items.containers import FUEL, INPUT, OUTPUT
from systems.shared.items.crafting import smelting_for


class FurnaceSystem(System):
    """Writes the inventory, the `lit` property and the data of each loaded furnace.

    Its data counts ticks: `fuel` left of `fuel_at_first`, and `cooked` of those `needed` for its `input`.
    """

    def process(self, dt: float) -> None:
        blocks = self.world.blocks
        for chunk in [blocks.chunks[key] for key in sorted(blocks.with_data)]:
            for cell, data in list(chunk.data.items()):
                state = blocks.at(*cell) if data.inventory else None
                if data.inventory and state and state.definition.screen == "furnace":
                    self._run(cell, state, data, data.inventory, round(dt * TICKS_PER_SECOND))

    def _run(self, cell: Cell, state: BlockState, data: BlockData, inventory: Inventory, ticks: int) -> None:
        content, values, slots = self.world.content, data.values, inventory.slots
        raw, done = slots[INPUT], slots[OUTPUT]
        recipe = smelting_for(content, raw.item) if raw else None
        made = ItemStack(recipe.makes, recipe.count + (done.count if done else 0)) if recipe else None
        fits = made and (done is None or done.matches(made)) and made.count <= content.stack_limit(made.item)

        if fits and values.get("fuel", 0) <= 0 and (fuel := slots[FUEL]) and content.carried(fuel.item).fuel:
            values["fuel"] = values["fuel_at_first"] = round(
                content.carried(fuel.item).fuel * TICKS_PER_SECOND
            )
            # Only the last of a stack can leave its bucket, for there is nowhere else to put one.
            left = content.item_fields(fuel.item).leaves
            slots[FUEL] = fuel.less(1) or (replace(fuel, item=left) if left else None)
        burning = values.get("fuel", 0) > 0
        self.world.blocks[cell] = state.but(lit=NO_YES[burning])
        if burning:
            values["fuel"] -= ticks
        if not (burning and fits and raw and recipe):
            values.pop("cooked", None)
            return
        cooked = ticks + (values.get("cooked", 0) if values.get("input") == raw.item else 0)
        values.update(input=raw.item, cooked=cooked, needed=round(recipe.seconds * TICKS_PER_SECOND))
        if cooked >= values["needed"]:
            slots[INPUT], slots[OUTPUT], values["cooked"] = raw.less(1), made, 0
