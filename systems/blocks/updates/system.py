"""Scheduled block updates: after a block is written, its neighbours get a `NeighborChanged` event.

Fluids, falling sand and torches all react to these events, so no system has to scan the world. An update
waits for its block's `delay` and then joins a queue, from which a fixed number are delivered on each tick.
A flood therefore takes more ticks, and never makes one tick longer.
"""

from collections import defaultdict, deque
from collections.abc import Iterator

import numpy as np

from components import BlockChanged, Chunk, ColumnLoaded, NeighborChanged, RegionChanged, UpdateWanted
from components.chunk import cell_of, index_of
from components.content.states import BlockState
from components.rules import TICKS_PER_SECOND
from components.voxels.grid import HEIGHT, SIZE, STEPS, Cell, ColumnKey
from systems.blocks.updates.listeners import Listeners
from systems.blocks.updates.random_ticks import RandomTicks
from systems.core.system import System
from systems.shared.chunks.neighbourhood import touched_columns

UPDATES_PER_TICK = 48
"""The most `NeighborChanged` events that one tick emits."""
MAX_REGION_WORK_PER_TICK = 256
"""The budget for scheduling updates around written regions. Scheduling one block costs 1."""
QUICK_CHECK_COST = 16
"""The cost of checking whether a column has any block with a listener."""
FULL_SEARCH_COST = 112
"""The cost of finding those blocks in a column that has some."""


