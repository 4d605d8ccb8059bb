"""Lines and particles, all in one draw."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pyglet import gl

from components.overlay import MAX_PARTICLES, Line, Particles
from components.voxels.grid import NORTH
from systems.core.world import World
from systems.rendering.frame import Frame, light_at
from systems.rendering.gl.atlas import Atlas
from systems.rendering.gl.resources import Gpu, upload
from systems.shared.chunks.faces import texture_of

PARTICLE_GRAVITY = 9.0
HEAD_START = 0.08
"""Seconds, so that a burst begins as a cloud and not as a point."""
MAX_BURSTS = 96
UNLIT = -1
SPRAY = np.random.default_rng(0).uniform((-1, -0.3, -1), (1, 1.2, 1), (2 * MAX_PARTICLES, 3))
"""Directions. Each burst takes a different run of them."""


class Marks:
    """Draws each `Line` and `Particles` of the overlay, as the strips that shaders/particles.vert describes."""

    def __init__(self, gpu: Gpu, atlas: Atlas) -> None:
        self._program = gpu.program("particles.vert", "vertex_color.frag")
        self._buffer = gpu.buffer()
        self._array = gpu.vertex_array(self._buffer, vectors=3)
        self._colors = cache(lambda texture: _colors(atlas.pictures[texture]))

    def draw(self, world: World, frame: Frame, viewer: int) -> None:
        shown = world.show.shown(viewer)
        bursts = [thing for thing in shown if isinstance(thing, Particles)][-MAX_BURSTS:]
        rows = [_line(thing, frame) for thing in shown if isinstance(thing, Line)]
        rows += [self._burst(burst, world, frame) for burst in bursts]
        if not rows:
            return
        instances = np.concatenate(rows, dtype=np.float32)
        upload(gl.GL_ARRAY_BUFFER, self._buffer, instances, gl.GL_STREAM_DRAW)
        self._program.use()
        gl.glBindVertexArray(self._array)
        gl.glDisable(gl.GL_CULL_FACE)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(instances))
        gl.glEnable(gl.GL_CULL_FACE)

    def _burst(self, burst: Particles, world: World, frame: Frame) -> NDArray[np.float64]:
        age, first = max(frame.seconds - burst.began, 0.0), hash((burst.began, burst.at.x)) % MAX_PARTICLES
        rows, spray = np.zeros((burst.count, 12)), SPRAY[first : first + burst.count]
        rows[:, :3] = spray * burst.speed * (age + HEAD_START) + tuple(burst.at - frame.eye)
        rows[:, 1] -= PARTICLE_GRAVITY * burst.weight * age * age / 2
        rows[:, 3] = burst.size * max(1 - (age / burst.seconds) ** 2, 0)
        rows[:, 4:7], rows[:, 8:11] = rows[:, :3], np.divide(burst.color, 255)
        sky, glow = light_at(world, burst.at)
        rows[:, 8:11] *= 1 + 0.12 * spray[:, :1]
        if burst.texture_of and burst.texture_of != "air":
            colors = self._colors(texture_of(world.content.look_of(burst.texture_of), NORTH))
            rows[:, 8:11] = colors[np.arange(first, first + burst.count) * 7 % len(colors)]
        else:
            # A vivid colour is a flame or a spark, and shines by itself. A dull one is smoke or spray.
            glow = max(glow, min((max(burst.color) - min(burst.color)) / 128, 1))
        rows[:, 7], rows[:, 11] = sky, glow
        return rows


def _line(line: Line, frame: Frame) -> NDArray[np.float64]:
    paint = np.divide(line.color, 255)
    return np.array([(*(line.start - frame.eye), line.width, *(line.end - frame.eye), UNLIT, *paint, 0)])


def _colors(picture: Image.Image) -> NDArray[np.float64]:
    pixels = np.asarray(picture).reshape(-1, 4) / 255
    colors: NDArray[np.float64] = pixels[pixels[:, 3] >= pixels[:, 3].max() / 2, :3]
    return colors
