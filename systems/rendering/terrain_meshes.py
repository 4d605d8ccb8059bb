"""The terrain on the GPU: every column's quads in one pooled buffer, culled and drawn as runs."""

import numpy as np

from components import ChunkMesh
from components.voxels.grid import ColumnKey, cell_at
from systems.rendering.culling import COUNT, PARALLEL_EYE_DISTANCE, Ints, TerrainCuller, VisibleQuads
from systems.rendering.depth_sorting import DepthSorter
from systems.rendering.frustum import CullingView
from systems.rendering.gl.quad_drawer import QuadDrawer
from systems.rendering.gl.resources import GlResources
from systems.rendering.report import RenderReport
from systems.rendering.sliding_meshes import SlidingMeshes
from systems.shared.chunks.quads import GROUPS


class TerrainMeshes:
    """Holds the meshes, culls them and draws them. It keeps the report's columns and counts up to date."""

    def __init__(self, resources: GlResources, report: RenderReport) -> None:
        self.version = 0
        """Goes up whenever a mesh is added or removed."""
        self._report = report
        self._culler = TerrainCuller()
        self._sorter = DepthSorter()
        self.drawer = QuadDrawer(resources)
        self.sliding = SlidingMeshes(self.drawer)
        self._pool_ranges: dict[ColumnKey, range] = {}

    def __contains__(self, key: ColumnKey) -> bool:
        return key in self._pool_ranges

    def put(self, key: ColumnKey, mesh: ChunkMesh) -> None:
        """Upload a column's mesh, in place of any that it had."""
        self.remove(key)
        pool_range = self.drawer.pool.add(mesh.quads)
        self._pool_ranges[key] = pool_range
        self.sliding.put(key, mesh.sliding)
        self._culler.put(key, mesh, pool_range.start)
        self._sorter.put(key, mesh, pool_range.start)
        # A run stays within a section, so the largest section's worth of indices serves every run.
        self.drawer.reserve_indices(int(np.diff(mesh.starts[::GROUPS]).max()))
        self._report.columns[key] = len(pool_range)
        self.version += 1

    def remove(self, key: ColumnKey) -> None:
        if key in self._pool_ranges:
            self.drawer.pool.remove(self._pool_ranges.pop(key))
            self.sliding.put(key, ())
            self._culler.remove(key)
            self._sorter.remove(key)
            del self._report.columns[key]
            self.version += 1

    def cull(self, view: CullingView) -> VisibleQuads:
        return self._culler.cull(view)

    def sort_glass(self, view: CullingView) -> None:
        """Put the translucent quads of each section that has glass in order, for one view."""
        eye = view.eye
        if view.parallel_direction is not None:
            eye = eye - view.parallel_direction * PARALLEL_EYE_DISTANCE
        for first, quads in self._sorter.changes(cell_at(eye)):
            self.drawer.pool.write(first, quads)

    def draw(self, runs: Ints) -> None:
        """Draw some runs of quads, in order, with the program that is in use."""
        self._report.draw_calls += self.drawer.draw(runs)
        self._report.quads_drawn += int(runs[COUNT].sum())

    def draw_each(self, numbers: Ints) -> None:
        """Draw single quads, by their numbers in the pool."""
        self._report.draw_calls += self.drawer.draw_each(numbers)
        self._report.quads_drawn += len(numbers)