class BlockUpdateSystem(System):
    """Reads `BlockChanged`, `RegionChanged` and `UpdateWanted`. Emits `NeighborChanged` and `RandomTick`.

    Only the kinds of block that have a listener get these events. Each `Chunk` records its cells with a
    pending update in `due`, so that they are saved with the column and queued again on `ColumnLoaded`.
    """

    def __init__(self) -> None:
        events = self.world.events
        self.changes = events.reader(BlockChanged)
        self.regions = events.reader(RegionChanged)
        self.requests = events.reader(UpdateWanted)
        self.loads = events.reader(ColumnLoaded)
        self.waiting: defaultdict[int, list[int]] = defaultdict(list)
        """The cells that become due on each tick, as a flat list: x, y, z, x, y, z. A tuple for each cell
        would slow the garbage collector."""
        self.ready: deque[int] = deque()
        """The cells that are due now, flattened in the same way."""
        self.region_searches: deque[Iterator[Cell | int]] = deque()
        """The unfinished `_search_region` generators, which continue on later ticks."""
        self.listeners = Listeners(self.world)
        self.random_ticks = RandomTicks(self.world, self.listeners)
        for chunk in self.world.blocks.chunks.values():
            self._resume(chunk)

    def process(self, dt: float) -> None:
        world = self.world
        for load in self.loads:
            if chunk := world.blocks.chunks.get(load.key):
                self._resume(chunk)
        for request in self.requests:
            self._schedule(request.cell, request.seconds)
        if self.changes.queue or self.regions.queue or self.region_searches:
            self._schedule_around_writes(self.listeners.names(NeighborChanged))
        while self.waiting and (tick := min(self.waiting)) <= world.clock.ticks:
            self.ready.extend(self.waiting.pop(tick))
        for _ in range(min(UPDATES_PER_TICK, len(self.ready) // 3)):
            cell = x, y, z = self.ready.popleft(), self.ready.popleft(), self.ready.popleft()
            chunk = world.blocks.chunks.get((x >> 4, z >> 4))
            if chunk and index_of(x, y, z) in chunk.due and (block := world.blocks[cell]):
                chunk.due.remove(index_of(x, y, z))
                world.events.emit(NeighborChanged(cell, block))
        self.random_ticks.emit()

    def _resume(self, chunk: Chunk) -> None:
        """Queue the updates that were pending when a column was unloaded or saved."""
        for index in sorted(chunk.due):
            self.ready.extend(cell_of(chunk.key, index))

    def _schedule(self, cell: Cell, seconds: float) -> None:
        """Schedule an update for a cell, unless the cell already has one pending."""
        x, y, z = cell
        chunk = self.world.blocks.chunks.get((x >> 4, z >> 4))
        if chunk and 0 <= y < HEIGHT and index_of(x, y, z) not in chunk.due:
            chunk.due.add(index_of(x, y, z))
            self.world.blocks.touch(chunk)
            # A write is noticed on the tick after it is made, which counts towards the wait.
            due_tick = self.world.clock.ticks + round(seconds * TICKS_PER_SECOND) - 1
            self.waiting[due_tick].extend(cell)

    def _schedule_around_writes(self, listened_for: frozenset[str]) -> None:
        """Schedule updates for the neighbours of the cells and regions that have been written."""
        at = self.world.blocks.at
        for change in self.changes:
            x, y, z = change.cell
            if (state := at(x, y, z)) and state.name in listened_for and _updates_itself(state):
                self._schedule(change.cell, state.definition.delay)
            for dx, dy, dz in STEPS:
                if (state := at(x + dx, y + dy, z + dz)) and state.name in listened_for:
                    self._schedule((x + dx, y + dy, z + dz), state.definition.delay)
        for region in self.regions:
            (x0, _, z0), (x1, _, z1) = region.low, region.high
            keys = touched_columns(x0, z0, x1, z1) if listened_for else ()
            self.region_searches.extend(self._search_region(key, region, listened_for) for key in keys)
        work = 0
        while self.region_searches and work < MAX_REGION_WORK_PER_TICK:
            if (found := next(self.region_searches[0], None)) is None:
                self.region_searches.popleft()
            elif isinstance(found, int):
                work += found
            elif state := at(*found):
                work += 1
                self._schedule(found, state.definition.delay)

    def _search_region(
        self, key: ColumnKey, region: RegionChanged, names: frozenset[str]
    ) -> Iterator[Cell | int]:
        """Yield the cells of one column that need an update after a region was written.

        Those are the blocks in `names` that touch the region from outside, and the blocks inside it that
        update themselves. The generator also yields plain ints, each the cost of a step of the search, so
        that the caller can pause it when the tick's budget is spent.
        """
        if (chunk := self.world.blocks.chunks.get(key)) is None:
            return
        bottom = max(region.low[1] - 2, 0)
        ids = chunk.blocks.array()[bottom : region.high[1] + 3]
        yield QUICK_CHECK_COST
        if not self.listeners.table(names)[ids].any():
            return
        yield FULL_SEARCH_COST
        # Skip a block whose six neighbours are all the same as itself, as inside a lake or a dune.
        buried = np.zeros(ids.shape, bool)
        inner = ids[1:-1, 1:-1, 1:-1]
        buried[1:-1, 1:-1, 1:-1] = np.all(
            [np.roll(ids, way, axis)[1:-1, 1:-1, 1:-1] == inner for axis in range(3) for way in (1, -1)],
            axis=0,
        )
        found = np.argwhere(self.listeners.table(names)[ids] & ~buried)
        # The array is indexed [y, z, x], and a cell is (x, y, z) in world coordinates.
        cells = found[:, [2, 0, 1]] + (key[0] * SIZE, bottom, key[1] * SIZE)
        steps_away = np.maximum(np.maximum(region.low - cells, cells - region.high), 0).sum(axis=1)
        updates_itself = self.listeners.table(
            frozenset(name for name in names if _updates_itself(self.world.content.block(name)))
        )
        wanted = (steps_away == 1) | ((steps_away == 0) & updates_itself[ids[tuple(found.T)]])
        yield from ((x, y, z) for x, y, z in cells[wanted].tolist())


def _updates_itself(state: BlockState) -> bool:
    """Whether a block needs an update when it is itself written: it may have to flow, fall or connect."""
    return bool(state.definition.flow or state.definition.falls or state.shape.arms)
