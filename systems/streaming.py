"""Loading the terrain ahead of each viewer, and unloading it behind."""

from functools import cache, partial

import esper

from components import Chunk, ColumnLoaded, ContentChanged, Position, Viewer
from components.blocks import ColumnSource
from components.grid import ColumnKey, around, column_at
from components.player import MAX_VIEW_DISTANCE
from systems.core.system import System
from systems.core.urgency import urgency
from systems.core.workers import ColumnJobs, Workers

LOAD_MARGIN = 2
"""A mesh needs its neighbours' light, and their light needs their neighbours' blocks."""
KEEP_MARGIN = 3
"""Wider than what is loaded, so that pacing over a border loads nothing twice."""
COLUMNS_PER_TICK = 12
SPARE_COLUMNS = 1024
"""Writes load columns that nobody is near. Past this many, they are put away even if nobody moves."""


class StreamingSystem(System):
    """Reads each `Viewer`. Creates and deletes chunk entities. Emits `ColumnLoaded` and `ColumnUnloaded`."""

    def __init__(self, source: ColumnSource, workers: Workers) -> None:
        self.source = source
        self.jobs = ColumnJobs[Chunk | None](workers)
        self.loads = self.world.events.reader(ColumnLoaded)
        self.reloads = self.world.events.reader(ContentChanged)
        self.unloading = True
        self.planned = 0
        self.views: set[tuple[ColumnKey, int]] = set()

    @property
    def pending(self) -> int:
        return len(self.jobs)

    def process(self, dt: float) -> None:
        # A write may have loaded a column while a worker was also loading it.
        for load in self.loads:
            self.jobs.cancel(load.key)
        views = {
            (column_at(position.value), min(max(viewer.distance, 1), MAX_VIEW_DISTANCE))
            for _, (position, viewer) in esper.get_components(Position, Viewer)
        }
        # A reload may have brought back a missing generator.
        if self.reloads.any() or views != self.views:
            self.views = views
            self._replan()
        elif self.unloading and len(self.world.blocks.chunks) > self.planned + SPARE_COLUMNS:
            self.world.blocks.detach(self.world.blocks.chunks.keys() - self._within(KEEP_MARGIN))
        if self.jobs:
            self.jobs.start(urgency(), lambda key: partial(self.source.load, key))
            for _, chunk in self.jobs.finished(COLUMNS_PER_TICK):
                if chunk:
                    self.world.blocks.attach(chunk)

    def _replan(self) -> None:
        blocks = self.world.blocks
        self.planned = len(kept := self._within(KEEP_MARGIN))
        if self.unloading and self.views:
            blocks.detach(blocks.chunks.keys() - kept)
        missing, asked = self._within(LOAD_MARGIN) - blocks.chunks.keys(), self.jobs.keys()
        for key in asked - missing:
            self.jobs.cancel(key)
        for key in missing - asked:
            self.jobs.request(key)

    def _within(self, margin: int) -> set[ColumnKey]:
        return {(x + dx, z + dz) for (x, z), distance in self.views for dx, dz in _disc(distance, margin)}


@cache
def _disc(radius: int, margin: int) -> list[ColumnKey]:
    """The offsets of the columns that can be within `radius` of someone in the middle one, and a margin."""

    def gap(offset: int) -> int:
        return max(abs(offset) - margin - 1, 0)

    return [(x, z) for x, z in around((0, 0), radius + margin) if gap(x) ** 2 + gap(z) ** 2 < radius**2]
