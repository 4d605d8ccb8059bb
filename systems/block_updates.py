"""Telling blocks that a neighbour has changed, or that their random turn has come."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import lru_cache

import esper
import numpy as np
from numpy.typing import NDArray

from components import (
    BlockChanged,
    Chunk,
    ColumnLoaded,
    NeighborChanged,
    Position,
    RandomTick,
    RegionChanged,
    UpdateWanted,
    Viewer,
)
from components.content.states import BlockState
from components.grid import HEIGHT, SIZE, STEPS, Cell, ColumnKey, around, column_at
from components.rules import TICKS_PER_SECOND
from systems.core.neighbourhood import touched_columns
from systems.core.system import System

UPDATES_PER_TICK = 48
MARKS_PER_TICK = 256
"""How many of the blocks round a written region are scheduled on one tick."""
GLANCE, SEARCH = 16, 112
RANDOM_TICK_SECONDS = 60
"""The average time between one block's random ticks."""
ROUND = 4
"""Seconds between the visits to one column."""
RANDOM_TICK_REACH, MOST_TICKED = 4, 400
"""Columns from a player. It shrinks, as far as 1, while that would be too many columns in all."""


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
        self.viewers = frozenset[ColumnKey]()
        self.unsearched: deque[Iterator[Cell | int]] = deque()
        self.tables: dict[tuple[frozenset[str], int], NDArray[np.bool_]] = {}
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
            self._notice_writes(self._listened_for(NeighborChanged))
        for tick in sorted(tick for tick in self.waiting if tick <= world.clock.ticks):
            self.ready.extend(self.waiting.pop(tick))
        for _ in range(min(UPDATES_PER_TICK, len(self.ready) // 3)):
            cell = x, y, z = self.ready.popleft(), self.ready.popleft(), self.ready.popleft()
            chunk = world.blocks.chunks.get((x >> 4, z >> 4))
            if chunk and _index(x, y, z) in chunk.due and (block := world.blocks[cell]):
                chunk.due.remove(_index(x, y, z))
                world.events.emit(NeighborChanged(cell, block))
        self._random_ticks()

    def _listened_for(self, kind: type) -> frozenset[str]:
        return _union(
            *(
                self.world.content.named(subject.block)
                for subject in self.world.subjects(kind)
                if subject.block
            )
        )

    def _table(self, names: frozenset[str]) -> NDArray[np.bool_]:
        """For each block id, whether it has one of the names."""
        states = self.world.content.states
        if (names, len(states)) not in self.tables:
            self.tables[names, len(states)] = np.array([state.name in names for state in states])
        return self.tables[names, len(states)]

    def _resume(self, chunk: Chunk) -> None:
        for index in sorted(chunk.due):
            self.ready.extend(_cell(chunk.key, index))

    def _schedule(self, cell: Cell, seconds: float) -> None:
        x, y, z = cell
        chunk = self.world.blocks.chunks.get((x >> 4, z >> 4))
        if chunk and 0 <= y < HEIGHT and _index(x, y, z) not in chunk.due:
            chunk.due.add(_index(x, y, z))
            chunk.edited = True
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
        if not self._table(names)[ids].any():
            return
        yield SEARCH
        # The inside of a lake or a dune has nothing to react to.
        buried, inner = np.zeros(ids.shape, bool), ids[1:-1, 1:-1, 1:-1]
        buried[1:-1, 1:-1, 1:-1] = np.all(
            [np.roll(ids, way, axis)[1:-1, 1:-1, 1:-1] == inner for axis in range(3) for way in (1, -1)],
            axis=0,
        )
        found = np.argwhere(self._table(names)[ids] & ~buried)
        cells = found[:, [2, 0, 1]] + (key[0] * SIZE, bottom, key[1] * SIZE)
        steps_away = np.maximum(np.maximum(region.low - cells, cells - region.high), 0).sum(axis=1)
        restless = self._table(frozenset(name for name in names if _restless(self.world.content.block(name))))
        wanted = (steps_away == 1) | ((steps_away == 0) & restless[ids[tuple(found.T)]])
        yield from ((x, y, z) for x, y, z in cells[wanted].tolist())

    def _random_ticks(self) -> None:
        """Each column is visited once a round, on a tick of its own, and a share of its cells is drawn."""
        world = self.world
        # In a crowd someone steps into another column on most ticks, so they are followed only each second.
        if not self.viewers or world.clock.ticks % TICKS_PER_SECOND == 1:
            found = esper.get_components(Position, Viewer)
            self.viewers = frozenset(column_at(position.value) for _, (position, _) in found)
        turns = _turns_near(self.viewers) if self.viewers else _turns(world.blocks.chunks)
        for x, z in turns.get(world.clock.ticks % (ROUND * TICKS_PER_SECOND), ()):
            chunk = world.blocks.chunks.get((x, z))
            if chunk is None or not (sections := chunk.blocks.top()):
                continue
            ids = np.frombuffer(
                b"".join([section.data for section in chunk.blocks.stack[:sections]]), np.uint16
            )
            drawn = np.frombuffer(
                world.random.randbytes(2 * (HEIGHT * SIZE * SIZE * ROUND // RANDOM_TICK_SECONDS)), "<u2"
            )
            drawn = drawn[drawn < len(ids)]
            for index in drawn[self._table(self._listened_for(RandomTick)).take(ids.take(drawn))].tolist():
                world.events.emit(RandomTick(_cell((x, z), index), world.content.states[ids[index]].name))


def _index(x: int, y: int, z: int) -> int:
    return y << 8 | (z & 15) << 4 | x & 15


def _cell(key: ColumnKey, index: int) -> Cell:
    return key[0] * SIZE + (index & 15), index >> 8, key[1] * SIZE + (index >> 4 & 15)


def _restless(state: BlockState) -> bool:
    """Whether a block may have something to do as soon as it is written."""
    return bool(state.definition.flow or state.definition.falls or state.shape.arms)


@lru_cache(maxsize=16)
def _union(*names: frozenset[str]) -> frozenset[str]:
    return frozenset[str]().union(*names)


def _turns(keys: Iterable[ColumnKey]) -> dict[int, list[ColumnKey]]:
    """The columns for each tick of a round."""
    turns: dict[int, list[ColumnKey]] = {}
    for x, z in sorted(keys):
        turns.setdefault((x * 27 + z * 3) % (ROUND * TICKS_PER_SECOND), []).append((x, z))
    return turns


@lru_cache(maxsize=4)
def _turns_near(viewers: frozenset[ColumnKey]) -> dict[int, list[ColumnKey]]:
    keys = {key for middle in viewers for key in around(middle)}
    for reach in range(2, RANDOM_TICK_REACH + 1):
        if len(keys) * (2 * reach + 1) ** 2 > MOST_TICKED * (2 * reach - 1) ** 2:
            break
        keys = {key for middle in viewers for key in around(middle, reach)}
    return _turns(keys)
