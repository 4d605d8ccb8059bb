"""Quads in one pooled buffer, drawn with multi-draw calls.

One `glMultiDraw*` call draws a whole list of runs of quads, so the number of draw calls does not grow with
the view distance. There are no vertex attributes: the vertex shader fetches its quad from the pool by
`gl_VertexID`, a technique known as vertex pulling. shaders/quad_corner.glsl does that.
"""

import ctypes

import numpy as np
from pyglet import gl

from systems.rendering.culling import COUNT, FIRST, MAX_RUNS, Ints
from systems.rendering.gl import driver
from systems.rendering.gl.quad_pool import QuadPool
from systems.rendering.gl.resources import GlResources, upload

QUAD_INDICES = np.array([0, 1, 2, 0, 2, 3], np.uint32)
"""The corners of a quad's two triangles."""
INDEX_OFFSETS = (ctypes.c_void_p * MAX_RUNS)()
"""All zero: every run reads the index buffer from its start, and adds its own base vertex."""


class QuadDrawer:
    """Draws runs of the quads in its `pool`."""

    def __init__(self, resources: GlResources) -> None:
        self.pool = QuadPool(resources)
        self._indexed = driver.current_driver().vertex_id_includes_base_vertex
        """Whether a quad is four vertices and six indices. Otherwise it is six vertices."""
        self._vertex_array = resources.vertex_array()
        self._index_buffer = resources.buffer()
        self._longest_run = 0
        self._single_quads = resources.vertex_array()
        self._single_indices = resources.buffer()

    def reserve_indices(self, longest_run: int) -> None:
        """Grow the index buffer, which every run shares."""
        if self._indexed and longest_run > self._longest_run:
            self._longest_run = 2 * longest_run  # With room to spare, so that it seldom grows.
            first_vertices = np.arange(self._longest_run, dtype=np.uint32) * 4
            gl.glBindVertexArray(self._vertex_array)
            upload(gl.GL_ELEMENT_ARRAY_BUFFER, self._index_buffer, first_vertices[:, None] + QUAD_INDICES)

    def draw(self, runs: Ints) -> int:
        """Draw runs, [FIRST or COUNT, run], in order, with the program in use. Returns the draw calls."""
        gl.glBindVertexArray(self._vertex_array)
        calls = 0
        for page, runs_in_page in self.pool.by_page(runs):
            page.bind()
            self._multi_draw(runs_in_page)
            calls += 1
        return calls

    @property
    def can_draw_each(self) -> bool:
        return self._indexed and len(self.pool.pages) == 1

    def draw_each(self, numbers: Ints) -> int:
        """Draw single quads, in order, by their numbers in the pool. Returns the draw calls."""
        if not len(numbers):
            return 0
        indices = numbers.view(np.uint32)[:, None] * 4 + QUAD_INDICES
        gl.glBindVertexArray(self._single_quads)
        upload(gl.GL_ELEMENT_ARRAY_BUFFER, self._single_indices, indices, gl.GL_STREAM_DRAW)
        self.pool.pages[0].bind()
        gl.glDrawElements(gl.GL_TRIANGLES, indices.size, gl.GL_UNSIGNED_INT, None)
        return 1

    def _multi_draw(self, runs: Ints) -> None:
        vertices_per_quad = 4 if self._indexed else len(QUAD_INDICES)
        first_vertices = runs[FIRST] * vertices_per_quad
        vertex_counts = runs[COUNT] * len(QUAD_INDICES)
        firsts = first_vertices.ctypes.data_as(ctypes.POINTER(gl.GLint))
        counts = vertex_counts.ctypes.data_as(ctypes.POINTER(gl.GLsizei))
        if self._indexed:
            gl.glMultiDrawElementsBaseVertex(
                gl.GL_TRIANGLES, counts, gl.GL_UNSIGNED_INT, INDEX_OFFSETS, len(first_vertices), firsts
            )
        else:
            gl.glMultiDrawArrays(gl.GL_TRIANGLES, firsts, counts, len(first_vertices))
