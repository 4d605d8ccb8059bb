"""Catching up on random ticks, so that a farm has grown when its owner comes back.

Only the columns near a player get random ticks. A column that holds a block which catches up keeps the time
of its last ones, in `Chunk.ticked_at`. When it is next lit or visited, each such block is sent a
`TicksMissed` with the time that has passed on the world's clock.
"""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from components import BlockChanged, Chunk, RegionChanged, TicksMissed
from components.chunk import cell_of
from components.events.builtin import ColumnLit
from components.rules import TICK
from components.voxels.grid import SIZE, Cell, ColumnKey
from systems.blocks.updates.listeners import Listeners
from systems.core.world import World
from systems.shared.chunks.neighbourhood import touched_columns

MAX_WORK_PER_TICK = 16
"""Telling one block costs 1, and so does searching one section."""


@dataclass(slots=True)
class CatchUp:
    """The work of telling the blocks of one column what they have missed, a section at a time."""

    chunk: Chunk
    until: int
    """The tick up to which they catch up."""
    seconds: float
    sections_searched: int = 0
    cells: list[Cell] = field(default_factory=list)
    """Those of the last section that have yet to be told, the next one last."""
    found_any: bool = False


class MissedTicks:
    """Emits `TicksMissed`. `cycle_ticks` is the usual time between two visits to a column."""

    def __init__(self, world: World, listeners: Listeners, cycle_ticks: int) -> None:
        self._world = world
        self._listeners = listeners
        self._cycle_ticks = cycle_ticks
        self._changes = world.events.reader(BlockChanged)
        self._regions = world.events.reader(RegionChanged)
        self._lights = world.events.reader(ColumnLit)
        self._searches: deque[CatchUp] = deque()
        self._searching: set[ColumnKey] = set()

    def emit(self) -> None:
        """Do one tick's share of the catching up."""
        if not (self._changes.queue or self._regions.queue or self._lights.queue or self._searches):
            return
        self.note_writes()
        for lit in self._lights:
            # Growth needs light, so a column that has loaded waits for that.
            if not lit.by_edit and (chunk := self._world.blocks.chunks.get(lit.key)):
                self.visit(chunk)
        for _ in range(MAX_WORK_PER_TICK):
            if not self._searches:
                break
            if not self._advance(self._searches[0]):
                self._finish(self._searches.popleft())

    def visit(self, chunk: Chunk) -> None:
        """A column is having its random ticks. If it has missed any, queue it to catch up."""
        if chunk.ticked_at is None or chunk.light is None or chunk.key in self._searching:
            return
        if self._world.clock.ticks - chunk.ticked_at > self._cycle_ticks:
            self._queue_search(chunk)
        else:
            self._set_time(chunk, self._world.clock.ticks)

    def note_block(self, chunk: Chunk, name: str) -> None:
        """A block has been seen in a column. If it is one that catches up, start the column's clock."""
        if chunk.ticked_at is None and name in self._listeners.names(TicksMissed):
            self._set_time(chunk, self._world.clock.ticks)

    def note_writes(self) -> None:
        chunks = self._world.blocks.chunks
        if self._changes.queue:
            names = self._listeners.names(TicksMissed)
            for change in self._changes:
                x, _, z = change.cell
                if change.block in names and (chunk := chunks.get((x >> 4, z >> 4))):
                    self.note_block(chunk, change.block)
        for region in self._regions:
            (x0, _, z0), (x1, _, z1) = region.low, region.high
            for key in touched_columns(x0, z0, x1, z1):
                if (chunk := chunks.get(key)) and chunk.ticked_at is None and key not in self._searching:
                    # What was written is not known. The search stops the clock again if it finds nothing.
                    self._set_time(chunk, self._world.clock.ticks)
                    self._queue_search(chunk)

    def _queue_search(self, chunk: Chunk) -> None:
        self._searching.add(chunk.key)
        now = self._world.clock.ticks
        self._searches.append(CatchUp(chunk, now, (now - (chunk.ticked_at or 0)) * TICK))

    def _advance(self, search: CatchUp) -> bool:
        """Tell one block, or else search one section. False if there is nothing left to do."""
        world, chunk = self._world, search.chunk
        if world.blocks.chunks.get(chunk.key) is not chunk:
            return False
        if search.cells:
            cell = search.cells.pop()
            world.events.emit(TicksMissed(cell, world.blocks[cell] or "", search.seconds))
            return True
        level = search.sections_searched
        if level >= chunk.blocks.top():
            return False
        search.sections_searched += 1
        catches_up = self._listeners.table(self._listeners.names(TicksMissed))
        found = np.flatnonzero(catches_up[chunk.blocks.stack[level].astype(np.intp)]).tolist()
        search.found_any |= bool(found)
        if search.seconds > 0:
            search.cells = [cell_of(chunk.key, level * SIZE**3 + index) for index in reversed(found)]
        return True

    def _finish(self, search: CatchUp) -> None:
        chunk = search.chunk
        self._searching.remove(chunk.key)
        if self._world.blocks.chunks.get(chunk.key) is chunk:
            self._set_time(chunk, search.until if search.found_any else None)

    def _set_time(self, chunk: Chunk, ticked_at: int | None) -> None:
        chunk.ticked_at = ticked_at
        self._world.blocks.touch(chunk)
