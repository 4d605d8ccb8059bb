"""A regular tick for each loaded block that asks for one, however the block came to be there."""

from collections import defaultdict

import numpy as np

from components import BlockTick, ColumnLoaded, ColumnUnloaded, ContentChanged
from components.chunk import cell_of
from components.content.states import BlockState
from components.events.builtin import ColumnEdited
from components.rules import TICKS_PER_SECOND
from components.voxels.grid import SECTIONS, SIZE, Cell, ColumnKey
from systems.core.run_conditions import has_events, has_work_left, run_if
from systems.core.system import System
from systems.shared.chunks.palettes import may_hold

Turn = tuple[int, int]
"""A period in ticks, and the remainder of the ticks on which a block is due."""


@run_if(has_events, has_work_left(lambda self: self.by_section))
class BlockTickSystem(System):
    """Reads the events of columns. Emits `BlockTick` for each block that has `tick_seconds`.

    The blocks are found by scanning each section as it loads or is edited, so nothing has to be saved.
    Each block's turn comes from its place, so that they do not all fall on one tick.
    """

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.loads = reader(ColumnLoaded)
        self.unloads = reader(ColumnUnloaded)
        self.edits = reader(ColumnEdited)
        self.reloads = reader(ContentChanged)
        self._scan_everything()

    def process(self, dt: float) -> None:
        if self.reloads.queue or self.loads.queue or self.unloads.queue or self.edits.queue:
            self._scan_changes()
        ticks = self.world.clock.ticks
        due: list[Cell] = []
        for period in self.periods:
            due += self.cells_by_turn.get((period, ticks % period), ())
        for cell in sorted(due):
            if (state := self.world.blocks.at(*cell)) and state.definition.tick_seconds:
                self.world.events.emit(BlockTick(cell, state.name, _period(state) / TICKS_PER_SECOND))

    def _scan_changes(self) -> None:
        if self.reloads.any():
            self._scan_everything()
        changed = {
            (event.key, section) for event in (*self.loads, *self.unloads) for section in range(SECTIONS)
        }
        for edit in filter(self._may_matter, self.edits):
            changed.update(
                (edit.key, section) for section in range(edit.low[1] // SIZE, edit.high[1] // SIZE + 1)
            )
        for key, section in changed if self.periods else ():
            self._scan(key, section)

    def _may_matter(self, edit: ColumnEdited) -> bool:
        """False for the commonest edit: one block with no turns, in a section where none had any."""
        if edit.low != edit.high or (edit.key, edit.low[1] // SIZE) in self.by_section:
            return True
        state = self.world.blocks.at(*edit.low)
        return state is None or _period(state) > 0

    def _scan_everything(self) -> None:
        period_by_id = self.world.content.by_id(_period, np.int32)
        self.periods = set(period_by_id[period_by_id > 0].tolist())
        self.cells_by_turn: defaultdict[Turn, set[Cell]] = defaultdict(set)
        self.by_section: dict[tuple[ColumnKey, int], list[tuple[Turn, Cell]]] = {}
        for key in self.world.blocks.chunks if self.periods else ():
            for section in range(SECTIONS):
                self._scan(key, section)

    def _scan(self, key: ColumnKey, section: int) -> None:
        for turn, cell in self.by_section.pop((key, section), ()):
            self.cells_by_turn[turn].discard(cell)
        chunk = self.world.blocks.chunks.get(key)
        if chunk is None or chunk.blocks.stack[section] is chunk.blocks.empty:
            return
        period_by_id = self.world.content.by_id(_period, np.int32)
        if not may_hold(chunk.blocks.stack[section], period_by_id):
            return
        periods = period_by_id.take(chunk.blocks.stack[section].ravel())
        for index in np.flatnonzero(periods).tolist():
            cell = x, y, z = cell_of(key, section * SIZE**3 + index)
            period = int(periods[index])
            turn = period, (7 * x + 13 * y + 31 * z) % period
            self.cells_by_turn[turn].add(cell)
            self.by_section.setdefault((key, section), []).append((turn, cell))


def _period(state: BlockState) -> int:
    """The ticks between a block's turns, or 0 if it has none."""
    seconds = state.definition.tick_seconds
    return max(round(seconds * TICKS_PER_SECOND), 1) if seconds else 0
