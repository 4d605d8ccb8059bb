"""Leaf decay: leaves disappear when their tree is cut down.

A leaf block lives while a log is a few steps away through other leaves, which a breadth-first search finds
out. Removing a log schedules that check for each leaf near it, each after a delay of its own.
"""

from collections import deque
from collections.abc import Iterator

from components import BlockChanged, NeighborChanged, UpdateWanted
from components.content.states import BlockState
from components.rules import TICK
from components.voxels.grid import STEPS, Cell
from systems.actions.building import break_block
from systems.core.run_conditions import has_events, has_work_left, run_if
from systems.core.system import System

MAX_STEPS_TO_LOG = 6
"""How many steps through leaves a log can be from a leaf block and still keep it alive."""
DECAY_DELAY_TICKS = range(60, 540)
"""The wait between a log's removal and the check of a leaf block is one of these."""
MAX_SEARCHES_PER_TICK = 3


@run_if(has_events, has_work_left(lambda self: self.removed_logs))
class DecaySystem(System):
    """Reads `BlockChanged` and `NeighborChanged`. Emits `UpdateWanted`. Breaks leaves far from any `#log`."""

    def __init__(self) -> None:
        self.changes = self.world.events.reader(BlockChanged)
        self.updates = self.world.events.reader(NeighborChanged, block="#decays")
        self.removed_logs: deque[tuple[Cell, int]] = deque()
        """Each with the tick on which its removal was noticed."""

    def process(self, dt: float) -> None:
        world = self.world
        self._note_removed_logs(world.clock.ticks)
        if self.removed_logs:
            self._schedule_checks(*self.removed_logs.popleft())
        logs = world.content.named("#log")
        searches = 0
        for update in self.updates:
            leaves = world.blocks.at(*update.cell)
            if update.by_script or leaves is None or leaves.properties.get("placed") != "no":
                continue
            searches += 1
            if searches > MAX_SEARCHES_PER_TICK:
                self._check_later(update.cell, world.clock.ticks)
            # A state of None is unloaded terrain, which may hold a log.
            elif not any(
                state is None or state.name in logs for _, state in self._search_leaves(update.cell)
            ):
                break_block(world, update.cell, cause="decayed")

    def store_pending(self) -> None:
        self._note_removed_logs(self.world.clock.ticks + 1)  # As the next tick would.
        while self.removed_logs:
            self._schedule_checks(*self.removed_logs.popleft())

    def _note_removed_logs(self, now: int) -> None:
        logs = self.world.content.named("#log")
        for change in self.changes:
            if change.was in logs and change.block not in logs and not change.by_script:
                self.removed_logs.append((change.cell, now))

    def _schedule_checks(self, log: Cell, removed_at: int) -> None:
        for cell, state in self._search_leaves(log):
            if state and state.definition.decays:
                self._check_later(cell, removed_at)

    def _check_later(self, cell: Cell, since: int) -> None:
        """A save may call this early, so the delay comes from the cell and not from `world.random`."""
        delay_ticks = DECAY_DELAY_TICKS[hash((cell, since)) % len(DECAY_DELAY_TICKS)]
        ticks_left = max(since + delay_ticks - self.world.clock.ticks, 0)
        self.world.events.emit(UpdateWanted(cell, ticks_left * TICK))

    def _search_leaves(self, start: Cell) -> Iterator[tuple[Cell, BlockState | None]]:
        """Search breadth-first through leaves, and yield them and the blocks they touch, nearest first."""
        seen = {start}
        frontier = [start]
        for _ in range(MAX_STEPS_TO_LOG):
            neighbors = [(x + dx, y + dy, z + dz) for x, y, z in frontier for dx, dy, dz in STEPS]
            frontier = []
            for cell in neighbors:
                if cell not in seen:
                    seen.add(cell)
                    state = self.world.blocks.at(*cell)
                    yield cell, state
                    if state and state.definition.decays:
                        frontier.append(cell)
