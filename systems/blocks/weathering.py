"""Copper slowly turns green, and concrete powder sets in water."""

from components import BlockChanged, NeighborChanged, RandomTick
from components.content.states import WATER
from components.voxels.grid import DOWN, STEPS, Cell, moved
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.conversion import convert

WEATHERING_CHANCE = 0.02
"""On each random tick. A stage lasts about 50 minutes while a player is near."""


@run_if(has_events)
class WeatheringSystem(System):
    """Turns a block into what it `weathers_to` or `sets_to`.

    Reads `RandomTick`, `NeighborChanged` and `BlockChanged`. Writes blocks.
    """

    def __init__(self) -> None:
        self.ticks = self.world.events.reader(RandomTick, block="#field:weathers_to")
        self.updates = self.world.events.reader(NeighborChanged, block="#field:sets_to")
        self.changes = self.world.events.reader(BlockChanged, block="#field:sets_to")

    def process(self, dt: float) -> None:
        world = self.world
        for tick in self.ticks:
            state = world.blocks.at(*tick.cell)
            if state and state.definition.weathers_to and world.random.random() < WEATHERING_CHANCE:
                convert(world.blocks, world.content, tick.cell, state, state.definition.weathers_to)
        for update in self.updates:
            if self._is_wet(update.cell):
                self._set(update.cell)
        for change in self.changes:
            if change.was == WATER:
                self._set(change.cell)  # It may have filled a puddle, and so have no water beside it.

    def _set(self, cell: Cell) -> None:
        world = self.world
        if (state := world.blocks.at(*cell)) and state.definition.sets_to:
            convert(world.blocks, world.content, cell, state, state.definition.sets_to)

    def _is_wet(self, cell: Cell) -> bool:
        """Whether a harmless fluid is beside or above a cell. Powder falls into any that is below."""
        around = (self.world.blocks.at(*moved(cell, step)) for step in STEPS if step != STEPS[DOWN])
        return any(state and state.depth and not state.definition.hurts for state in around)
