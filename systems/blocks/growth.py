"""Saplings and crops grow, and grass spreads."""

from itertools import product

from components import NeighborChanged, RandomTick, TicksMissed
from components.content.blocks import Growth
from components.content.states import BlockState
from components.rules import RANDOM_TICK_SECONDS
from components.voxels.grid import DOWN, HEADINGS, STEPS, UP, Cell, in_world, moved
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.soil import covers_soil
from systems.shared.blocks.support_rules import is_supported
from systems.shared.blocks.trees import TreeShape, grow

MIN_LIGHT_LEVEL = 9
"""Nothing grows in less light than this. Sky light counts by night too."""
WATER_REACH_BLOCKS = 4
SPREAD_ATTEMPTS = 3
"""How many random neighbours a grass block tries to spread to on each random tick."""
SPREAD_OFFSETS = [(dx, dy, dz) for dz, dy, dx in product((-1, 0, 1), repeat=3)]
TREE_VARIANTS = 16
"""How many different shapes each kind of tree can grow into."""


@run_if(has_events)
class GrowthSystem(System):
    """Reads `RandomTick`, `TicksMissed` and `NeighborChanged`. Writes the blocks that grow or spread."""

    def __init__(self) -> None:
        events = self.world.events
        self.growing = events.reader(RandomTick, block="#grows")
        self.missed = events.reader(TicksMissed, block="#grows")
        self.spreading = events.reader(RandomTick)
        """It names no block, so that those which spread get their ticks only where there is bare soil."""
        self.covered = events.reader(NeighborChanged, block="#spreads_over")

    def process(self, dt: float) -> None:
        blocks = self.world.blocks
        for tick in self.growing:
            state = blocks.at(*tick.cell)
            if state and state.definition.grows and self._is_lit(tick.cell):
                growth = state.definition.grows
                if self.world.random.random() < self._chance(tick.cell, growth):
                    self._grow(tick.cell, state, growth)
        for missed in self.missed:
            self._catch_up(missed.cell, missed.seconds)
        for tick in self.spreading:
            state = blocks.at(*tick.cell)
            if state and state.definition.spreads_over:
                self._spread(tick, state.definition.spreads_over)
        for update in self.covered:
            state = blocks.at(*update.cell)
            if update.by_script or not (state and state.definition.spreads_over):
                continue
            if self._is_covered(update.cell):
                blocks[update.cell] = state.definition.spreads_over

    def _spread(self, tick: RandomTick, soil: str) -> None:
        """Try to copy a block such as grass onto lit, uncovered `soil` in the 3 x 3 x 3 cells around it."""
        blocks, random = self.world.blocks, self.world.random.random
        x, y, z = tick.cell
        for _ in range(SPREAD_ATTEMPTS):
            dx, dy, dz = SPREAD_OFFSETS[int(random() * len(SPREAD_OFFSETS))]
            target = blocks.at(x + dx, y + dy, z + dz)
            if target and target.name == soil:
                cell = x + dx, y + dy, z + dz
                if not self._is_covered(cell) and self._is_lit(moved(cell, STEPS[UP])):
                    blocks[cell] = tick.block

    def _is_lit(self, cell: Cell) -> bool:
        levels = self.world.blocks.light(*cell)
        return levels is not None and max(levels) >= MIN_LIGHT_LEVEL

    def _is_covered(self, cell: Cell) -> bool:
        x, y, z = cell
        above = self.world.blocks.at(x, y + 1, z)
        return above is not None and covers_soil(above)

    def _chance(self, cell: Cell, growth: Growth) -> float:
        """How likely a block is to grow on one random tick."""
        return growth.chance * 2 if growth.thirsty and self._is_watered(cell) else growth.chance

    def _catch_up(self, cell: Cell, seconds: float) -> None:
        """Grow a block as much as the random ticks of some `seconds` would have.

        Growth is a Poisson process, so the waits between its steps can be drawn directly: they have an
        exponential distribution.
        """
        blocks = self.world.blocks
        state = blocks.at(*cell)
        if not (state and (growth := state.definition.grows) and growth.chance and self._is_lit(cell)):
            return
        steps_per_second = min(self._chance(cell, growth), 1) / RANDOM_TICK_SECONDS
        while state and state.definition.grows == growth:
            seconds -= self.world.random.expovariate(steps_per_second)
            if seconds < 0:
                return
            self._grow(cell, state, growth)
            if blocks.at(*cell) is state:
                return  # It is ripe, or is a sapling with no room.
            state = blocks.at(*cell)

    def _grow(self, cell: Cell, state: BlockState, growth: Growth) -> None:
        """Turn a sapling into a tree, advance a crop's `age` by one, or have a ripe stem bear fruit."""
        if growth.tree:
            self._grow_tree(cell, growth.tree)
            return
        ages = state.definition.states["age"]
        if growth.fruit and state.properties["age"] == ages[-1]:
            self._bear(cell, growth.fruit)
            return
        next_age = min(ages.index(state.properties["age"]) + 1, len(ages) - 1)
        # A crop with no soil was set by a script, and its growing must not bring down those beside it.
        by_script = not is_supported(self.world.blocks, self.world.content, cell, state)
        self.world.blocks.write_one(cell, state.but(age=ages[next_age]), by_script)

    def _bear(self, stem: Cell, fruit: str) -> None:
        """Set a fruit down on a random side, if the ground there is free and no other is beside the stem."""
        blocks = self.world.blocks
        sides = [moved(stem, step) for step in HEADINGS.values()]
        if any(blocks[side] in (fruit, None) for side in sides):  # None is unloaded terrain.
            return
        side = self.world.random.choice(sides)
        ground = blocks.at(*moved(side, STEPS[DOWN]))
        if ground and ground.solids and self._is_free(side, through_leaves=False):
            blocks[side] = fruit

    def _is_watered(self, cell: Cell) -> bool:
        """Whether a harmless fluid is nearby, at the level of the soil under a crop."""
        across = range(-WATER_REACH_BLOCKS, WATER_REACH_BLOCKS + 1)
        around = (self.world.blocks.at(*moved(cell, (dx, -1, dz))) for dx in across for dz in across)
        return any(state and state.depth and not state.definition.hurts for state in around)

    def _grow_tree(self, root: Cell, name: str) -> None:
        """Build a tree if there is room for all of its wood. Leaves go only in the cells that are free."""
        blocks = self.world.blocks
        tree = self.world.content.trees[name]
        shape = TreeShape(tree.height, tree.crown, tree.radius, tree.branches)
        variant = self.world.random.randrange(TREE_VARIANTS)
        wood_offsets, leaf_offsets = grow(shape, f"{name} {variant}")
        wood = [moved(root, offset) for offset in wood_offsets]
        if not all(cell == root or self._is_free(cell, through_leaves=True) for cell in wood):
            return
        for cell in wood:
            blocks[cell] = tree.trunk
        for offset in leaf_offsets:
            cell = moved(root, offset)
            if self._is_free(cell, through_leaves=False):
                blocks[cell] = tree.leaves

    def _is_free(self, cell: Cell, through_leaves: bool) -> bool:
        """Whether a tree may grow into a cell. With `through_leaves`, another tree's leaves count as free."""
        state = self.world.blocks.at(*cell) if in_world(*cell) else None
        if state is None:
            return False
        block = state.definition
        return (block.replaceable and not block.fluid) or (through_leaves and block.decays)
