"""Making GL objects, and deleting them all together."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from numpy.typing import NDArray
from pyglet import gl

from systems.rendering.gl.program import TEXTURE_UNITS, Program


class Gpu(ExitStack):
    """Owns the GL objects of one renderer. `close()` deletes them."""

    def program(self, vertex: str, fragment: str, **defines: object) -> Program:
        program = Program(vertex, fragment, **defines)
        self.callback(gl.glDeleteProgram, program.id)
        return program

    def buffer(self) -> int:
        return self.own(gl.glGenBuffers, gl.glDeleteBuffers)

    def texture(self) -> int:
        return self.own(gl.glGenTextures, gl.glDeleteTextures)

    def vertex_array(self, instances: int = 0, vectors: int = 0) -> int:
        """A vertex array, left bound. Each instance reads `vectors` vec4s from the buffer `instances`."""
        array = self.own(gl.glGenVertexArrays, gl.glDeleteVertexArrays)
        gl.glBindVertexArray(array)
        for location in range(vectors):
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, instances)
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, 4, gl.GL_FLOAT, False, 16 * vectors, 16 * location)
            gl.glVertexAttribDivisor(location, 1)
        return array

    def own(self, create: Callable[..., None], delete: Callable[..., None]) -> int:
        name = gl.GLuint()
        create(1, name)
        self.callback(delete, 1, name)
        return name.value


def upload(target: int, buffer: int, data: NDArray[Any] | bytes, usage: int = gl.GL_STATIC_DRAW) -> None:
    """Replace a buffer's contents with a contiguous array."""
    gl.glBindBuffer(target, buffer)
    size, source = (len(data), data) if isinstance(data, bytes) else (data.nbytes, data.ctypes.data)
    gl.glBufferData(target, size, source, usage)


def bind_texture(sampler: str, target: int, texture: int) -> None:
    """Bind a texture to a sampler's unit, and leave that unit active."""
    gl.glActiveTexture(gl.GL_TEXTURE0 + TEXTURE_UNITS[sampler])
    gl.glBindTexture(target, texture)
