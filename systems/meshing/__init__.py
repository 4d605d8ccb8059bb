"""Turning lit columns into quads: on workers for new terrain, and at once for an edit."""

from collections.abc import Callable

import esper

from components import ChunkMesh, ColumnEdited, ColumnLit, ColumnMeshed, ColumnUnloaded, ContentChanged
from components.grid import SECTIONS, ColumnKey, around
from systems.core.models import models_of
from systems.core.neighbourhood import CENTRE, gather, lit_neighbourhood, touched_columns
from systems.core.system import System
from systems.core.urgency import urgency
from systems.core.workers import ColumnJobs, Workers
from systems.meshing.greedy import mesh_column
from systems.meshing.tables import build_tables

EDITED_COLUMNS_PER_FRAME = 4
"""One block touches at most four columns, and they must change together or a hole would show."""
RESULTS_PER_FRAME = 32


class MeshingSystem(System):
    """Reads blocks, light and the column events. Gives chunk entities a `ChunkMesh`. Emits `ColumnMeshed`."""

    def __init__(self, workers: Workers) -> None:
        events = self.world.events
        self.edits, self.lights = events.reader(ColumnEdited), events.reader(ColumnLit)
        self.unloads = events.reader(ColumnUnloaded)
        self.reloads = events.reader(ContentChanged)
        self.tables = build_tables(self.world.content, models_of(self.world.content))
        self.jobs = ColumnJobs[ChunkMesh](workers)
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

        rank = urgency()
        first = sorted(reshaped | relit, key=lambda key: (key not in reshaped, rank(key), key))
        for key in first[:EDITED_COLUMNS_PER_FRAME]:
            self.jobs.cancel(key)
            if work := self._prepare(key):
                self._deliver(key, work(), by_edit=True)
        self.jobs.start(rank, self._prepare)
        for key, mesh in self.jobs.finished(RESULTS_PER_FRAME):
            self._deliver(key, mesh, by_edit=False)

    def _prepare(self, key: ColumnKey) -> Callable[[], ChunkMesh] | None:
        """None while light is missing or stale: `ColumnLit` will ask for the column again."""
        nine = lit_neighbourhood(self.world.blocks, key)
        if nine is None or nine[CENTRE].light_is_stale:
            return None
        blocks = [chunk.blocks.snapshot() for chunk in nine]
        light = [chunk.light.snapshot() for chunk in nine if chunk.light]
        sections = nine[CENTRE].blocks.top()
        with_border = min(sections + 1, SECTIONS)
        return lambda: mesh_column(
            key, gather(blocks, with_border), gather(light, with_border), sections, self.tables
        )

    def _deliver(self, key: ColumnKey, mesh: ChunkMesh, by_edit: bool) -> None:
        esper.add_component(self.world.blocks.chunks[key].entity, mesh)
        self.world.events.emit(ColumnMeshed(key, by_edit))
