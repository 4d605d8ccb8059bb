"""Furnaces burn fuel to smelt."""

from dataclasses import replace

from components import BlockData, Inventory, ItemStack
from components.content.states import BlockState
from components.rules import TICKS_PER_SECOND
from components.voxels.grid import Cell
from systems.core.system import System
from systems.shared.items.containers import FUEL, INPUT, OUTPUT
from systems.shared.items.crafting import smelting_for


class FurnaceSystem(System):
    """Runs each loaded furnace. Writes its inventory, its `lit` property and its block data.

    The block data holds:

    - `fuel`: the ticks of burning that are left, out of `fuel_at_first`.
    - `cooked`: the ticks spent on the item named by `input`, out of `needed`.
    """

    def process(self, dt: float) -> None:
        blocks = self.world.blocks
        for chunk in [blocks.chunks[key] for key in sorted(blocks.with_data)]:
            for cell, data in list(chunk.data.items()):
                if not data.inventory:
                    continue
                state = blocks.at(*cell)
                if state and state.definition.screen == "furnace":
                    self._run(cell, state, data, data.inventory, round(dt * TICKS_PER_SECOND))

    def _run(self, cell: Cell, state: BlockState, data: BlockData, inventory: Inventory, ticks: int) -> None:
        """Advance one furnace by some ticks. It lights new fuel only if it has something to smelt."""
        content = self.world.content
        values = data.values
        slots = inventory.slots
        raw = slots[INPUT]
        output = slots[OUTPUT]
        recipe = smelting_for(content, raw.item) if raw else None
        new_output = None
        can_smelt = False
        if recipe:
            new_output = ItemStack(recipe.makes, recipe.count + (output.count if output else 0))
            same_item = output is None or output.matches(new_output)
            can_smelt = same_item and new_output.count <= content.stack_limit(new_output.item)

        if can_smelt and values.get("fuel", 0) <= 0:
            self._light_fuel(data, inventory)
        burning = values.get("fuel", 0) > 0
        self.world.blocks[cell] = state.but(lit="yes" if burning else "no")
        if burning:
            values["fuel"] -= ticks
        if not (burning and can_smelt and raw and recipe):
            values.pop("cooked", None)
            return

        cooked = ticks
        if values.get("input") == raw.item:  # Progress on a different item is lost.
            cooked += values.get("cooked", 0)
        values.update(input=raw.item, cooked=cooked, needed=round(recipe.seconds * TICKS_PER_SECOND))
        if cooked >= values["needed"]:
            slots[INPUT] = raw.less(1)
            slots[OUTPUT] = new_output
            values["cooked"] = 0

    def _light_fuel(self, data: BlockData, inventory: Inventory) -> None:
        """Start burning one item from the fuel slot, if that slot holds anything that burns."""
        content = self.world.content
        fuel = inventory.slots[FUEL]
        if fuel is None or not (seconds := content.carried(fuel.item).fuel):
            return
        data.values["fuel"] = data.values["fuel_at_first"] = round(seconds * TICKS_PER_SECOND)
        remaining = fuel.less(1)
        # Only the last item of a stack can leave its empty bucket, which needs the fuel slot for itself.
        if remaining is None and (leftover := content.item_definition(fuel.item).leaves):
            remaining = replace(fuel, item=leftover)
        inventory.slots[FUEL] = remaining
