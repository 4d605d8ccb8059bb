"""The sky, with its sun, moon, stars and clouds."""

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from components.grid import STEPS
from systems.rendering.atlas import Atlas
from systems.rendering.daylight import SKY_POLE
from systems.rendering.frame import Frame
from systems.rendering.gpu import Gpu, upload
from systems.rendering.pictures import TEXTURES, read_picture

STARS = 1100
CLOUD_BOX = (12.0, 5.0, 12.0)
CLOUD_LEVEL = 168.3
WIND = 0.9
"""Blocks a second."""


class Sky:
    """Drawn after the land, so that only the pixels which the land left are shaded."""

    def __init__(self, gpu: Gpu, atlas: Atlas) -> None:
        self._dome = gpu.program("sky.vert", "sky.frag")
        self._heavens = gpu.program(
            "heavens.vert", "heavens.frag", STARS=STARS, SKY_POLE=f"vec3{tuple(SKY_POLE)}"
        )
        self._heavens.use(sun_layer=atlas.layers["sky/sun"], moon_layer=atlas.layers["sky/moon"])
        self._no_vertices = gpu.vertex_array()

        cover = np.asarray(read_picture(TEXTURES / "sky" / "clouds.png"))[..., 3] > 127
        sides, buffer = _cloud_sides(cover), gpu.buffer()
        upload(gl.GL_ARRAY_BUFFER, buffer, sides)
        self._cloud_sides, self._cloud_count = gpu.vertex_array(buffer, vectors=1), len(sides)
        self._period = len(cover) * CLOUD_BOX[0]
        self._clouds = gpu.program("clouds.vert", "tint.frag")
        self._clouds.use(box=CLOUD_BOX, period=self._period)

    def draw(self, frame: Frame) -> None:
        """Expects blending off, and leaves it on."""
        gl.glBindVertexArray(self._no_vertices)
        self._dome.use()
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)
        gl.glEnable(gl.GL_BLEND)
        if frame.in_fluid or frame.parallel is not None:
            return
        self._heavens.use()
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, STARS + 2)

        x, z = (frame.seconds * WIND - frame.eye.x) % self._period, -frame.eye.z % self._period
        self._clouds.use(origin=(x, CLOUD_LEVEL - frame.eye.y, z))
        gl.glBindVertexArray(self._cloud_sides)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLES, 0, 6, self._cloud_count)


def _cloud_sides(cover: NDArray[np.bool_]) -> NDArray[np.float32]:
    """A row of x, z, direction, 0 for each outer side of the boxes that `cover`, [z, x], marks."""
    rows = []
    for direction, (dx, dy, dz) in enumerate(STEPS):
        outer = cover if dy else cover & ~np.roll(cover, (-dz, -dx), (0, 1))
        rows += [(x, z, direction, 0) for z, x in np.argwhere(outer).tolist()]
    return np.array(rows, np.float32)
