"""The sky, with its sun, moon, stars and clouds."""

from itertools import product

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from components.voxels.grid import STEPS
from systems.rendering.daylight import SKY_POLE
from systems.rendering.frame import Frame
from systems.rendering.gl.atlas import Atlas
from systems.rendering.gl.resources import Gpu, upload
from systems.rendering.pictures import TEXTURES, read_picture

STARS = 1100
GRID = 24, 20
CLOUD_BOX = (12.0, 5.0, 12.0)
CLOUD_LEVEL = 168.3
WIND = 0.9
"""Blocks a second."""


class Sky:
    """Drawn after the land, so that only the pixels which the land left are shaded."""

    def __init__(self, gpu: Gpu, atlas: Atlas) -> None:
        self._dome = gpu.program("sky.vert", "vertex_color.frag")
        self._grid = _vertices(gpu, _screen_grid())
        self._heavens = gpu.program("celestial.vert", "celestial.frag", SKY_POLE=f"vec3{tuple(SKY_POLE)}")
        self._heavens.use(sun_layer=atlas.layers["sky/sun"], moon_layer=atlas.layers["sky/moon"])
        self._no_vertices = gpu.vertex_array()

        cover = np.asarray(read_picture(TEXTURES / "sky" / "clouds.png"))[..., 3] > 127
        self._cloud_sides = _vertices(gpu, _cloud_sides(cover))
        self._period = len(cover) * CLOUD_BOX[0]
        self._clouds = gpu.program("clouds.vert", "vertex_color.frag")
        self._clouds.use(box=CLOUD_BOX, period=self._period)

    def draw(self, frame: Frame) -> None:
        """Expects blending off, and leaves it on."""
        self._dome.use()
        _draw(*self._grid)
        gl.glEnable(gl.GL_BLEND)
        if frame.in_fluid or frame.parallel is not None:
            return
        self._heavens.use()
        gl.glBindVertexArray(self._no_vertices)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 6 * (2 + STARS * (frame.night > 0)))

        x, z = (frame.seconds * WIND - frame.eye.x) % self._period, -frame.eye.z % self._period
        self._clouds.use(origin=(x, CLOUD_LEVEL - frame.eye.y, z))
        _draw(*self._cloud_sides)


def _vertices(gpu: Gpu, rows: list[tuple[float, ...]]) -> tuple[int, int]:
    """A vertex array and its length. A software renderer pays for each instance as for a whole draw."""
    upload(gl.GL_ARRAY_BUFFER, buffer := gpu.buffer(), np.array(rows, np.float32))
    array = gpu.vertex_array(buffer, vectors=1)
    gl.glVertexAttribDivisor(0, 0)
    return array, len(rows)


def _draw(array: int, count: int) -> None:
    gl.glBindVertexArray(array)
    gl.glDrawArrays(gl.GL_TRIANGLES, 0, count)


def _screen_grid() -> list[tuple[float, ...]]:
    across, up = GRID
    return [
        ((x + dx) / across * 2 - 1, (y + dy) / up * 2 - 1, 1, 1)
        for x, y in product(range(across), range(up))
        for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))
    ]


def _cloud_sides(cover: NDArray[np.bool_]) -> list[tuple[float, ...]]:
    """The x, z and vertex of the unit cube, for each outer side of the boxes that `cover`, [z, x], marks."""
    rows: list[tuple[float, ...]] = []
    for direction, (dx, dy, dz) in enumerate(STEPS):
        outer = cover if dy else cover & ~np.roll(cover, (-dz, -dx), (0, 1))
        rows += [(x, z, 6 * direction + n, 0) for z, x in np.argwhere(outer).tolist() for n in range(6)]
    return rows
