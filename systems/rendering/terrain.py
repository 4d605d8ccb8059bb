"""Every column's quads in one pooled buffer, drawn with one call for each pass."""

import ctypes
from functools import cache, partial

import numpy as np
from pyglet import gl

from components import ChunkMesh
from components.grid import SIZE, ColumnKey
from systems.rendering.culling import CUTOUT_PASS, MOST_RUNS, OPAQUE_PASS, TRANSLUCENT_PASS, Ints, Visibility
from systems.rendering.frame import Frame
from systems.rendering.free_list import FreeList
from systems.rendering.gpu import Gpu, bind_texture, upload

QUAD_BYTES = 16
FIRST_CAPACITY = 1 << 19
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
        self._visibility, self._free = Visibility(), FreeList()
        self._runs: list[Ints] = []
        self._cut = self._has_lamp = False
        self._program = cache(partial(gpu.program, "terrain.vert"))
        for fragment, defines in SHADERS.values():
            self._program(fragment, **defines)  # Now, so that a broken one is named at once.
        self._texture, self._pool, self._spare, self._capacity = gpu.texture(), gpu.buffer(), gpu.buffer(), 0
        self._grow(FIRST_CAPACITY)

        self._array, self._indices, self._most_faces = gpu.vertex_array(), gpu.buffer(), 0
        self._from_first_index = (ctypes.c_void_p * MOST_RUNS)()

    def make_room_for(self, most_faces: int) -> None:
        """A run stays within a section, so one section's worth of indices serves every run."""
        if most_faces > self._most_faces:
            self._most_faces = most_faces
            corners = np.arange(SIZE**3 * most_faces, dtype=np.uint32)[:, None] * 4
            gl.glBindVertexArray(self._array)
            upload(
                gl.GL_ELEMENT_ARRAY_BUFFER, self._indices, corners + np.array([0, 1, 2, 0, 2, 3], np.uint32)
            )

    def put(self, key: ColumnKey, mesh: ChunkMesh) -> None:
        self.remove(key)
        while (place := self._free.allocate(len(mesh.quads))) is None:
            self._grow(self._capacity * 2)
        gl.glBindBuffer(gl.GL_TEXTURE_BUFFER, self._pool)
        gl.glBufferSubData(
            gl.GL_TEXTURE_BUFFER, place.start * QUAD_BYTES, mesh.quads.nbytes, mesh.quads.ctypes.data
        )
        self.columns[key] = place
        self._visibility.put(key, mesh, place.start)

    def remove(self, key: ColumnKey) -> None:
        self._free.release(self.columns.pop(key, range(0)))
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
        first_vertices, index_counts = runs[0] * 4, runs[1] * 6
        fragment, defines = SHADERS[which]
        lamp = {"LAMP": 1} if self._has_lamp and which != TRANSLUCENT_PASS else {}
        self._program(fragment, **defines, **lamp).use(overlap=overlap)
        bind_texture("quads", gl.GL_TEXTURE_BUFFER, self._texture)
        gl.glBindVertexArray(self._array)
        if self._cut:
            gl.glEnable(gl.GL_CLIP_DISTANCE0)
        gl.glMultiDrawElementsBaseVertex(
            gl.GL_TRIANGLES,
            index_counts.ctypes.data_as(ctypes.POINTER(gl.GLsizei)),
            gl.GL_UNSIGNED_INT,
            self._from_first_index,
            len(index_counts),
            first_vertices.ctypes.data_as(ctypes.POINTER(gl.GLint)),
        )
        gl.glDisable(gl.GL_CLIP_DISTANCE0)
        self.quads_drawn += int(runs[1].sum())
        self.draw_calls += 1

    def _grow(self, capacity: int) -> None:
        self._pool, self._spare = self._spare, self._pool
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, self._pool)
        gl.glBufferData(gl.GL_COPY_WRITE_BUFFER, capacity * QUAD_BYTES, None, gl.GL_DYNAMIC_DRAW)
        if self._capacity:
            gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, self._spare)
            gl.glCopyBufferSubData(
                gl.GL_COPY_READ_BUFFER, gl.GL_COPY_WRITE_BUFFER, 0, 0, self._capacity * QUAD_BYTES
            )
            gl.glBufferData(gl.GL_COPY_READ_BUFFER, 0, None, gl.GL_DYNAMIC_DRAW)
        bind_texture("quads", gl.GL_TEXTURE_BUFFER, self._texture)
        gl.glTexBuffer(gl.GL_TEXTURE_BUFFER, gl.GL_RGBA32UI, self._pool)
        self._free.release(range(self._capacity, capacity))
        self._capacity = capacity
