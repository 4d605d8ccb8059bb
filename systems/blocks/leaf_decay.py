"""Leaves wither when their tree is felled."""

from collections import deque
from collections.abc import Iterator

from components import BlockChanged, NeighborChanged, UpdateWanted
from components.content.states import BlockState
from components.voxels.grid import STEPS, Cell
from systems.actions.building import break_block
from systems.core.system import System

REACH = 6
"""How many steps through leaves a log keeps them alive."""
LINGER = (1.0, 9.0)
"""Seconds."""
SEARCHES_PER_TICK = 3


class DecaySystem(System):
    """Reads `BlockChanged` and `NeighborChanged`. Breaks blocks that `decay` when no `#log` is near."""

    def __init__(self) -> None:
        self.changes = self.world.events.reader(BlockChanged)
        self.updates = self.world.events.reader(NeighborChanged, block="#decays")
        self.felled: deque[Cell] = deque()

    def process(self, dt: float) -> None:
        world, logs = self.world, self.world.content.named("#log")
        self.felled.extend(
            change.cell for change in self.changes if change.was in logs and change.block not in logs
        )
        if self.felled:
            for cell, state in self._crown(self.felled.popleft()):
                if state and state.definition.decays:
                    world.events.emit(UpdateWanted(cell, world.random.uniform(*LINGER)))
        for _, update in zip(range(SEARCHES_PER_TICK), self.updates, strict=False):
            leaves = world.blocks.at(*update.cell)
            if leaves is None or leaves.properties.get("placed") != "no":
                continue
            # Unloaded terrain may hold a log.
            if not any(state is None or state.name in logs for _, state in self._crown(update.cell)):
                break_block(world, update.cell, cause="decayed")

    def _crown(self, start: Cell) -> Iterator[tuple[Cell, BlockState | None]]:
        """The leaves within reach of a cell, and whatever they touch, nearest first."""
        seen, edge = {start}, [start]
        for _ in range(REACH):
            reached, edge = [(x + dx, y + dy, z + dz) for x, y, z in edge for dx, dy, dz in STEPS], []
            for cell in reached:
                if cell not in seen:
                    seen.add(cell)
                    yield cell, (state := self.world.blocks.at(*cell))
                    if state and state.definition.decays:
                        edge.append(cell)
