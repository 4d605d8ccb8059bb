"""Loading the terrain ahead of each viewer, and unloading it behind."""

from collections import Counter
from functools import partial
from itertools import count
from math import ceil

import esper

from components import Chunk, ColumnLoaded, ContentChanged, Position, Viewer
from components.voxels.blocks import ColumnSource
from components.voxels.grid import ColumnKey
from systems.core.system import System
from systems.core.workers import Workers
from systems.shared.chunks.jobs import ColumnJobs
from systems.shared.chunks.view_range import KEEP_MARGIN, LOAD_MARGIN, Sight, columns_in, view_range_of

COLUMNS_PER_TICK = 12
SPREAD = 24
"""The ticks over which a new row of columns is loaded. All at once, it would slow a few frames badly."""
CROWD = 10
"""Among this many viewers, each step has work on every tick. So they take turns, which costs less."""
SPARE_COLUMNS = 1024
"""Writes load columns that nobody is near. Past this many, they are put away even if nobody moves."""


class StreamingSystem(System):
    """Reads each `Viewer`. Creates and deletes chunk entities. Emits `ColumnLoaded` and `ColumnUnloaded`."""

    def __init__(self, source: ColumnSource, workers: Workers) -> None:
        self.source, self.workers, self.runs = source, workers, count()
        self.jobs = ColumnJobs[Chunk | None](workers)
        self.loads = self.world.events.reader(ColumnLoaded)
        self.reloads = self.world.events.reader(ContentChanged)
        self.unloading, self.pace, self.turns = True, 1, 1
        self.moved = False
        """Unloading waits for the next tick, so that no one tick has all the work of a move."""
        self.views: dict[int, Sight] = {}
        self.kept = Counter[ColumnKey]()
        """How many of the views keep each column loaded."""
        self.strays = set(self.world.blocks.chunks)
        """The loaded columns that perhaps none does."""

    @property
    def pending(self) -> int:
        return len(self.jobs) + self.moved

    def process(self, dt: float) -> None:
        # A write may have loaded a column while a worker was also loading it.
        for load in self.loads:
            self.jobs.cancel(load.key)
            if load.key not in self.kept:
                self.strays.add(load.key)
        steps = self._unload, self._follow, self._load
        self.turns = len(steps) if dt and len(self.views) >= CROWD else 1
        if not self.workers.put_off():
            for step in steps[next(self.runs) % self.turns :: self.turns]:
                step()

    def _follow(self) -> None:
        views = {
            entity: view_range_of(at, eye) for entity, (at, eye) in esper.get_components(Position, Viewer)
        }
        # A reload may have brought back a missing generator.
        if self.reloads.any():
            self._replan({})
        if views != self.views:
            self.moved = bool(views)
            self._replan(views)

    def _load(self) -> None:
        if self.jobs:
            self.jobs.start(lambda key: partial(self.source.load, key), self.pace * self.turns)
            for _, chunk in self.jobs.finished(COLUMNS_PER_TICK * self.turns):
                if chunk:
                    self.world.blocks.attach(chunk)

    def _replan(self, views: dict[int, Sight]) -> None:
        """Only the views that have changed are looked at, so a step costs the same among thirty players."""
        for entity, view in views.items() - self.views.items():
            before = self.views.get(entity)
            self.kept.update(columns_in(view, KEEP_MARGIN, before))
            for key in columns_in(view, LOAD_MARGIN, before):
                if key not in self.world.blocks.chunks and key not in self.jobs:
                    self.jobs.request(key)
        for entity, view in self.views.items() - views.items():
            for key in columns_in(view, KEEP_MARGIN, views.get(entity)):
                self.kept[key] -= 1
                if not self.kept[key]:
                    self.kept.pop(key)
                    self.strays.add(key)
                    self.jobs.cancel(key)
        self.views, self.pace = views, ceil(len(self.jobs) / SPREAD)

    def _unload(self) -> None:
        due, self.moved = self.moved or len(self.strays) > SPARE_COLUMNS, False
        if due and self.unloading:
            blocks, strays, self.strays = self.world.blocks, self.strays, set()
            blocks.detach(key for key in strays if key in blocks.chunks and key not in self.kept)
