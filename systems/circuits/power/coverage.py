"""Which sections belong on the board, and which columns' parts may run.

A part reads cells up to two blocks away. If any part of a column reaches into land that is not loaded, that
column's parts stand still, and keep their state. Columns that arrive together start together: none starts
while a part reaches into land that is still on its way. So a circuit keeps its timing, however it is loaded.
"""

from itertools import product

import esper
import numpy as np

from components import Blocks, Position, Viewer
from components.transient import transient
from components.voxels.grid import SECTIONS, SIZE, ColumnKey
from systems.circuits.power.board import SectionKey, column_of
from systems.circuits.power.tables import CircuitTables
from systems.shared.chunks.palettes import may_hold
from systems.shared.chunks.view_range import LOAD_MARGIN, columns_in, view_range_of

REACH_BLOCKS = 2
MAX_WAIT_TICKS = 600
"""After this long, land that has not come is taken not to be coming."""


@transient("tables")
class Coverage:
    def __init__(self, blocks: Blocks, tables: CircuitTables) -> None:
        self._blocks = blocks
        self.tables = tables
        self.reaches: dict[SectionKey, set[SectionKey]] = {}
        """For each section with parts, the sections that they can reach."""
        self.missing: set[ColumnKey] = set()
        """The columns that parts reach into, and that are not loaded."""
        self.running: set[ColumnKey] = set()
        self._paused = {key for key, chunk in blocks.chunks.items() if chunk.circuits_are_paused}
        self._waiting_since: int | None = None

    def scan(self, key: SectionKey) -> bool:
        """Look for parts in a section, and return whether their reach has changed."""
        before = self.reaches.pop(key, None)
        chunk = self._blocks.chunks.get(column_of(key))
        if chunk is None or (section := chunk.blocks.stack[key[1]]) is chunk.blocks.empty:
            return before is not None
        if may_hold(section, self.tables.is_part) and (has_part := self.tables.is_part.take(section)).any():
            ys, zs, xs = np.nonzero(has_part)
            spans = (_span(at, low.min(), low.max()) for at, low in zip(key, (xs, ys, zs), strict=True))
            self.reaches[key] = {(x, y, z) for x, y, z in product(*spans) if 0 <= y < SECTIONS}
        return self.reaches.get(key) != before

    def mark_paused_columns(self) -> None:
        """Set `Chunk.circuits_are_paused` in just the columns that have parts and may not run."""
        paused = set(map(column_of, self.reaches)) - self.running
        for column in self._paused | paused:
            if chunk := self._blocks.chunks.get(column):
                chunk.circuits_are_paused = column in paused
        self._paused = paused

    def has_waited_too_long(self, now: int) -> bool:
        return self._waiting_since is not None and now - self._waiting_since >= MAX_WAIT_TICKS

    def update(self, now: int) -> set[SectionKey]:
        """Decide which columns run, and return the sections that the board should have."""
        chunks = self._blocks.chunks
        reached = set[SectionKey]().union(*self.reaches.values())
        self.missing = {(x, z) for x, _, z in reached if (x, z) not in chunks}
        ready = {(x, z) for x, _, z in self.reaches}
        for key, reach in self.reaches.items() if self.missing else ():
            if not self.missing.isdisjoint(map(column_of, reach)):
                ready.discard(column_of(key))

        self.running &= ready
        if self.running != ready and _any_is_coming(self.missing) and not self.has_waited_too_long(now):
            self._waiting_since = now if self._waiting_since is None else self._waiting_since
        else:
            self.running = ready
            self._waiting_since = None
        return {(x, y, z) for x, y, z in reached if (x, z) in chunks}


def _span(section: int, low: int, high: int) -> range:
    """Along one axis, the sections within reach of the cells of one section from `low` to `high`."""
    return range(section - int(low < REACH_BLOCKS), section + int(high >= SIZE - REACH_BLOCKS) + 1)


def _any_is_coming(columns: set[ColumnKey]) -> bool:
    """Whether streaming is going to load any of some columns."""
    views = (view_range_of(*parts) for _, parts in esper.get_components(Position, Viewer))
    return bool(columns) and any(not columns.isdisjoint(columns_in(view, LOAD_MARGIN)) for view in views)
