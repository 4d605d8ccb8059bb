"""Giving the blocks near players their random turns."""

from collections.abc import Iterable
from functools import lru_cache

import esper
import numpy as np

from components import Chunk, Position, RandomTick, Viewer
from components.chunk import cell_of
from components.rules import TICKS_PER_SECOND
from components.voxels.grid import SIZE, ColumnKey, around, column_at
from systems.blocks.updates.listeners import Listeners
from systems.core.world import World

RANDOM_TICK_SECONDS = 60
"""The average time between one block's random ticks."""
ROUND = 4
"""Seconds between the visits to one column."""
RANDOM_TICK_REACH, MAX_TICKED = 4, 400
"""Columns from a player. It shrinks, as far as 1, while that would be too many columns in all."""
DRAWN = SIZE**3 * ROUND // RANDOM_TICK_SECONDS
"""The cells of a section that are drawn on each visit."""


class RandomTicks:
    """Each column is visited once a round, on a tick of its own, and a share of its cells is drawn."""

    def __init__(self, world: World, listeners: Listeners) -> None:
        self._world, self._listeners = world, listeners
        self._viewers = frozenset[ColumnKey]()

    def emit(self) -> None:
        world = self._world
        # In a crowd someone steps into another column on most ticks, so they are followed only each second.
        if not self._viewers or world.clock.ticks % TICKS_PER_SECOND == 1:
            found = esper.get_components(Position, Viewer)
            self._viewers = frozenset(column_at(position.value) for _, (position, _) in found)
        turns = _turns_near(self._viewers) if self._viewers else _turns(world.blocks.chunks)
        for key in turns.get(world.clock.ticks % (ROUND * TICKS_PER_SECOND), ()):
            if chunk := world.blocks.chunks.get(key):
                self._visit(chunk)

    def _visit(self, chunk: Chunk) -> None:
        """One draw serves for all its sections. They go one at a time, and are indexed by `intp`,
        because numpy gives up the GIL for a larger array or any other kind of index."""
        world, wanted = self._world, self._listeners.table(self._listeners.names(RandomTick))
        drawn = np.frombuffer(world.random.randbytes(2 * DRAWN), "<u2").astype(np.intp) % SIZE**3
        for level, section in enumerate(chunk.blocks.stack[: chunk.blocks.top()]):
            for index in drawn[wanted[section.ravel()[drawn].astype(np.intp)]].tolist():
                name = world.content.states[section.item(index)].name
                world.events.emit(RandomTick(cell_of(chunk.key, level * SIZE**3 + index), name))


def _turns(keys: Iterable[ColumnKey]) -> dict[int, list[ColumnKey]]:
    """The columns for each tick of a round."""
    turns: dict[int, list[ColumnKey]] = {}
    for x, z in sorted(keys):
        turns.setdefault((x * 37 + z * 11) % (ROUND * TICKS_PER_SECOND), []).append((x, z))
    return turns


@lru_cache(maxsize=4)
def _turns_near(viewers: frozenset[ColumnKey]) -> dict[int, list[ColumnKey]]:
    keys = {key for middle in viewers for key in around(middle)}
    for reach in range(2, RANDOM_TICK_REACH + 1):
        if len(keys) * (2 * reach + 1) ** 2 > MAX_TICKED * (2 * reach - 1) ** 2:
            break
        keys = {key for middle in viewers for key in around(middle, reach)}
    return _turns(keys)
