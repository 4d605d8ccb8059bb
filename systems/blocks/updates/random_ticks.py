"""Random ticks: now and then, each block near a player gets a `RandomTick` event, at a random moment.

This drives slow changes such as crops growing, with no timer for each block. Each column is visited once
in a cycle of a few seconds, on a tick that depends on its position so that the work is spread out. A visit
samples a fixed number of random cells in each section.

Only the kinds of block that have a listener get the event, and those that spread, where they may be able to.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import esper
import numpy as np

from components import Chunk, Position, RandomTick, Viewer
from components.rules import RANDOM_TICK_SECONDS, TICKS_PER_SECOND
from components.voxels.grid import SIZE, Cell, ColumnKey, around, column_at
from systems.blocks.updates.listeners import Listeners
from systems.blocks.updates.missed_ticks import MissedTicks
from systems.core.world import World
from systems.shared.blocks.soil import BareSoil
from systems.shared.chunks.palettes import may_hold

CYCLE_SECONDS = 4
"""The time between two visits to one column."""
CYCLE_TICKS = CYCLE_SECONDS * TICKS_PER_SECOND
MAX_RADIUS_COLUMNS = 4
MAX_TICKED_COLUMNS = 400
"""With many players, the radius around each shrinks, as far as 1, to keep near this total."""
SAMPLES_PER_SECTION = SIZE**3 * CYCLE_SECONDS // RANDOM_TICK_SECONDS
"""How many cells of each section one visit picks."""


class RandomTicks:
    """Emits `RandomTick` for random blocks near each `Viewer`, or in all loaded columns if there is none."""

    def __init__(self, world: World, listeners: Listeners) -> None:
        self._world = world
        self._listeners = listeners
        self.missed = MissedTicks(world, listeners, CYCLE_TICKS)
        self._viewer_columns = frozenset[ColumnKey]()
        self._bare_soil = BareSoil(world)

    def emit(self) -> None:
        """Visit the columns that are due on this tick."""
        world = self._world
        # In a crowd someone enters another column on most ticks, so positions are read only once a second.
        if not self._viewer_columns or world.clock.ticks % TICKS_PER_SECOND == 1:
            viewers = esper.get_components(Position, Viewer)
            self._viewer_columns = frozenset(column_at(position.value) for _, (position, _) in viewers)
        if self._viewer_columns:
            schedule = _schedule_near(self._viewer_columns)
        else:
            schedule = _schedule(world.blocks.chunks)
        for key in schedule.get(world.clock.ticks % CYCLE_TICKS, ()):
            if chunk := world.blocks.chunks.get(key):
                self._visit(chunk)
                self.missed.visit(chunk)
        self.missed.emit()

    def _visit(self, chunk: Chunk) -> None:
        """Pick random cells in a column, and emit `RandomTick` for those whose block needs it.

        The same cells are picked in every section. Sections are handled one at a time and indexed by `intp`,
        because numpy releases the GIL for a larger array or any other type of index, and getting it back
        from a worker thread is slow.
        """
        world = self._world
        names = self._listeners.names(RandomTick)
        if self._bare_soil.is_in_or_beside(chunk.key):
            names |= world.content.named("#spreads_over")
        has_listener = self._listeners.table(names)
        random_bytes = world.random.randbytes(2 * SAMPLES_PER_SECTION)
        sections = chunk.blocks.stack[: chunk.blocks.top()]
        levels = [level for level, section in enumerate(sections) if may_hold(section, has_listener)]
        if not levels:
            return
        samples = np.frombuffer(random_bytes, "<u2").astype(np.intp) % SIZE**3
        west, north = chunk.key[0] * SIZE, chunk.key[1] * SIZE
        picked = defaultdict[int, list[Cell]](list)
        for level in levels:
            section = sections[level]
            block_ids = section.ravel()[samples].astype(np.intp)
            for index in samples[has_listener[block_ids]].tolist():
                cell = west + (index & 15), level * SIZE + (index >> 8), north + (index >> 4 & 15)
                picked[section.item(index)].append(cell)
        for block_id, cells in picked.items():
            name = world.content.states[block_id].name
            world.events.emit_alike([RandomTick(cell, name) for cell in cells])
            self.missed.note_block(chunk, name)


def _schedule(keys: Iterable[ColumnKey]) -> dict[int, list[ColumnKey]]:
    """For each tick of the cycle, the columns to visit on that tick."""
    schedule: dict[int, list[ColumnKey]] = {}
    for x, z in sorted(keys):
        tick = (x * 37 + z * 11) % CYCLE_TICKS  # A simple hash, which gives neighbours different ticks.
        schedule.setdefault(tick, []).append((x, z))
    return schedule


@lru_cache(maxsize=4)
def _schedule_near(viewer_columns: frozenset[ColumnKey]) -> dict[int, list[ColumnKey]]:
    """The schedule for the columns around viewers, out to the largest radius that can be afforded."""
    keys = {key for middle in viewer_columns for key in around(middle)}
    for radius in range(2, MAX_RADIUS_COLUMNS + 1):
        # Estimate the next total from how much the square around one viewer grows.
        old_area = (2 * radius - 1) ** 2
        new_area = (2 * radius + 1) ** 2
        if len(keys) * new_area > MAX_TICKED_COLUMNS * old_area:
            break
        keys = {key for middle in viewer_columns for key in around(middle, radius)}
    return _schedule(keys)
