"""Closing the ground and the walls where the isometric view has cut them."""

from math import ceil

import numpy as np
from pyglet import gl

from components.content.states import Filter
from components.voxels.grid import HEIGHT, NORTH, SIZE, around, column_at
from systems.core.world import World
from systems.rendering.frame import Frame
from systems.rendering.gl.atlas import Atlas
from systems.rendering.gl.resources import Gpu, bind_texture
from systems.shared.chunks.faces import texture_of

BELOW_THE_TOPS = 0.004
"""A block that has a top face of its own at the cut shows that instead."""


class Caps:
    """Draws the layer of blocks under the ceiling from a small map of it, as one quad."""

    def __init__(self, gpu: Gpu, world: World, atlas: Atlas) -> None:
        self._program, self._no_vertices, self._map = (
            gpu.program("cutaway.vert", "cutaway.frag"),
            gpu.vertex_array(),
            gpu.texture(),
        )
        states = world.content.states
        self._layers = np.array(
            [atlas.layers[texture_of(s, NORTH)] + 1 if s.filter is Filter.OPAQUE else 0 for s in states],
            np.uint16,
        )
        self._mapped: object = None

    def draw(self, world: World, frame: Frame, zoom: float) -> None:
        if frame.ceiling is None or not 0 < frame.ceiling <= HEIGHT:
            return
        y, middle, reach = frame.ceiling - 1, column_at(frame.eye), ceil(min(frame.sight, 3.2 * zoom) / SIZE)
        side, chunks = (2 * reach + 1) * SIZE, world.blocks.chunks
        bind_texture("cut", gl.GL_TEXTURE_2D, self._map)
        if self._mapped != (state := (y, middle, reach, world.blocks.version, len(chunks))):
            self._mapped, unloaded = state, np.zeros((SIZE, SIZE), np.uint16)
            layers = [
                chunks[key].blocks.stack[y >> 4][y & 15] if key in chunks else unloaded
                for key in around(middle, reach)
            ]
            ids = (
                np.reshape(layers, (side // SIZE, side // SIZE, SIZE, SIZE))
                .swapaxes(1, 2)
                .reshape(side, side)
            )
            pixels = self._layers[ids]
            gl.glTexImage2D(
                gl.GL_TEXTURE_2D,
                0,
                gl.GL_R16UI,
                side,
                side,
                0,
                gl.GL_RED_INTEGER,
                gl.GL_UNSIGNED_SHORT,
                pixels.ctypes.data,
            )
            for option in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
                gl.glTexParameteri(gl.GL_TEXTURE_2D, option, gl.GL_NEAREST)
        west, north = ((part - reach) * SIZE for part in middle)
        corner = west - frame.eye.x, frame.ceiling - BELOW_THE_TOPS - frame.eye.y, north - frame.eye.z
        self._program.use(corner=corner, side=side)
        gl.glBindVertexArray(self._no_vertices)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)
