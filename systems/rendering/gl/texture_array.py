"""Numbered square images in one array texture, for shaders/texture_array.glsl to sample.

Each image is a layer of its own. On a driver with few layers, each layer is instead a grid of images.
"""

import itertools
from collections.abc import Iterator
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from components import GameError
from systems.rendering.gl import driver
from systems.rendering.gl.resources import GlResources, bind_texture

TARGET = gl.GL_TEXTURE_2D_ARRAY
ANISOTROPY = 8
RGBA_BYTES = gl.GL_RGBA, gl.GL_UNSIGNED_BYTE


class TextureArray:
    """Room for `count` images, each `side` pixels across, which shaders read through a named sampler."""

    def __init__(
        self,
        resources: GlResources,
        sampler: str,
        side: int,
        count: int,
        mipmaps: bool,
        at_first: int | None = None,
    ) -> None:
        """With `at_first`, only that many take memory until `allocate` is called for more."""
        self._sampler = sampler
        self._side = side
        self._texture = resources.texture()
        self._across = driver.current_driver().images_across
        self._mip_levels = side.bit_length() if mipmaps else 1
        capacity = driver.current_driver().max_images
        if count > capacity:
            raise GameError(f"the mods have {count} {sampler}, but this graphics driver holds {capacity}")
        self.allocate(count if at_first is None else at_first)
        # Any smaller level would blend the images of a grid together.
        gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MAX_LEVEL, self._mip_levels - 1)
        gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MAG_FILTER, gl.GL_NEAREST)
        min_filter = gl.GL_NEAREST_MIPMAP_NEAREST if mipmaps else gl.GL_NEAREST
        gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MIN_FILTER, min_filter)

    def allocate(self, count: int) -> None:
        """Take the memory for `count` images. Those that were written before are lost."""
        layers = ceil(count / self._across**2)
        self.bind()
        for level in range(self._mip_levels):
            width = (self._side >> level) * self._across
            gl.glTexImage3D(TARGET, level, gl.GL_RGBA8, width, width, layers, 0, *RGBA_BYTES, None)
        self.allocated = count

    def smooth(self) -> None:
        """Blend between mipmaps and between texels, for `sample_smoothly` in the shader."""
        self.bind()
        gpu = driver.current_driver()
        if self._across > 1:
            gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST_MIPMAP_LINEAR)
            return
        gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MAG_FILTER, gl.GL_LINEAR)
        gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_LINEAR)
        if gpu.max_anisotropy > 1 and not gpu.is_software:  # It makes a software renderer all but stop.
            gl.glTexParameteri(TARGET, gl.GL_TEXTURE_MAX_ANISOTROPY, min(gpu.max_anisotropy, ANISOTROPY))

    def bind(self) -> None:
        bind_texture(self._sampler, TARGET, self._texture)

    def write(self, first: int, images: NDArray[np.uint8]) -> None:
        """Set the images from number `first` on, from an array of [image, y, x, channel]."""
        self.bind()
        # The mipmaps are made here. On a software renderer, glGenerateMipmap has to compile code, which
        # delays the launch.
        for level, pixels in enumerate(itertools.islice(_mipmaps(images), self._mip_levels)):
            side = self._side >> level
            if self._across == 1:
                _write_region(level, (0, 0, first), pixels)
                continue
            for index in range(len(pixels)):
                layer, cell = divmod(first + index, self._across**2)
                row, column = divmod(cell, self._across)
                _write_region(level, (column * side, row * side, layer), pixels[index : index + 1])


def _mipmaps(images: NDArray[np.uint8]) -> Iterator[NDArray[np.uint8]]:
    """The images, and then ever smaller ones. Each pixel is the mean of those it covers (a box filter)."""
    yield np.ascontiguousarray(images)
    sums: NDArray[Any] = images
    for level in itertools.count(1):
        rows = np.add(sums[:, ::2], sums[:, 1::2], dtype=np.uint32)
        sums = rows[:, :, ::2] + rows[:, :, 1::2]
        yield np.ascontiguousarray((sums + 4**level // 2) // 4**level, np.uint8)


def _write_region(level: int, corner: tuple[int, int, int], pixels: NDArray[np.uint8]) -> None:
    layers, height, width, _ = pixels.shape
    gl.glTexSubImage3D(TARGET, level, *corner, width, height, layers, *RGBA_BYTES, pixels.ctypes.data)
