"""Keeping the tiles of far land that viewers want, up to date with what has been built and dug."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial

import esper
import numpy as np

from components import ContentChanged, Position
from components.land import FINE_SAMPLES, MAX_HORIZON, FarView, Land, Samples, TileKey
from components.transient import transient
from components.voxels.blocks import ColumnSource
from components.voxels.grid import SIZE, ColumnKey
from systems.chunks.horizon.landmarks import (
    Landmarks,
    find_landmarks,
    kinds_of,
    landmarks_in,
    large_enough,
    lay_over,
)
from systems.chunks.horizon.quadtree import tiles_around
from systems.core.run_conditions import any_with, has_events, has_work_left, run_if
from systems.core.system import System
from systems.core.workers import Workers
from systems.shared.chunks.jobs import ColumnJobs

STEP_BLOCKS = 32
"""A viewer's tiles are chosen for the middle of the square of this size that they are in."""
MAX_TILES_IN_FLIGHT = 8
TILE_PRIORITY = 12
"""A tile waits for the columns that are nearer than this."""
COMPARISONS_PER_TICK = 4
EDIT_CHECK_SECONDS = 2.0


@transient()
@run_if(has_events, any_with(FarView), has_work_left(lambda self: self.requests))
class HorizonSystem(System):
    """Reads each `FarView`, and the altered columns. Writes `FarView.tiles` and `world.land`."""

    def __init__(self, workers: Workers, source: ColumnSource) -> None:
        self.workers = workers
        self.source = source
        self.reloads = self.world.events.reader(ContentChanged)
        self.requests: dict[int, tuple[int, int, int, bool]] = {}
        """By entity, the arguments of `tiles_around` that its tiles were chosen with."""
        self.wanted: dict[TileKey, None] = {}
        self.waiting: dict[TileKey, None] = {}
        """Both are ordered sets, with the nearest tiles first."""
        self.running: dict[TileKey, Future[Samples | None]] = {}
        self.landmarks: dict[ColumnKey, Landmarks] = {}
        self.compared: dict[ColumnKey, int] = {}
        """Each column's entry in `Blocks.altered`, when it was last queued to be compared."""
        self.comparisons = ColumnJobs[Landmarks | None](workers)
        self.changed_columns: set[ColumnKey] = set()
        """Those with new landmarks that no tile shows yet."""
        self.seconds_to_check = 0.0
        self.kinds = np.zeros(0, np.uint8)
        """`kinds_of` the content, made when it is first needed."""

    @property
    def pending(self) -> int:
        if not self.wanted:
            return 0
        return len(self.waiting) + len(self.running) + len(self.comparisons) + len(self.changed_columns)

    def process(self, dt: float) -> None:
        if self.reloads.any():
            self.waiting = dict(self.wanted)
            self.compared.clear()
            self.kinds = self.kinds[:0]
        self._follow_viewers()
        if not self.wanted:
            return
        self.seconds_to_check -= dt
        if self.seconds_to_check <= 0 or not dt:
            self.seconds_to_check = EDIT_CHECK_SECONDS
            self._check_edits()
        self._compare_columns()
        self._make_tiles()

    def _follow_viewers(self) -> None:
        land = self.world.land
        views = esper.get_components(FarView, Position)
        requests = {
            entity: _request_of(view, position) if view.reach and land.sample else (0, 0, 0, view.fine)
            for entity, (view, position) in views
        }
        unplanned = {entity for entity, (view, _) in views if requests[entity][2] > 0 and not view.tiles}
        if requests == self.requests and not unplanned:
            return
        for entity, (view, _) in views:
            if entity in unplanned or requests[entity] != self.requests.get(entity):
                view.tiles = tiles_around(*requests[entity])
        self.requests = requests
        self.wanted = dict.fromkeys(tile for _, (view, _) in views for tile in view.tiles)
        land.tiles = {tile: samples for tile, samples in land.tiles.items() if tile in self.wanted}
        land.version += 1
        started = land.tiles.keys() | self.running.keys()
        self.waiting = {tile: None for tile in self.wanted if tile in self.waiting or tile not in started}

    def _check_edits(self) -> None:
        """Queue the columns that have been edited, and the tiles whose landmarks have changed."""
        for key, version in self.world.blocks.altered.items() - self.compared.items():
            self.compared[key] = version
            self.comparisons.request(key)
        for tile in self.wanted:
            if any(tile.contains(x * SIZE, z * SIZE) for x, z in self.changed_columns):
                self.waiting[tile] = None
        self.changed_columns.clear()

    def _compare_columns(self) -> None:
        self.comparisons.start(self._comparison_job, COMPARISONS_PER_TICK)
        altered = self.world.blocks.altered
        for key, found in self.comparisons.finished(COMPARISONS_PER_TICK):
            if found is None:
                continue
            if not np.array_equal(found, self.landmarks.pop(key, found[:0])):
                self.changed_columns.add(key)
            if len(found):
                self.landmarks[key] = found
            elif altered.get(key) == self.compared.pop(key, None):
                altered.pop(key, None)  # Its changes are all underground, or have been undone.

    def _comparison_job(self, key: ColumnKey) -> Callable[[], Landmarks | None]:
        if len(self.kinds) != len(self.world.content.states):
            self.kinds = kinds_of(self.world.content)
        chunk = self.world.blocks.chunks.get(key)
        loaded = chunk.blocks.snapshot() if chunk else None
        generate, kinds = self.world.land.column, self.kinds

        def compare() -> Landmarks | None:
            sections = loaded
            if sections is None and (stored := self.source.load(key)):
                sections = stored.blocks.snapshot()
            generated = generate(key)
            if sections is None or generated is None:
                return None
            return find_landmarks(np.concatenate(sections), generated, kinds)

        return compare

    def _make_tiles(self) -> None:
        land = self.world.land
        if self.waiting and not self.workers.budget.should_defer():
            startable = [tile for tile in self.waiting if tile not in self.running]
            for tile in startable[: MAX_TILES_IN_FLIGHT - len(self.running)]:
                del self.waiting[tile]
                work = partial(sample_tile, land, tile, dict(self.landmarks))
                self.running[tile] = self.workers.submit(TILE_PRIORITY, work)
        self.workers.run_here(len(self.running))
        for tile in [tile for tile, job in self.running.items() if job.done()]:
            samples = self.running.pop(tile).result()
            if samples is None or tile not in self.wanted:
                continue
            if tile not in land.tiles or not np.array_equal(samples, land.tiles[tile]):
                land.tiles[tile] = samples
                land.version += 1


def sample_tile(land: Land, tile: TileKey, landmarks: Mapping[ColumnKey, Landmarks]) -> Samples | None:
    """The generator's samples of a tile, with landmarks laid over them. None if the generator has failed."""
    count = tile.samples
    rows = landmarks_in(tile, landmarks)
    if len(rows):
        rows = large_enough(rows, max(tile.side // FINE_SAMPLES, 1))
    if len(rows):
        count = FINE_SAMPLES  # A build is drawn at least as wide as a sample, so the samples must be small.
    spacing = tile.side // count
    samples = land.sample(tile.west, tile.north, spacing, count) if land.sample else None
    if samples is not None and len(rows):
        lay_over(samples, rows, spacing)
    return samples


def _request_of(view: FarView, position: Position) -> tuple[int, int, int, bool]:
    """The arguments of `tiles_around`."""
    at = position.value
    return _middle_of_step(at.x), _middle_of_step(at.z), min(view.reach, MAX_HORIZON), view.fine


def _middle_of_step(coordinate: float) -> int:
    return int(coordinate // STEP_BLOCKS) * STEP_BLOCKS + STEP_BLOCKS // 2
