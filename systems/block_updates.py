"""Telling blocks that a neighbour has changed, or that their random turn has come."""

from collections.abc import Iterator
from itertools import islice

import esper
import numpy as np

from components import BlockChanged, NeighborChanged, Position, RandomTick, RegionChanged, Viewer
from components.grid import HEIGHT, SIZE, STEPS, Cell, around, column_at
from components.rules import TICKS_PER_SECOND
from systems.core.neighbourhood import touched_columns
from systems.core.system import System

UPDATES_PER_TICK = 256
RANDOM_TICK_SECONDS = 60
"""The average time between one block's random ticks."""
RANDOM_TICK_REACH = 4
"""Columns from a player."""


class BlockUpdateSystem(System):
    """Reads `BlockChanged` and `RegionChanged`. Emits `NeighborChanged` and `RandomTick`.

    Only the kinds of block that a mod has attached those events to get them.
    """

    def __init__(self) -> None:
        self.cells, self.regions = (
            self.world.events.reader(BlockChanged),
            self.world.events.reader(RegionChanged),
        )
        self.waiting: dict[Cell, None] = {}
        """An ordered set."""

    def process(self, dt: float) -> None:
        blocks, handlers = self.world.blocks, self.world.handlers
        watchful = handlers.blocks_for(NeighborChanged)
        for change in self.cells:
            (x, y, z), steps = change.cell, STEPS if watchful else ()
            beside = ((x + dx, y + dy, z + dz) for dx, dy, dz in steps)
            self.waiting.update(dict.fromkeys(cell for cell in beside if blocks[cell] in watchful))
        for region in self.regions:
            self.waiting.update(dict.fromkeys(self._touching(region, watchful)))
        for cell in list(islice(self.waiting, UPDATES_PER_TICK)):
            del self.waiting[cell]
            if (block := blocks[cell]) and block in watchful:
                self.world.events.emit(NeighborChanged(cell, block))
        if growing := handlers.blocks_for(RandomTick):
            self._random_ticks(growing)

    def _ids(self, names: set[str]) -> list[int]:
        return [state.id for state in self.world.content.states if state.name in names]

    def _touching(self, region: RegionChanged, names: set[str]) -> Iterator[Cell]:
        """The blocks of some kinds that are in a region or right beside it."""
        low, high = np.array(region.low), np.array(region.high)
        for key in (
            touched_columns(region.low[0], region.low[2], region.high[0], region.high[2]) if names else ()
        ):
            if chunk := self.world.blocks.chunks.get(key):
                found = np.argwhere(np.isin(chunk.blocks.array(), self._ids(names)))[:, [2, 0, 1]]
                found += (key[0] * SIZE, 0, key[1] * SIZE)
                steps_away = np.maximum(np.maximum(low - found, found - high), 0).sum(axis=1)
                yield from ((x, y, z) for x, y, z in found[steps_away <= 1].tolist())

    def _random_ticks(self, names: set[str]) -> None:
        """Each column is visited once a second, on a tick of its own, and a share of its cells is drawn."""
        world = self.world
        viewers = [column_at(position.value) for _, (position, _) in esper.get_components(Position, Viewer)]
        near = {key for middle in viewers for key in around(middle, RANDOM_TICK_REACH)} or world.blocks.chunks
        for x, z in sorted(
            key for key in near if (key[0] * 7 + key[1] - world.clock.ticks) % TICKS_PER_SECOND == 0
        ):
            if (chunk := world.blocks.chunks.get((x, z))) is None:
                continue
            ids, draws = chunk.blocks.array().ravel(), HEIGHT * SIZE * SIZE // RANDOM_TICK_SECONDS
            drawn = np.frombuffer(world.random.randbytes(2 * draws), "<u2")
            for index in drawn[np.isin(ids[drawn], self._ids(names))].tolist():
                cell = x * SIZE + (index & 15), index >> 8, z * SIZE + (index >> 4 & 15)
                world.events.emit(RandomTick(cell, world.content.states[ids[index]].name))
