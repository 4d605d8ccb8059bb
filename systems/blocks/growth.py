"""Saplings and wheat grow, and grass spreads."""

from components import NeighborChanged, RandomTick
from components.content.blocks import Growth
from components.content.states import BlockState, Filter
from components.voxels.grid import STEPS, UP, Cell, in_world, moved
from systems.core.system import System
from systems.shared.blocks.trees import Form, grow

LIGHT = 9
"""The least that anything grows in. Sky light counts by night too."""
WATER_REACH = 4
CREEPERS = 3
"""The cells that grass tries on each random tick."""


class GrowthSystem(System):
    """Reads `RandomTick` and `NeighborChanged`. Writes the blocks that have `grows` or `spreads_over`."""

    def __init__(self) -> None:
        events = self.world.events
        self.growing = events.reader(RandomTick, block="#grows")
        self.spreading = events.reader(RandomTick, block="#spreads_over")
        self.covered = events.reader(NeighborChanged, block="#spreads_over")

    def process(self, dt: float) -> None:
        blocks, random = self.world.blocks, self.world.random
        for tick in self.growing:
            if (state := blocks.at(*tick.cell)) and state.definition.grows and self._lit(tick.cell):
                self._grow(tick.cell, state, state.definition.grows)
        for tick in self.spreading:
            x, y, z = tick.cell
            soil = state.definition.spreads_over if (state := blocks.at(x, y, z)) else None
            for _ in range(CREEPERS if soil else 0):
                choice = int(random.random() * 27)
                cell = x + choice % 3 - 1, y + choice // 3 % 3 - 1, z + choice // 9 - 1
                bare = (there := blocks.at(*cell)) and there.name == soil
                if bare and not self._smothered(cell) and self._lit(moved(cell, STEPS[UP])):
                    blocks[cell] = tick.block
        for update in self.covered:
            state = blocks.at(*update.cell)
            if state and state.definition.spreads_over and self._smothered(update.cell):
                blocks[update.cell] = state.definition.spreads_over

    def _lit(self, cell: Cell) -> bool:
        return max(self.world.blocks.light(*cell) or (0,)) >= LIGHT

    def _smothered(self, cell: Cell) -> bool:
        above = self.world.blocks.at(*moved(cell, STEPS[UP]))
        return above is not None and (above.filter is Filter.OPAQUE or above.definition.fluid)

    def _grow(self, cell: Cell, state: BlockState, growth: Growth) -> None:
        if self.world.random.random() >= growth.chance * (2 if growth.thirsty and self._watered(cell) else 1):
            return
        if growth.tree:
            self._raise_tree(cell, growth.tree)
            return
        ages = state.definition.states["age"]
        self.world.blocks[cell] = state.but(
            age=ages[min(ages.index(state.properties["age"]) + 1, len(ages) - 1)]
        )

    def _watered(self, cell: Cell) -> bool:
        across = range(-WATER_REACH, WATER_REACH + 1)
        around = (self.world.blocks.at(*moved(cell, (dx, -1, dz))) for dx in across for dz in across)
        return any(state and state.depth and not state.definition.hurts for state in around)

    def _raise_tree(self, root: Cell, name: str) -> None:
        """It waits until there is room for its wood. Its leaves fill whatever is free."""
        blocks, tree = self.world.blocks, self.world.content.trees[name]
        form = Form(tree.height, tree.crown, tree.radius, tree.branches)
        wood, leaves = (
            [moved(root, c) for c in part] for part in grow(form, f"{name} {self.world.random.randrange(16)}")
        )

        def free(cell: Cell, through_leaves: bool) -> bool:
            state = blocks.at(*cell) if in_world(*cell) else None
            block = state.definition if state else None
            return bool(
                block and ((block.replaceable and not block.fluid) or (through_leaves and block.decays))
            )

        if all(cell == root or free(cell, through_leaves=True) for cell in wood):
            for cell in wood:
                blocks[cell] = tree.trunk
            for cell in leaves:
                if free(cell, through_leaves=False):
                    blocks[cell] = tree.leaves
