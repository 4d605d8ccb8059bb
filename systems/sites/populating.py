"""Making the creatures and carts that the pieces of a site have, once.

A new column arrives with each of them noted in the block data of its cell. The note is removed as the entity
is made, and both are saved with the column, so none is lost or made twice.
"""

import esper

from components import Chunk, ColumnLoaded, Creature, Intent
from components.entities.villager import Villager
from components.land import UNSPAWNED
from components.voxels.grid import Cell, middle_of
from systems.core.run_conditions import has_events, has_work_left, run_if
from systems.core.system import System


@run_if(has_events, has_work_left(lambda self: self.waiting))
class PopulatingSystem(System):
    """Reads `ColumnLoaded`. Creates entities."""

    def __init__(self) -> None:
        self.loads = self.world.events.reader(ColumnLoaded)
        self.waiting = set(self.world.blocks.with_data)
        """The loaded columns that have yet to be looked at."""

    def process(self, dt: float) -> None:
        blocks = self.world.blocks
        self.waiting.update(load.key for load in self.loads if load.key in blocks.with_data)
        while self.waiting:
            key = min(self.waiting)
            self.waiting.remove(key)
            if chunk := blocks.chunks.get(key):
                for cell in sorted(cell for cell, data in chunk.data.items() if UNSPAWNED in data.values):
                    self._spawn(chunk, cell)

    def _spawn(self, chunk: Chunk, cell: Cell) -> None:
        data = chunk.data[cell]
        kind, quarters = data.values[UNSPAWNED]
        if kind not in self.world.content.entity_kinds:
            return  # It waits for its mod to come back.
        del data.values[UNSPAWNED]
        if not (data.values or data.inventory):
            del chunk.data[cell]
        self.world.blocks.touch(chunk)
        entity = self.world.spawn(kind, middle_of(cell, height=0))
        if creature := esper.try_component(entity, Creature):
            creature.persistent = True
        if villager := esper.try_component(entity, Villager):
            villager.home = cell
        if intent := esper.try_component(entity, Intent):
            intent.yaw = 90.0 * quarters
