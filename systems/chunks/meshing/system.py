"""Deciding which columns to mesh, when, and at what level of detail. `greedy.py` does the meshing itself.

New terrain is meshed on worker threads, once a column and its eight neighbours are lit. An edited column
is meshed at once on the main thread, so that the edit shows in the same frame. Columns far from the
camera get a coarser mesh, and are meshed again as the camera comes near.
"""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

import esper

from components import Camera, ChunkMesh, ColumnUnloaded, ContentChanged, Position, Viewer
from components.ecs import affecting_only
from components.events.builtin import ColumnEdited, ColumnLit, ColumnMeshed
from components.events.circuits import StatesSwitched
from components.players.player import MAX_VIEW_DISTANCE
from components.voxels.grid import SECTIONS, ColumnKey, around, column_at
from systems.chunks.meshing.slides import Slides
from systems.chunks.meshing.sliding_quads import mesh_with_slides
from systems.chunks.meshing.tables import build_tables
from systems.core.system import System
from systems.core.workers import Workers
from systems.shared.chunks.block_models import models_of
from systems.shared.chunks.jobs import ColumnJobs
from systems.shared.chunks.neighbourhood import CENTRE, gather, lit_neighbourhood, touched_columns
from systems.shared.chunks.priority import by_priority

MARGIN_COLUMNS = 2
"""How far beyond the view distance a column is still worth meshing."""
SWITCH_MESH_SECONDS = 0.08
"""Circuits get new meshes no oftener than this, which is enough to show a pulse of one circuit tick."""
# The levels of detail, from worst to best.
NO_MESH, COARSE, FULL_DETAIL = range(3)


class MeshRange(NamedTuple):
    """The square of columns that one camera needs meshes for. Radii are in columns."""

    centre: ColumnKey
    radius: int
    detail_radius: int
    """Within this, meshes have full detail. Beyond it they are coarse."""


