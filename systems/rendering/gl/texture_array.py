"""Numbered square images in one array texture, for shaders/texture_array.glsl to sample.

Each image is a layer of its own. On a driver with few layers, each layer is instead a grid of images.
"""

from math import ceil

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from components import GameError
from systems.rendering.gl import driver
from systems.rendering.gl.resources import GlResources, bind_texture

TARGET = gl.GL_TEXTURE_2D_ARRAY
RGBA_BYTES = gl.GL_RGBA, gl.GL_UNSIGNED_BYTE


class TextureArray:
    """Room for `count` images, each `side` pixels across, which shaders read through a named sampler."""

    def __init__(self, resources: GlResources, sampler: str, side: int, count: int, mipmaps: bool) -> None:
        self._sampler = sampler
        self._side = side
        self._texture = resources.texture()
        self._across = driver.current_driver().images_across
        self._mip_levels = side.bit_length() if mipmaps else 1
        images_per_layer = self._across**2
        capacity = driver.current_driver().max_layers * images_per_layer
        if count > capacity:
            raise GameError(f"the mods have {count} {sampler}, but this graphics driver holds {capacity}")
        layers = ceil(count / images_per_layer)

        self.bind()
        for level in range(self._mip_levels):
            width = (side >> level) * self._across
            gl.glTexImage3D(TARGET, level, gl.GL_RGBA8, width, width, layers, 0, *RGBA_BYTES, None)
        # Any smaller level would blend the images of a grid together.
        gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MAX_LEVEL, self._mip_levels - 1)
        gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MAG_FILTER, gl.GL_NEAREST)
        min_filter = gl.GL_NEAREST_MIPMAP_NEAREST if mipmaps else gl.GL_NEAREST
        gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MIN_FILTER, min_filter)

    def bind(self) -> None:
        bind_texture(self._sampler, TARGET, self._texture)

    def write(self, first: int, images: NDArray[np.uint8]) -> None:
        """Set the images from number `first` on, from an array of [image, y, x, channel]."""
        self.bind()
        # The mipmaps are made here. On a software renderer, glGenerateMipmap has to compile code, which
        # delays the launch.
        for level in range(self._mip_levels):
            side = self._side >> level
            pixels = _downsample(images, 1 << level)
            if self._across == 1:
                _write_region(level, (0, 0, first), pixels)
                continue
            for index in range(len(pixels)):
                layer, cell = divmod(first + index, self._across**2)
                row, column = divmod(cell, self._across)
                _write_region(level, (column * side, row * side, layer), pixels[index : index + 1])


def _downsample(images: NDArray[np.uint8], factor: int) -> NDArray[np.uint8]:
    """A box filter: each square of `factor` pixels a side becomes one pixel, their mean."""
    if factor == 1:
        return np.ascontiguousarray(images)
    side = images.shape[1] // factor
    means = images.reshape(-1, side, factor, side, factor, 4).mean(axis=(2, 4))
    return np.ascontiguousarray(means.round(), np.uint8)


def _write_region(level: int, corner: tuple[int, int, int], pixels: NDArray[np.uint8]) -> None:
    layers, height, width, _ = pixels.shape
    gl.glTexSubImage3D(TARGET, level, *corner, width, height, layers, *RGBA_BYTES, pixels.ctypes.data)
