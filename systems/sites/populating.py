"""Making the creatures and carts that the pieces of a site have, once.

A new column arrives with each of them noted in the block data of its cell. The note is removed as the entity
is made, and both are saved with the column, so none is lost or made twice. It waits until someone comes near,
since a creature costs a little on every tick, and a traveller passes most mineshafts at a distance.
"""

from itertools import compress

import esper
import numpy as np

from components import Chunk, ColumnLoaded, Creature, Intent, Position, Viewer
from components.entities.villager import Villager
from components.land import UNSPAWNED
from components.voxels.grid import Cell, ColumnKey, column_at, middle_of
from systems.core.run_conditions import has_events, has_work_left, run_if
from systems.core.system import System

REACH_COLUMNS = 5
"""Further than a guest is sent creatures, and than they stir."""


@run_if(has_events, has_work_left(lambda self: self.waiting))
class PopulatingSystem(System):
    """Reads `ColumnLoaded` and each `Viewer`. Creates entities."""

    def __init__(self) -> None:
        self.loads = self.world.events.reader(ColumnLoaded)
        self.waiting = set(self.world.blocks.with_data)
        """The loaded columns that may have entities to make."""

    def process(self, dt: float) -> None:
        chunks = self.world.blocks.chunks
        for load in self.loads:
            if load.key in chunks and _noted_cells(chunks[load.key]):
                self.waiting.add(load.key)
        self.waiting = {key for key in self.waiting if key in chunks}
        for key in _near_a_viewer(sorted(self.waiting)):
            self.waiting.remove(key)
            for cell in _noted_cells(chunks[key]):
                self._spawn(chunks[key], cell)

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


def _noted_cells(chunk: Chunk) -> list[Cell]:
    return sorted(cell for cell, data in chunk.data.items() if UNSPAWNED in data.values)


def _near_a_viewer(keys: list[ColumnKey]) -> list[ColumnKey]:
    """Those of some columns that are within reach of a viewer, or all of them if there is no viewer."""
    viewers = [column_at(position.value) for _, (position, _) in esper.get_components(Position, Viewer)]
    if not (keys and viewers):
        return keys
    offsets = np.array(keys)[:, np.newaxis] - np.array(viewers)  # [column, viewer, x or z]
    distances = np.abs(offsets).max(axis=2).min(axis=1)
    return list(compress(keys, distances <= REACH_COLUMNS))
