"""Telling blocks that a neighbour has changed, or that their random turn has come."""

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
MARKS_PER_TICK = 256
"""How many of the blocks round a written region are scheduled on one tick."""
GLANCE, SEARCH = 16, 112


class BlockUpdateSystem(System):
    """Reads `BlockChanged`, `RegionChanged` and `UpdateWanted`. Emits `NeighborChanged` and `RandomTick`.

    Only the kinds of block that something listens for get them. What is waiting is in each `Chunk`'s `due`.
    """

    def __init__(self) -> None:
        events = self.world.events
        self.cells, self.regions = events.reader(BlockChanged), events.reader(RegionChanged)
        self.wishes, self.loads = events.reader(UpdateWanted), events.reader(ColumnLoaded)
        self.waiting: defaultdict[int, list[int]] = defaultdict(list)
        """For each tick, the x, y and z of each cell in turn. Tuples would slow the collector."""
        self.ready: deque[int] = deque()
        self.unsearched: deque[Iterator[Cell | int]] = deque()
        self.listeners = Listeners(self.world)
        self.random_ticks = RandomTicks(self.world, self.listeners)
        for chunk in self.world.blocks.chunks.values():
            self._resume(chunk)

    def process(self, dt: float) -> None:
        world = self.world
        for load in self.loads:
            if chunk := world.blocks.chunks.get(load.key):
                self._resume(chunk)
        for wish in self.wishes:
            self._schedule(wish.cell, wish.seconds)
        if self.cells.queue or self.regions.queue or self.unsearched:
            self._notice_writes(self.listeners.names(NeighborChanged))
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
        for index in sorted(chunk.due):
            self.ready.extend(cell_of(chunk.key, index))

    def _schedule(self, cell: Cell, seconds: float) -> None:
        x, y, z = cell
        chunk = self.world.blocks.chunks.get((x >> 4, z >> 4))
        if chunk and 0 <= y < HEIGHT and index_of(x, y, z) not in chunk.due:
            chunk.due.add(index_of(x, y, z))
            self.world.blocks.touch(chunk)
            # A write is noticed on the tick after it is made, which counts towards the wait.
            self.waiting[self.world.clock.ticks + round(seconds * TICKS_PER_SECOND) - 1] += cell

    def _notice_writes(self, watchful: frozenset[str]) -> None:
        at = self.world.blocks.at
        for change in self.cells:
            x, y, z = change.cell
            if (state := at(x, y, z)) and state.name in watchful and _restless(state):
                self._schedule(change.cell, state.definition.delay)
            for dx, dy, dz in STEPS:
                if (state := at(x + dx, y + dy, z + dz)) and state.name in watchful:
                    self._schedule((x + dx, y + dy, z + dz), state.definition.delay)
        for region in self.regions:
            (x0, _, z0), (x1, _, z1) = region.low, region.high
            keys = touched_columns(x0, z0, x1, z1) if watchful else ()
            self.unsearched.extend(self._touching(key, region, watchful) for key in keys)
        work = 0
        while self.unsearched and work < MARKS_PER_TICK:
            if (found := next(self.unsearched[0], None)) is None:
                self.unsearched.popleft()
            elif isinstance(found, int):
                work += found
            elif state := at(*found):
                work += 1
                self._schedule(found, state.definition.delay)

    def _touching(self, key: ColumnKey, region: RegionChanged, names: frozenset[str]) -> Iterator[Cell | int]:
        """A column's blocks of some kinds that are right beside a region, or in it and restless.

        A number among them is what the search has cost, counted in marks.
        """
        if (chunk := self.world.blocks.chunks.get(key)) is None:
            return
        bottom = max(region.low[1] - 2, 0)
        ids = chunk.blocks.array()[bottom : region.high[1] + 3]
        yield GLANCE
        if not self.listeners.table(names)[ids].any():
            return
        yield SEARCH
        # The inside of a lake or a dune has nothing to react to.
        buried, inner = np.zeros(ids.shape, bool), ids[1:-1, 1:-1, 1:-1]
        buried[1:-1, 1:-1, 1:-1] = np.all(
            [np.roll(ids, way, axis)[1:-1, 1:-1, 1:-1] == inner for axis in range(3) for way in (1, -1)],
            axis=0,
        )
        found = np.argwhere(self.listeners.table(names)[ids] & ~buried)
        cells = found[:, [2, 0, 1]] + (key[0] * SIZE, bottom, key[1] * SIZE)
        steps_away = np.maximum(np.maximum(region.low - cells, cells - region.high), 0).sum(axis=1)
        restless = self.listeners.table(
            frozenset(name for name in names if _restless(self.world.content.block(name)))
        )
        wanted = (steps_away == 1) | ((steps_away == 0) & restless[ids[tuple(found.T)]])
        yield from ((x, y, z) for x, y, z in cells[wanted].tolist())


def _restless(state: BlockState) -> bool:
    """Whether a block may have something to do as soon as it is written."""
    return bool(state.definition.flow or state.definition.falls or state.shape.arms)
