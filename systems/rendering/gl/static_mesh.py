"""Triangles that are uploaded once and never change."""

import numpy as np
from pyglet import gl

from systems.rendering.gl.resources import GlResources, upload

Vertex = tuple[float, float, float, float]


class StaticMesh:
    """A list of triangles with one vec4 for each vertex.

    The sky and clouds use this, and not instancing, because a software renderer pays as much for each
    instance as for a whole draw call.
    """

    def __init__(self, resources: GlResources, vertices: list[Vertex]) -> None:
        buffer = resources.buffer()
        upload(gl.GL_ARRAY_BUFFER, buffer, np.array(vertices, np.float32))
        self._vertex_array = resources.vertex_array(buffer, vectors=1, per_vertex=True)
        self._count = len(vertices)

    def draw(self, copies: int = 1, first_vertex: int = 0) -> None:
        """Draw with the program that is in use."""
        gl.glBindVertexArray(self._vertex_array)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLES, first_vertex, self._count - first_vertex, copies)
