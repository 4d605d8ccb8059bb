"""Turning lit columns into quads: on workers for new terrain, and at once for an edit."""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

import esper

from components import Camera, ChunkMesh, ColumnUnloaded, ContentChanged, Position, Viewer
from components.ecs import affecting_only
from components.events.builtin import ColumnEdited, ColumnLit, ColumnMeshed
from components.players.player import MAX_VIEW_DISTANCE, Guest
from components.voxels.grid import SECTIONS, ColumnKey, around, column_at
from systems.chunks.meshing.greedy import mesh_column
from systems.chunks.meshing.tables import build_tables
from systems.core.system import System
from systems.core.workers import Workers
from systems.shared.chunks.block_models import models_of
from systems.shared.chunks.jobs import ColumnJobs
from systems.shared.chunks.neighbourhood import CENTRE, gather, lit_neighbourhood, touched_columns
from systems.shared.chunks.priority import by_priority

EDITED_COLUMNS_PER_FRAME = 4
"""One block touches at most four columns, and they must change together or a hole would show."""
RESULTS_PER_FRAME = 32
MARGIN = 2
UNSEEN, COARSE, FINE = range(3)


class View(NamedTuple):
    """A camera's column, and how far round it meshes are wanted, and fine ones."""

    middle: ColumnKey
    reach: int
    detail: int


class MeshingSystem(System):
    """Reads blocks, light and the column events. Gives chunk entities a `ChunkMesh`. Emits `ColumnMeshed`."""

    def __init__(self, workers: Workers) -> None:
        events = self.world.events
        self.edits, self.lights = events.reader(ColumnEdited), events.reader(ColumnLit)
        self.unloads = events.reader(ColumnUnloaded)
        self.reloads = events.reader(ContentChanged)
        self.tables = build_tables(self.world.content, models_of(self.world.content))
        self.jobs = ColumnJobs[ChunkMesh](workers)
        self.views: list[View] = []
        for key in self.world.blocks.chunks:
            self.jobs.request(key)

    @property
    def pending(self) -> int:
        return len(self.jobs)

    def process(self, dt: float) -> None:
        if self.reloads.any():
            older, self.tables = self.tables, build_tables(self.world.content, models_of(self.world.content))
            for key in () if self.tables.extends(older) else self.world.blocks.chunks:
                self.jobs.request(key)
        for unload in self.unloads:
            self.jobs.cancel(unload.key)
        self._follow_cameras()
        reshaped = {
            key
            for edit in self.edits
            for key in touched_columns(edit.low[0], edit.low[2], edit.high[0], edit.high[2])
        }
        relit, completed = set[ColumnKey](), set[ColumnKey]()
        for lit in self.lights:
            if lit.by_edit:
                relit.add(lit.key)
            else:
                completed.update(around(lit.key))
        for key in reshaped | relit | completed:
            if key in reshaped or key in relit or lit_neighbourhood(self.world.blocks, key):
                self.jobs.request(key)
        if not self.jobs:
            return

        rank = by_priority([key for key in reshaped | relit if _quality(key, self.views)])
        first = sorted(rank, key=lambda key: (key not in reshaped, rank[key], key))
        for key in first[:EDITED_COLUMNS_PER_FRAME]:
            self.jobs.cancel(key)
            if work := self._prepare(key):
                self._deliver(key, work(), by_edit=True)
        self.jobs.start(self._prepare)
        for key, mesh in self.jobs.finished(RESULTS_PER_FRAME):
            self._deliver(key, mesh, by_edit=False)

    def _follow_cameras(self) -> None:
        """Mesh again whatever has come into a camera's range, or into or out of the part that is fine."""
        views = [
            View(column_at(position.value), min(viewer.distance, MAX_VIEW_DISTANCE) + MARGIN, camera.detail)
            for _, (camera, position, viewer) in esper.get_components(Camera, Position, Viewer)
        ]
        if views == self.views:
            return
        before, self.views = self.views, views
        # Without guests, what comes into range has yet to be loaded.
        wide = esper.get_component(Guest)
        near = (
            around(view.middle, view.reach if wide else min(view.detail, view.reach))
            for view in before + views
        )
        for key in self.world.blocks.chunks.keys() & chain(*near) if before else ():
            if _quality(key, views) not in (_quality(key, before), UNSEEN):
                self.jobs.request(key)

    def _prepare(self, key: ColumnKey) -> Callable[[], ChunkMesh] | None:
        """None while light is missing or stale: `ColumnLit` will ask for the column again."""
        quality = _quality(key, self.views)
        nine = lit_neighbourhood(self.world.blocks, key) if quality else None
        if nine is None or nine[CENTRE].light_is_stale:
            return None
        blocks = [chunk.blocks.snapshot() for chunk in nine]
        light = [chunk.light.snapshot() for chunk in nine if chunk.light]
        sections = nine[CENTRE].blocks.top()
        with_border = min(sections + 1, SECTIONS)
        return lambda: mesh_column(
            key,
            gather(blocks, with_border),
            gather(light, with_border),
            sections,
            self.tables,
            quality == FINE,
        )

    def _deliver(self, key: ColumnKey, mesh: ChunkMesh, by_edit: bool) -> None:
        with affecting_only([ChunkMesh]):
            esper.add_component(self.world.blocks.chunks[key].entity, mesh)
        self.world.events.emit(ColumnMeshed(key, by_edit))


def _quality(key: ColumnKey, views: list[View]) -> int:
    """With no camera, everything is fine."""
    best = UNSEEN if views else FINE
    for (x, z), reach, detail in views:
        if (away := max(abs(key[0] - x), abs(key[1] - z))) <= reach:
            best = max(best, FINE if away <= detail else COARSE)
    return best
