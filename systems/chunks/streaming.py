"""Chunk streaming: loading the terrain ahead of each viewer, and unloading it behind.

The world is far too large for memory, so only the columns near a `Viewer` are loaded. Each column has a
reference count: the number of viewers in whose range it lies. When a viewer crosses into another column,
the columns that enter their range are loaded or generated on worker threads, nearest first, and those
whose count falls to zero are unloaded.
"""

from collections import Counter
from functools import partial

import esper

from components import Chunk, ColumnLoaded, ContentChanged, Position, Viewer
from components.voxels.blocks import ColumnSource
from components.voxels.grid import ColumnKey
from systems.core.system import System
from systems.core.workers import Workers
from systems.shared.chunks.jobs import ColumnJobs
from systems.shared.chunks.palettes import prepare_palettes
from systems.shared.chunks.view_range import KEEP_MARGIN, LOAD_MARGIN, ViewRange, columns_in, view_range_of


class StreamingSystem(System):
    """Reads each `Viewer`. Creates and deletes chunk entities. Emits `ColumnLoaded` and `ColumnUnloaded`."""

    def __init__(self, source: ColumnSource, workers: Workers) -> None:
        self.source = source
        self.budget = workers.budget
        self.jobs = ColumnJobs[Chunk | None](workers)
        self.loads = self.world.events.reader(ColumnLoaded)
        self.reloads = self.world.events.reader(ContentChanged)
        self.views: dict[int, ViewRange] = {}
        """Each viewer's view range, as it was when last looked at."""
        self.reference_counts = Counter[ColumnKey]()
        """How many of the view ranges keep each column loaded."""
        self.strays = set(self.world.blocks.chunks)
        """The loaded columns that may be outside every view range: the candidates for unloading."""
        self.viewer_moved = False
        """A view range has changed, and unloading has not run since."""
        self.backlog = 0
        """How many columns were still to load when a view range last changed."""

    @property
    def pending(self) -> int:
        return len(self.jobs) + int(self.viewer_moved)

    def process(self, dt: float) -> None:
        if self.loads.queue:
            self._note_loaded_columns()
        elif self._is_at_rest():
            return
        # Unloading comes first, so it follows a move by a tick, and no one tick has all the work of a move.
        steps = self._unload, self._follow_viewers, self._load
        for step in self.budget.streaming_steps(steps, dt, viewers=len(self.views)):
            step()

    def _is_at_rest(self) -> bool:
        """Whether a lone viewer has all their columns, and is still in the same one. That is most ticks."""
        if len(self.views) != 1 or self.viewer_moved or self.strays or self.reloads.queue or self.jobs:
            return False
        viewers = esper.get_components(Position, Viewer)
        if len(viewers) != 1:
            return False
        [(entity, (position, viewer))] = viewers
        return self.views.get(entity) == view_range_of(position, viewer)

    def _note_loaded_columns(self) -> None:
        """A write loads its column on the spot, perhaps far from any viewer or while a worker loads it."""
        for load in self.loads:
            self.jobs.cancel(load.key)
            if load.key not in self.reference_counts:
                self.strays.add(load.key)

    def _unload(self) -> None:
        if self.budget.should_unload(self.viewer_moved, len(self.strays)):
            blocks = self.world.blocks
            unwanted = [
                key for key in self.strays if key in blocks.chunks and key not in self.reference_counts
            ]
            self.strays = set()
            blocks.detach(unwanted)
        self.viewer_moved = False

    def _follow_viewers(self) -> None:
        views = {
            entity: view_range_of(position, viewer)
            for entity, (position, viewer) in esper.get_components(Position, Viewer)
        }
        # A reload may have brought back a missing generator, so every column is asked for afresh.
        if self.reloads.any():
            self._change_views({})
        if views != self.views:
            self.viewer_moved = bool(views)
            self._change_views(views)

    def _change_views(self, views: dict[int, ViewRange]) -> None:
        """Update the counts and the jobs. Only the ranges that differ are visited, however many there are."""
        for entity, view in views.items() - self.views.items():
            self._enter(view, but_not=self.views.get(entity))
        for entity, view in self.views.items() - views.items():
            self._leave(view, but_not=views.get(entity))
        self.views = views
        self.backlog = len(self.jobs)

    def _enter(self, view: ViewRange, but_not: ViewRange | None) -> None:
        """Count the columns that have come into a viewer's range, and ask for any that are missing."""
        self.reference_counts.update(columns_in(view, KEEP_MARGIN, but_not))
        for key in columns_in(view, LOAD_MARGIN, but_not):
            if key not in self.world.blocks.chunks and key not in self.jobs:
                self.jobs.request(key)

    def _leave(self, view: ViewRange, but_not: ViewRange | None) -> None:
        """Release the columns that have gone out of a viewer's range."""
        for key in columns_in(view, KEEP_MARGIN, but_not):
            self.reference_counts[key] -= 1
            if not self.reference_counts[key]:
                self.reference_counts.pop(key)
                self.strays.add(key)
                self.jobs.cancel(key)

    def _load(self) -> None:
        if not self.jobs:
            return
        to_start, to_finish = self.budget.loads_to_start(self.backlog), self.budget.loads_to_finish()
        self.jobs.start(lambda key: partial(_load_column, self.source, key), to_start, to_finish)
        for _, chunk in self.jobs.finished(to_finish):
            if chunk:
                self.world.blocks.attach(chunk)


def _load_column(source: ColumnSource, key: ColumnKey) -> Chunk | None:
    """A worker's job."""
    if chunk := source.load(key):
        prepare_palettes(chunk.blocks.stack)
    return chunk
