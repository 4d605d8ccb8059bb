"""Furnaces burn fuel to smelt, and catch up on the time for which their column was unloaded."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil

from components import BlockData, ColumnLoaded, ColumnUnloaded, ContentChanged, Inventory, ItemStack
from components.change_tracker import ChangeTracker
from components.events.builtin import BlockDataAdded
from components.rules import TICKS_PER_SECOND
from components.voxels.grid import Cell, ColumnKey
from systems.core.run_conditions import has_events, has_work_left, run_if
from systems.core.system import System
from systems.shared.items.containers import FUEL, INPUT, OUTPUT
from systems.shared.items.crafting import smelting_for


@run_if(has_events, has_work_left(lambda self: self.active or self.idle_by_column))
class FurnaceSystem(System):
    """Runs each loaded furnace. Writes its inventory, its `lit` property and its block data.

    The block data holds:

    - `fuel`: the ticks of burning that are left, out of `fuel_at_first`.
    - `cooked`: the ticks spent on the item named by `input`, out of `needed`.
    - `experience`: the points that wait for the next player who opens it.
    - `ran_at`: while it burns, the tick on which it last ran.

    A furnace that has gone out is not run again until its data changes.
    """

    def __init__(self) -> None:
        events = self.world.events
        self.new_data = events.reader(BlockDataAdded)
        self.loads = events.reader(ColumnLoaded)
        self.unloads = events.reader(ColumnUnloaded)
        self.reloads = events.reader(ContentChanged)
        self.active = self._cells_with_data(self.world.blocks.with_data)
        """The cells to run next time. Any that prove not to be furnaces are dropped."""
        self.idle = ChangeTracker[Cell]()
        self.idle_by_column: dict[ColumnKey, set[Cell]] = {}

    def process(self, dt: float) -> None:
        blocks = self.world.blocks
        ticks = max(round(dt * TICKS_PER_SECOND), 1)
        for unload in self.unloads:
            for cell in self.idle_by_column.pop(unload.key, ()):
                self.idle.forget(cell)
        arrived = self._cells_with_data(load.key for load in self.loads)
        cells = self.active | arrived | self.idle.changed() | {added.cell for added in self.new_data}
        if self.reloads.any():
            cells |= self._cells_with_data(blocks.with_data)
        self.active = set()
        for cell in sorted(cells):
            self.idle.forget(cell)
            self._update(cell, ticks, catch_up=cell in arrived)

    def close(self) -> None:
        self.idle.clear()

    def _cells_with_data(self, keys: Iterable[ColumnKey]) -> set[Cell]:
        chunks = self.world.blocks.chunks
        return {cell for key in keys if key in chunks for cell in chunks[key].data}

    def _update(self, cell: Cell, ticks: int, catch_up: bool) -> None:
        """Run a cell if it is a furnace, and note whether it is still burning."""
        blocks = self.world.blocks
        column = cell[0] >> 4, cell[2] >> 4
        state = blocks.at(*cell)
        if not (state and cell in blocks.chunks[column].data):
            return
        screen = self.world.content.screen_of(state.definition)
        if not screen.smelts:
            return
        data = blocks.data(*cell)
        if data.inventory is None:
            return
        now = self.world.clock.ticks
        ticks_left = max(now - data.values.get("ran_at", now), ticks) if catch_up else ticks
        burning = True
        while burning and ticks_left >= ticks:
            step = min(_ticks_until_change(data, ticks), ticks_left)
            burning = self._run(data, data.inventory, step, screen.speed)
            ticks_left -= step
        blocks[cell] = state.but(lit="yes" if burning else "no")
        if burning:
            data.values["ran_at"] = now
            self.active.add(cell)
        else:
            data.values.pop("ran_at", None)
            self.idle.watch(cell, [data])
            self.idle_by_column.setdefault(column, set()).add(cell)

    def _run(self, data: BlockData, inventory: Inventory, ticks: int, speed: float) -> bool:
        """Advance one furnace by some ticks, and return whether it burned.

        It lights new fuel only if it has something to smelt.
        """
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
            self._light_fuel(data, inventory, speed)
        burning = values.get("fuel", 0) > 0
        if burning:
            values["fuel"] -= ticks
        if not (burning and can_smelt and raw and recipe):
            values.pop("cooked", None)
            return bool(burning)

        cooked = ticks
        if values.get("input") == raw.item:  # Progress on a different item is lost.
            cooked += values.get("cooked", 0)
        values.update(input=raw.item, cooked=cooked, needed=round(recipe.seconds * TICKS_PER_SECOND / speed))
        if cooked >= values["needed"]:
            slots[INPUT] = raw.less(1)
            slots[OUTPUT] = new_output
            values["cooked"] = 0
            if points := content.carried(recipe.makes).experience:
                values["experience"] = values.get("experience", 0) + points
        return True

    def _light_fuel(self, data: BlockData, inventory: Inventory, speed: float) -> None:
        """Start burning one item from the fuel slot, if that slot holds anything that burns."""
        content = self.world.content
        fuel = inventory.slots[FUEL]
        if fuel is None or not (seconds := content.carried(fuel.item).fuel):
            return
        data.values["fuel"] = data.values["fuel_at_first"] = round(seconds * TICKS_PER_SECOND / speed)
        remaining = fuel.less(1)
        # Only the last item of a stack can leave its empty bucket, which needs the fuel slot for itself.
        if remaining is None and (leftover := content.item_definition(fuel.item).leaves):
            remaining = replace(fuel, item=leftover)
        inventory.slots[FUEL] = remaining


def _ticks_until_change(data: BlockData, usual_ticks: int) -> int:
    """How long a furnace can run in one step: until its fuel or its item is done, in whole usual steps."""
    fuel: float = data.values.get("fuel", 0)
    cooked = data.values.get("cooked", 0)
    # How long an item takes is known only once it has begun to cook.
    cooking: float = data.values.get("needed", 0) - cooked if cooked else 0
    return max(ceil(min(fuel, cooking) / usual_ticks), 1) * usual_ticks
