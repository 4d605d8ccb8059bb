"""Numbered square pictures in one array texture, for shaders/texture_array.glsl to sample.

Each picture is a layer of its own. On a driver with few layers, each layer is instead a grid of pictures.
"""

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from components import GameError
from systems.rendering.gl import driver
from systems.rendering.gl.resources import Gpu, bind_texture

TARGET = gl.GL_TEXTURE_2D_ARRAY
RGBA_BYTES = gl.GL_RGBA, gl.GL_UNSIGNED_BYTE


class PictureArray:
    """Room for `count` pictures, each `side` pixels across, which are read through a named sampler."""

    def __init__(self, gpu: Gpu, sampler: str, side: int, count: int, mipmaps: bool) -> None:
        self._sampler, self._side, self._texture = sampler, side, gpu.texture()
        self._across = driver.current_driver().pictures_across
        self._levels = side.bit_length() if mipmaps else 1
        room = driver.current_driver().max_layers * self._across**2
        if count > room:
            raise GameError(f"the mods have {count} {sampler}, but this graphics driver holds {room}")
        self._layers = -(-count // self._across**2)

        self.bind()
        for level in range(self._levels):
            width = (side >> level) * self._across
            gl.glTexImage3D(TARGET, level, gl.GL_RGBA8, width, width, self._layers, 0, *RGBA_BYTES, None)
        # Any smaller level would blend the pictures of a grid together.
        gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MAX_LEVEL, self._levels - 1)
        gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MAG_FILTER, gl.GL_NEAREST)
        minifier = gl.GL_NEAREST_MIPMAP_NEAREST if mipmaps else gl.GL_NEAREST
        gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MIN_FILTER, minifier)

    def bind(self) -> None:
        bind_texture(self._sampler, TARGET, self._texture)

    def write(self, first: int, pictures: NDArray[np.uint8]) -> None:
        """Set the pictures from number `first` on, from an array of [picture, y, x, channel]."""
        self.bind()
        # On a software renderer, glGenerateMipmap has to compile code, which delays the launch.
        for level in range(self._levels):
            side, pixels = self._side >> level, _shrunk(pictures, 1 << level)
            if self._across == 1:
                _write_box(level, (0, 0, first), pixels)
                continue
            for index in range(len(pixels)):
                layer, cell = divmod(first + index, self._across**2)
                row, column = divmod(cell, self._across)
                _write_box(level, (column * side, row * side, layer), pixels[index : index + 1])


def _shrunk(pictures: NDArray[np.uint8], factor: int) -> NDArray[np.uint8]:
    """Each square of `factor` pixels a side becomes its mean."""
    if factor == 1:
        return np.ascontiguousarray(pictures)
    side = pictures.shape[1] // factor
    means = pictures.reshape(-1, side, factor, side, factor, 4).mean(axis=(2, 4))
    return np.ascontiguousarray(means.round(), np.uint8)


def _write_box(level: int, corner: tuple[int, int, int], pixels: NDArray[np.uint8]) -> None:
    layers, height, width, _ = pixels.shape
    gl.glTexSubImage3D(TARGET, level, *corner, width, height, layers, *RGBA_BYTES, pixels.ctypes.data)
