"""Creating OpenGL objects, filling them, and deleting them all together."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from numpy.typing import NDArray
from pyglet import gl

from systems.rendering.gl.program import TEXTURE_UNITS, Program

VEC4_BYTES = 16
CUBE_VERTICES = 36
"""The length of the cube that shaders/box.glsl makes from vertex numbers alone."""


class GlResources(ExitStack):
    """Owns the OpenGL objects that it creates. `close()` deletes them, which no garbage collector would."""

    def program(self, vertex: str, fragment: str, **defines: object) -> Program:
        program = Program(vertex, fragment, **defines)
        self.callback(gl.glDeleteProgram, program.id)
        return program

    def buffer(self) -> int:
        return self.create(gl.glGenBuffers, gl.glDeleteBuffers)

    def texture(self) -> int:
        return self.create(gl.glGenTextures, gl.glDeleteTextures)

    def vertex_array(self, instances: int = 0, vectors: int = 0) -> int:
        """A vertex array, left bound. Each instance reads `vectors` vec4s from the buffer `instances`.

        With no arguments it is empty. OpenGL needs one bound even for a shader that has no attributes.
        """
        array = self.create(gl.glGenVertexArrays, gl.glDeleteVertexArrays)
        gl.glBindVertexArray(array)
        stride = VEC4_BYTES * vectors
        for location in range(vectors):
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, instances)
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, 4, gl.GL_FLOAT, False, stride, VEC4_BYTES * location)
            gl.glVertexAttribDivisor(location, 1)
        return array

    def create(self, generate: Callable[..., None], delete: Callable[..., None]) -> int:
        """Make one object with a `glGen*` function, to be deleted with the matching `glDelete*`."""
        name = gl.GLuint()
        generate(1, name)
        self.callback(delete, 1, name)
        return name.value


def upload(target: int, buffer: int, data: NDArray[Any] | bytes, usage: int = gl.GL_STATIC_DRAW) -> None:
    """Replace a buffer's contents with bytes, or with a contiguous array."""
    gl.glBindBuffer(target, buffer)
    if isinstance(data, bytes):
        gl.glBufferData(target, len(data), data, usage)
    else:
        gl.glBufferData(target, data.nbytes, data.ctypes.data, usage)


def bind_texture(sampler: str, target: int, texture: int) -> None:
    """Bind a texture to a sampler's unit, and leave that unit active."""
    gl.glActiveTexture(gl.GL_TEXTURE0 + TEXTURE_UNITS[sampler])
    gl.glBindTexture(target, texture)


def upload_integer_texture(texels: NDArray[Any], internal_format: int, channels: int, data_type: int) -> None:
    """Fill the bound 2D texture from a contiguous array, [y, x], as a table for `texelFetch` to read."""
    target = gl.GL_TEXTURE_2D
    height, width = texels.shape[:2]
    gl.glTexImage2D(target, 0, internal_format, width, height, 0, channels, data_type, texels.ctypes.data)
    # Integers cannot be filtered. With the default filters, the texture would read as zeros.
    for option in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(target, option, gl.GL_NEAREST)
