"""Scheduled block updates: after a block is written, its neighbours get a `NeighborChanged` event.

Fluids, falling sand and torches all react to these events, so no system has to scan the world. An update
waits for its block's `delay` and then joins a queue, from which a fixed number are delivered on each tick.
A flood therefore takes more ticks, and never makes one tick longer.
"""

from collections import deque
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf

import numpy as np

from components import BlockChanged, Chunk, ColumnLoaded, NeighborChanged, RegionChanged, UpdateWanted
from components.chunk import UpdateCause, WrittenBox, split_update_key, update_key
from components.content.states import WATER, BlockState
from components.rules import TICKS_PER_SECOND
from components.voxels.grid import HEIGHT, SIZE, STEPS, Cell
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


@dataclass(slots=True)
class RegionSearch:
    """The work of scheduling the updates that a written box causes in one column."""

    chunk: Chunk
    box: WrittenBox
    cells: list[Cell] | None = None
    """The cells that are left to schedule, the next one last. None until the column has been searched."""


class BlockUpdateSystem(System):
    """Reads `BlockChanged`, `RegionChanged` and `UpdateWanted`. Emits `NeighborChanged` and `RandomTick`.

    It emits `TicksMissed` too. Only the kinds of block that have a listener get these events. What is pending
    is recorded in each `Chunk`, so that it is saved with the column and queued again on `ColumnLoaded`.
    """

    def __init__(self) -> None:
        events = self.world.events
        self.changes = events.reader(BlockChanged)
        self.regions = events.reader(RegionChanged)
        self.requests = events.reader(UpdateWanted)
        self.loads = events.reader(ColumnLoaded)
        self.waiting: dict[int, list[int]] = {}
        """The updates that become due on each tick, as a flat list of three numbers for each: its column's
        x and z, and its `update_key`. A tuple for each would slow the garbage collector."""
        self.due_ticks: list[int] = []
        """The keys of `waiting`, as a heap."""
        self.ready: deque[int] = deque()
        """The updates that are due now, flattened in the same way."""
        self.region_searches: deque[RegionSearch] = deque()
        """Those that are unfinished, and continue on later ticks."""
        self.listeners = Listeners(self.world)
        self.random_ticks = RandomTicks(self.world, self.listeners)
        for chunk in self.world.blocks.chunks.values():
            self._resume(chunk)

    def process(self, dt: float) -> None:
        now = self.world.clock.ticks
        if self.changes.queue or self.regions.queue or self.requests.queue or self.loads.queue:
            self._read_events(now)
        if self.region_searches:
            self._search_regions()
        while self.due_ticks and self.due_ticks[0] <= now:
            self.ready.extend(self.waiting.pop(heappop(self.due_ticks)))
        if self.ready:
            for _ in range(min(UPDATES_PER_TICK, len(self.ready) // 3)):
                self._deliver(self.ready.popleft(), self.ready.popleft(), self.ready.popleft())
        self.random_ticks.emit()

    def store_pending(self) -> None:
        self._read_events(self.world.clock.ticks + 1)  # As the next tick would.
        self.random_ticks.missed.note_writes()

    def _read_events(self, now: int) -> None:
        blocks = self.world.blocks
        for load in self.loads:
            if chunk := blocks.chunks.get(load.key):
                self._resume(chunk)
        for request in self.requests:
            self._schedule(request.cell, UpdateCause.REQUEST, now, request.seconds)
        if not (self.changes.queue or self.regions.queue):
            return
        listened_for = self.listeners.names(NeighborChanged)
        for change in self.changes:
            self._schedule_around_cell(change.cell, _cause_of(change), listened_for, now)
        for region in self.regions:
            box = WrittenBox(region.low, region.high, _cause_of(region))
            (x0, _, z0), (x1, _, z1) = region.low, region.high
            for key in touched_columns(x0, z0, x1, z1) if listened_for else ():
                if chunk := blocks.chunks.get(key):
                    chunk.written_boxes.append(box)
                    blocks.touch(chunk)
                    self.region_searches.append(RegionSearch(chunk, box))

    def _resume(self, chunk: Chunk) -> None:
        """Queue what was pending when a column was unloaded or saved. What is overdue is due at once."""
        for key, tick in chunk.updates.items():
            self._queue(chunk, key, tick)
        self.region_searches.extend(RegionSearch(chunk, box) for box in chunk.written_boxes)

    def _schedule(self, cell: Cell, cause: UpdateCause, now: int, seconds: float) -> None:
        """Schedule an update for a cell, unless one with the same cause is already due no later."""
        x, y, z = cell
        chunk = self.world.blocks.chunks.get((x >> 4, z >> 4))
        if chunk is None or not 0 <= y < HEIGHT:
            return
        key = update_key(cell, cause)
        # A write is noticed on the tick after it is made, which counts towards the wait.
        tick = now + round(seconds * TICKS_PER_SECOND) - 1
        if key not in chunk.updates or tick < chunk.updates[key]:
            chunk.updates[key] = tick
            self.world.blocks.touch(chunk)
            self._queue(chunk, key, tick)

    def _queue(self, chunk: Chunk, key: int, tick: int) -> None:
        if tick not in self.waiting:
            self.waiting[tick] = []
            heappush(self.due_ticks, tick)
        self.waiting[tick] += (*chunk.key, key)

    def _deliver(self, column_x: int, column_z: int, key: int) -> None:
        """Emit an update, unless its column has unloaded or an earlier request has taken its place."""
        world = self.world
        chunk = world.blocks.chunks.get((column_x, column_z))
        if chunk is None or chunk.updates.get(key, inf) > world.clock.ticks:
            return
        del chunk.updates[key]
        world.blocks.touch(chunk)
        cell, cause = split_update_key(chunk.key, key)
        state = world.content.states[chunk.blocks.get(*cell)]
        if cause == UpdateCause.WATER and not state.depth:
            return
        name = WATER if cause == UpdateCause.WATER and state.waterlogged else state.name
        world.events.emit(NeighborChanged(cell, name, by_script=cause == UpdateCause.SCRIPT))

    def _schedule_around_cell(self, cell: Cell, cause: UpdateCause, names: frozenset[str], now: int) -> None:
        """Schedule updates for those neighbours of a written cell whose blocks are in `names`."""
        at = self.world.blocks.at
        x, y, z = cell
        if state := at(x, y, z):
            self._schedule_block(cell, state, cause, now, state.name in names and _updates_itself(state))
        for dx, dy, dz in STEPS:
            if (state := at(x + dx, y + dy, z + dz)) and (state.name in names or state.waterlogged):
                self._schedule_block((x + dx, y + dy, z + dz), state, cause, now, state.name in names)

    def _schedule_block(
        self, cell: Cell, state: BlockState, cause: UpdateCause, now: int, wanted: bool
    ) -> None:
        """Schedule a block's own update if that is `wanted`, and another for any water in it."""
        if wanted:
            self._schedule(cell, cause, now, state.definition.delay)
        if state.waterlogged:
            self._schedule(cell, UpdateCause.WATER, now, self.world.content.blocks[WATER].delay)

    def _search_regions(self) -> None:
        """Spend one tick's budget on the oldest searches."""
        listened_for = self.listeners.names(NeighborChanged)
        work = 0
        while self.region_searches and work < MAX_REGION_WORK_PER_TICK:
            if (cost := self._advance(self.region_searches[0], listened_for)) is None:
                self.region_searches.popleft()
            else:
                work += cost

    def _advance(self, search: RegionSearch, names: frozenset[str]) -> int | None:
        """Do the next step of a search and return its cost, or None if it has ended."""
        blocks = self.world.blocks
        chunk, box = search.chunk, search.box
        if blocks.chunks.get(chunk.key) is not chunk:
            return None  # It has unloaded, and will be searched again when it loads.
        if search.cells is None:
            search.cells, cost = self._search_region(chunk, box, names)
            search.cells.reverse()
            return cost
        if search.cells:
            self._schedule_in_region(search.cells.pop(), box, names)
            return 1
        if box in chunk.written_boxes:
            chunk.written_boxes.remove(box)
            blocks.touch(chunk)
        return None

    def _schedule_in_region(self, cell: Cell, box: WrittenBox, names: frozenset[str]) -> None:
        if state := self.world.blocks.at(*cell):
            is_inside = all(low <= at <= high for low, at, high in zip(box.low, cell, box.high, strict=True))
            wanted = state.name in names and (_updates_itself(state) or not is_inside)
            self._schedule_block(cell, state, box.cause, self.world.clock.ticks, wanted)

    def _search_region(
        self, chunk: Chunk, region: WrittenBox, names: frozenset[str]
    ) -> tuple[list[Cell], int]:
        """The cells of one column that need an update after a region was written, and the search's cost.

        Those are the blocks with a listener that touch the region from outside, and the blocks inside it that
        update themselves.
        """
        key = chunk.key
        bottom = max(region.low[1] - 2, 0)
        ids = chunk.blocks.array()[bottom : region.high[1] + 3]
        waterlogged = self.world.content.by_id(_is_waterlogged, bool)
        listened_for = (self.listeners.table(names) | waterlogged)[ids]
        if not listened_for.any():
            return [], QUICK_CHECK_COST
        # Skip a block whose six neighbours are all the same as itself, as inside a lake or a dune.
        buried = np.zeros(ids.shape, bool)
        inner = ids[1:-1, 1:-1, 1:-1]
        buried[1:-1, 1:-1, 1:-1] = np.all(
            [np.roll(ids, way, axis)[1:-1, 1:-1, 1:-1] == inner for axis in range(3) for way in (1, -1)],
            axis=0,
        )
        found = np.argwhere(listened_for & ~buried)
        # The array is indexed [y, z, x], and a cell is (x, y, z) in world coordinates.
        cells = found[:, [2, 0, 1]] + (key[0] * SIZE, bottom, key[1] * SIZE)
        steps_away = np.maximum(np.maximum(region.low - cells, cells - region.high), 0).sum(axis=1)
        updates_itself = self.world.content.by_id(_updates_itself, bool) | waterlogged
        wanted = (steps_away == 1) | ((steps_away == 0) & updates_itself[ids[tuple(found.T)]])
        return [(x, y, z) for x, y, z in cells[wanted].tolist()], QUICK_CHECK_COST + FULL_SEARCH_COST


def _cause_of(write: BlockChanged | RegionChanged) -> UpdateCause:
    return UpdateCause.SCRIPT if write.by_script else UpdateCause.WRITE


def _is_waterlogged(state: BlockState) -> bool:
    return state.waterlogged


def _updates_itself(state: BlockState) -> bool:
    """Whether a block needs an update when it is itself written: it may have to flow, fall or connect."""
    return bool(state.definition.flow or state.definition.falls or state.shape.arms)