class MeshingSystem(System):
    """Reads blocks, light and the column events. Gives chunk entities a `ChunkMesh`. Emits `ColumnMeshed`."""

    def __init__(self, workers: Workers) -> None:
        events = self.world.events
        self.edits = events.reader(ColumnEdited)
        self.lights = events.reader(ColumnLit)
        self.unloads = events.reader(ColumnUnloaded)
        self.reloads = events.reader(ContentChanged)
        self.slides = Slides(self.world)
        self.switches = events.reader(StatesSwitched)
        self.switched: set[ColumnKey] = set()
        """The columns whose circuits look different from their meshes."""
        self.switch_cooldown = 0.0
        self.budget = workers.budget
        self.tables = build_tables(self.world.content, models_of(self.world.content))
        self.jobs = ColumnJobs[ChunkMesh](workers)
        self.ranges: list[MeshRange] = []
        for key in self.world.blocks.chunks:
            self.jobs.request(key)

    @property
    def pending(self) -> int:
        return len(self.jobs) + len(self.switched)

    def process(self, dt: float) -> None:
        if self.reloads.any():
            self._reload_tables()
        for unload in self.unloads:
            self.jobs.cancel(unload.key)
        self._follow_cameras()
        edited, relit = self._queue_changed_columns()
        self._queue_switched_columns(dt)
        if not self.jobs:
            return
        self._mesh_edits_now(edited, relit)
        self.jobs.start(self._meshing_job)
        for key, mesh in self.jobs.finished(self.budget.max_meshes_per_frame):
            self._attach_mesh(key, mesh, by_edit=False)

    def _reload_tables(self) -> None:
        """If a mod has changed how an existing block is drawn, mesh everything again."""
        older = self.tables
        self.tables = build_tables(self.world.content, models_of(self.world.content))
        if not self.tables.extends(older):
            for key in self.world.blocks.chunks:
                self.jobs.request(key)

    def _follow_cameras(self) -> None:
        """Queue the columns whose level of detail has changed because a camera has moved."""
        before = self.ranges
        self.ranges = []
        for _, (camera, position, viewer) in esper.get_components(Camera, Position, Viewer):
            radius = min(viewer.distance, MAX_VIEW_DISTANCE) + MARGIN_COLUMNS
            self.ranges.append(MeshRange(column_at(position.value), radius, camera.detail))
        if not before or self.ranges == before:
            return
        # A view that has widened may take in columns that are lit already.
        is_resized = [each.radius for each in before] != [each.radius for each in self.ranges]
        squares = (
            around(centre, radius if is_resized else self.budget.remesh_radius(radius, detail_radius))
            for centre, radius, detail_radius in before + self.ranges
        )
        for key in self.world.blocks.chunks.keys() & chain(*squares):
            level = _level_of_detail(key, self.ranges)
            if level != NO_MESH and level != _level_of_detail(key, before):
                self.jobs.request(key)

    def _queue_changed_columns(self) -> tuple[set[ColumnKey], set[ColumnKey]]:
        """Queue what has been edited or lit. Returns the columns whose blocks, and whose light, edits hit."""
        edited = {
            key
            for edit in self.edits
            for key in touched_columns(edit.low[0], edit.low[2], edit.high[0], edit.high[2])
        }
        edited |= self.slides.update()
        relit = set[ColumnKey]()
        near_new_light = set[ColumnKey]()
        for lit in self.lights:
            if lit.by_edit:
                relit.add(lit.key)
            else:
                near_new_light.update(around(lit.key))
        for key in edited | relit | near_new_light:
            if key in edited or key in relit or lit_neighbourhood(self.world.blocks, key):
                self.jobs.request(key)
        return edited, relit

    def _queue_switched_columns(self, dt: float) -> None:
        """Queue the columns in which circuits have switched. No shape has changed, so no neighbour has."""
        self.switched.update(switch.key for switch in self.switches)
        self.switch_cooldown -= dt or SWITCH_MESH_SECONDS
        if self.switched and self.switch_cooldown <= 0:
            self.switch_cooldown = SWITCH_MESH_SECONDS
            # Asking again would cancel a job that is under way, and a fast clock would then never be drawn.
            for key in [key for key in self.switched if key not in self.jobs]:
                self.switched.remove(key)
                self.jobs.request(key)

    def _mesh_edits_now(self, edited: set[ColumnKey], relit: set[ColumnKey]) -> None:
        """Mesh a few columns on this thread: those whose blocks changed first, and the nearest first."""
        in_range = [key for key in edited | relit if _level_of_detail(key, self.ranges) != NO_MESH]
        priority = by_priority(in_range)
        in_range.sort(key=lambda key: (key not in edited, priority[key], key))
        for key in in_range[: self.budget.max_edited_meshes_per_frame]:
            self.jobs.cancel(key)
            if job := self._meshing_job(key):
                self._attach_mesh(key, job(), by_edit=True)

    def _meshing_job(self, key: ColumnKey) -> Callable[[], ChunkMesh] | None:
        """A function that meshes a column from a snapshot.

        None if no camera needs it, or its light is missing or stale. `ColumnLit` then queues it again.
        """
        level = _level_of_detail(key, self.ranges)
        if level == NO_MESH:
            return None
        chunks = lit_neighbourhood(self.world.blocks, key)
        sliding = self.slides.near(key)  # A slide is too brief to wait for its light.
        if chunks is None or (chunks[CENTRE].light_is_stale and not sliding):
            return None
        blocks = [chunk.blocks.snapshot() for chunk in chunks]
        light = [chunk.light.snapshot() for chunk in chunks if chunk.light]
        sections = chunks[CENTRE].blocks.top()
        with_border = min(sections + 1, SECTIONS)
        return lambda: mesh_with_slides(
            key,
            gather(blocks, with_border),
            gather(light, with_border),
            sections,
            self.tables,
            full_detail=level == FULL_DETAIL,
            sliding=sliding,
        )

    def _attach_mesh(self, key: ColumnKey, mesh: ChunkMesh, by_edit: bool) -> None:
        with affecting_only([ChunkMesh]):
            esper.add_component(self.world.blocks.chunks[key].entity, mesh)
        self.world.events.emit(ColumnMeshed(key, by_edit))


def _level_of_detail(key: ColumnKey, ranges: list[MeshRange]) -> int:
    """The best level that any camera needs of a column. With no camera, every column gets full detail."""
    if not ranges:
        return FULL_DETAIL
    best = NO_MESH
    for (x, z), radius, detail_radius in ranges:
        distance = max(abs(key[0] - x), abs(key[1] - z))
        if distance <= radius:
            best = max(best, FULL_DETAIL if distance <= detail_radius else COARSE)
    return best
