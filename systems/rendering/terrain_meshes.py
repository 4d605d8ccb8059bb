"""Every column's quads in one pooled buffer, drawn with one call for each pass."""

import ctypes
from functools import cache, partial

import numpy as np
from pyglet import gl

from components import ChunkMesh
from components.voxels.grid import SIZE, ColumnKey
from systems.rendering.culling import CUTOUT_PASS, MAX_RUNS, OPAQUE_PASS, TRANSLUCENT_PASS, Ints, Visibility
from systems.rendering.frame import Frame
from systems.rendering.gl import driver
from systems.rendering.gl.quad_pool import QuadPool
from systems.rendering.gl.resources import Gpu, upload

OVERLAP = 0.0005
SHADERS = {
    OPAQUE_PASS: ("block.frag", {}),
    CUTOUT_PASS: ("block.frag", {"CUTOUT": 1}),
    TRANSLUCENT_PASS: ("water.frag", {"TRANSLUCENT": 1}),
}


class Terrain:
    """The meshes on the GPU."""

    def __init__(self, gpu: Gpu) -> None:
        self.quads_drawn = 0
        self.draw_calls = 0
        self.columns: dict[ColumnKey, range] = {}
        """Each column's quads in the pool."""
        self._visibility, self._pool = Visibility(), QuadPool(gpu)
        self._runs: list[Ints] = []
        self._cut = self._has_lamp = False
        self._indexed = driver.current_driver().vertex_id_includes_base_vertex
        """Whether a quad is four vertices and six indices. Otherwise it is six vertices."""
        self._program = cache(partial(gpu.program, "terrain.vert", INDEXED=int(self._indexed)))
        for fragment, defines in SHADERS.values():
            self._program(fragment, **defines)  # Now, so that a broken one is named at once.
        self._array, self._indices, self._most_faces = gpu.vertex_array(), gpu.buffer(), 0
        self._from_first_index = (ctypes.c_void_p * MAX_RUNS)()

    def make_room_for(self, most_faces: int) -> None:
        """A run stays within a section, so one section's worth of indices serves every run."""
        if self._indexed and most_faces > self._most_faces:
            self._most_faces = most_faces
            corners = np.arange(SIZE**3 * most_faces, dtype=np.uint32)[:, None] * 4
            gl.glBindVertexArray(self._array)
            upload(
                gl.GL_ELEMENT_ARRAY_BUFFER, self._indices, corners + np.array([0, 1, 2, 0, 2, 3], np.uint32)
            )

    def put(self, key: ColumnKey, mesh: ChunkMesh) -> None:
        self.remove(key)
        self.columns[key] = place = self._pool.add(mesh.quads)
        self._visibility.put(key, mesh, place.start)

    def remove(self, key: ColumnKey) -> None:
        self._pool.remove(self.columns.pop(key, range(0)))
        self._visibility.remove(key)

    def draw_solid(self, frame: Frame) -> None:
        """Cull, then draw nearest first, so that hidden pixels fail the depth test before they are shaded."""
        self._runs = self._visibility.runs(
            frame.eye, frame.planes, frame.sight, frame.plant_sight, frame.parallel
        )
        self.quads_drawn = self.draw_calls = 0
        self._cut, self._has_lamp = frame.ceiling is not None, frame.has_lamp
        self._draw(OPAQUE_PASS, self._runs[OPAQUE_PASS], OVERLAP)
        gl.glFlush()  # A software renderer then fills these in while it is handed the rest.
        self._draw(CUTOUT_PASS, self._runs[CUTOUT_PASS], 0.0)

    def draw_translucent(self) -> None:
        """Draw what `draw_solid` found, furthest first, so that it blends."""
        self._draw(TRANSLUCENT_PASS, self._runs[TRANSLUCENT_PASS][:, ::-1], 0.0)

    def _draw(self, which: int, runs: Ints, overlap: float) -> None:
        if not runs.size:
            return
        fragment, defines = SHADERS[which]
        lamp = {"LAMP": 1} if self._has_lamp and which != TRANSLUCENT_PASS else {}
        self._program(fragment, **defines, **lamp).use(overlap=overlap)
        gl.glBindVertexArray(self._array)
        if self._cut:
            gl.glEnable(gl.GL_CLIP_DISTANCE0)
        for page, runs_in_page in self._pool.by_page(runs):
            page.bind()
            self._draw_runs(runs_in_page)
            self.draw_calls += 1
        gl.glDisable(gl.GL_CLIP_DISTANCE0)
        self.quads_drawn += int(runs[1].sum())

    def _draw_runs(self, runs: Ints) -> None:
        first_vertices, vertex_counts = runs[0] * (4 if self._indexed else 6), runs[1] * 6
        firsts = first_vertices.ctypes.data_as(ctypes.POINTER(gl.GLint))
        counts = vertex_counts.ctypes.data_as(ctypes.POINTER(gl.GLsizei))
        if self._indexed:
            gl.glMultiDrawElementsBaseVertex(
                gl.GL_TRIANGLES, counts, gl.GL_UNSIGNED_INT, self._from_first_index, len(runs[0]), firsts
            )
        else:
            gl.glMultiDrawArrays(gl.GL_TRIANGLES, firsts, counts, len(runs[0]))
