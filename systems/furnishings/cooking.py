"""A lit campfire cooks the food that is laid on it."""

from itertools import chain

from components import BlockChanged, BlockUsed, ItemStack, NeighborChanged, UpdateWanted
from components.rules import TICKS_PER_SECOND
from components.voxels.grid import Cell, middle_of
from systems.actions.items import scatter
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.furnishings import furnishing_at
from systems.shared.items.crafting import cooking_for

SLOWER_THAN_FURNACE = 3


@run_if(has_events)
class CookingSystem(System):
    """Reads `BlockUsed`, `BlockChanged` and `NeighborChanged`. Writes a campfire's data, and drops its food.

    The value `done_0` is the tick on which the food in slot 0 will be cooked, and so on. An `UpdateWanted`
    wakes the campfire then, so it costs nothing meanwhile, and catches up when its column loads.
    """

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.uses = reader(BlockUsed, block="#field:furnishing")
        self.changes = reader(BlockChanged, block="#field:furnishing")
        self.updates = reader(NeighborChanged, block="#field:furnishing")

    def process(self, dt: float) -> None:
        for event in chain[BlockUsed | BlockChanged | NeighborChanged](self.uses, self.changes, self.updates):
            if campfire := furnishing_at(self.world.blocks, event.cell, "campfire"):
                self._cook(event.cell, is_lit=campfire.properties["lit"] == "yes")

    def _cook(self, cell: Cell, is_lit: bool) -> None:
        world = self.world
        data = world.blocks.data(*cell)
        slots = data.inventory.slots if data.inventory else []
        now = world.clock.ticks
        for number, raw in enumerate(slots):
            key = f"done_{number}"
            recipe = cooking_for(world.content, raw.item) if raw else None
            if not (is_lit and raw and recipe):
                data.values.pop(key, None)
                continue
            # A campfire that was copied from another world may hold any tick.
            latest = now + round(recipe.seconds * SLOWER_THAN_FURNACE * TICKS_PER_SECOND)
            done = data.values[key] = min(data.values.get(key, latest), latest)
            if done > now:
                world.events.emit(UpdateWanted(cell, (done - now) / TICKS_PER_SECOND))
                continue
            del data.values[key]
            slots[number] = raw.less(1)
            scatter(world, ItemStack(recipe.makes, recipe.count), middle_of(cell, 0.7), None, "cooked")
            world.events.emit(UpdateWanted(cell))  # For the rest of a stack, if a mod has put one there.
