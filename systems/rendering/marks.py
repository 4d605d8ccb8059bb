"""The lines and particles that mods show, all in one draw."""

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from components.overlay import MAX_PARTICLES, Line, Overlay, Particles
from systems.rendering.frame import Frame
from systems.rendering.gpu import Gpu, upload

PARTICLE_SIZE, PARTICLE_GRAVITY = 0.11, 9.0
SPRAY = np.random.default_rng(0).uniform((-1, -0.3, -1), (1, 1.2, 1), (2 * MAX_PARTICLES, 3))
"""Directions. Each burst takes a different run of them."""


class Marks:
    """Draws each `Line` and `Particles` of the overlay."""

    def __init__(self, gpu: Gpu) -> None:
        self._program = gpu.program("marks.vert", "tint.frag")
        self._buffer = gpu.buffer()
        self._array = gpu.vertex_array(self._buffer, vectors=3)

    def draw(self, overlay: Overlay, frame: Frame) -> None:
        rows = [_rows(thing, frame) for thing in overlay.shown() if isinstance(thing, Line | Particles)]
        if not rows:
            return
        instances = np.concatenate(rows, dtype=np.float32)
        upload(gl.GL_ARRAY_BUFFER, self._buffer, instances, gl.GL_STREAM_DRAW)
        self._program.use()
        gl.glBindVertexArray(self._array)
        gl.glDisable(gl.GL_CULL_FACE)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(instances))
        gl.glEnable(gl.GL_CULL_FACE)


def _rows(thing: Line | Particles, frame: Frame) -> NDArray[np.float64]:
    """For each strip: its start and width, its end, and its colour, as three vec4s."""
    paint = [channel / 255 for channel in thing.color]
    if isinstance(thing, Line):
        return np.array([(*(thing.start - frame.eye), thing.width, *(thing.end - frame.eye), 0, *paint, 1)])
    age, first = max(frame.seconds - thing.began, 0.0), hash((thing.began, thing.at.x)) % MAX_PARTICLES
    rows = np.ones((thing.count, 12))
    rows[:, :3] = SPRAY[first : first + thing.count] * thing.speed * age + tuple(thing.at - frame.eye)
    rows[:, 1] -= PARTICLE_GRAVITY * age * age / 2
    rows[:, 3] = PARTICLE_SIZE * max(1 - (age / thing.seconds) ** 2, 0)
    rows[:, 4:7], rows[:, 8:11] = rows[:, :3], paint
    return rows
