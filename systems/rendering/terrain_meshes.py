"""The terrain on the GPU: every column's quads in one pooled buffer, drawn with multi-draw calls.

Culling gives a list of runs of quads, and one `glMultiDraw*` call draws the whole list, so the number of
draw calls does not grow with the view distance. There are no vertex attributes: the vertex shader fetches
its quad from the pool by `gl_VertexID`, a technique known as vertex pulling.
"""

import ctypes
from functools import cache, partial

import numpy as np
from pyglet import gl

from components import ChunkMesh
from components.voxels.grid import SIZE, ColumnKey
from systems.rendering.culling import COUNT, FIRST, MAX_RUNS, Ints, TerrainCuller, VisibleQuads
from systems.rendering.frustum import CullingView
from systems.rendering.gl import driver
from systems.rendering.gl.quad_pool import QuadPool
from systems.rendering.gl.resources import GlResources, upload
from systems.rendering.report import RenderReport

QUAD_INDICES = np.array([0, 1, 2, 0, 2, 3], np.uint32)
"""The corners of a quad's two triangles."""


class TerrainMeshes:
    """Holds the meshes, culls them and draws them. It keeps the report's columns and counts up to date."""

    def __init__(self, resources: GlResources, report: RenderReport) -> None:
        self._report = report
        self._culler = TerrainCuller()
        self._pool = QuadPool(resources)
        self._pool_ranges: dict[ColumnKey, range] = {}
        self._indexed = driver.current_driver().vertex_id_includes_base_vertex
        """Whether a quad is four vertices and six indices. Otherwise it is six vertices."""
        self.program = cache(partial(resources.program, "terrain.vert", INDEXED=int(self._indexed)))
        """Gives terrain.vert linked with a fragment shader and its `#define`s, compiling each only once."""
        self._vertex_array = resources.vertex_array()
        self._index_buffer = resources.buffer()
        self._max_faces_per_block = 0
        self._index_offsets = (ctypes.c_void_p * MAX_RUNS)()
        """All zero: every run reads the index buffer from its start, and adds its own base vertex."""

    def reserve_indices(self, max_faces_per_block: int) -> None:
        """Grow the index buffer. A run stays within a section, so one section's worth serves every run."""
        if self._indexed and max_faces_per_block > self._max_faces_per_block:
            self._max_faces_per_block = max_faces_per_block
            first_vertices = np.arange(SIZE**3 * max_faces_per_block, dtype=np.uint32) * 4
            gl.glBindVertexArray(self._vertex_array)
            upload(gl.GL_ELEMENT_ARRAY_BUFFER, self._index_buffer, first_vertices[:, None] + QUAD_INDICES)

    def put(self, key: ColumnKey, mesh: ChunkMesh) -> None:
        """Upload a column's mesh, in place of any that it had."""
        self.remove(key)
        pool_range = self._pool.add(mesh.quads)
        self._pool_ranges[key] = pool_range
        self._culler.put(key, mesh, pool_range.start)
        self._report.columns[key] = len(pool_range)

    def remove(self, key: ColumnKey) -> None:
        if key in self._pool_ranges:
            self._pool.remove(self._pool_ranges.pop(key))
            self._culler.remove(key)
            del self._report.columns[key]

    def cull(self, view: CullingView) -> VisibleQuads:
        return self._culler.cull(view)

    def draw(self, runs: Ints) -> None:
        """Draw some runs of quads, in order, with the program that is in use."""
        gl.glBindVertexArray(self._vertex_array)
        for page, runs_in_page in self._pool.by_page(runs):
            page.bind()
            self._multi_draw(runs_in_page)
            self._report.draw_calls += 1
        self._report.quads_drawn += int(runs[COUNT].sum())

    def _multi_draw(self, runs: Ints) -> None:
        vertices_per_quad = 4 if self._indexed else len(QUAD_INDICES)
        first_vertices = runs[FIRST] * vertices_per_quad
        vertex_counts = runs[COUNT] * len(QUAD_INDICES)
        firsts = first_vertices.ctypes.data_as(ctypes.POINTER(gl.GLint))
        counts = vertex_counts.ctypes.data_as(ctypes.POINTER(gl.GLsizei))
        if self._indexed:
            gl.glMultiDrawElementsBaseVertex(
                gl.GL_TRIANGLES, counts, gl.GL_UNSIGNED_INT, self._index_offsets, len(first_vertices), firsts
            )
        else:
            gl.glMultiDrawArrays(gl.GL_TRIANGLES, firsts, counts, len(first_vertices))
