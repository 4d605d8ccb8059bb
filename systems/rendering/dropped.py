"""Dropped items, spinning and bobbing, all in one draw."""

from math import sin

import esper
import numpy as np
from pyglet import gl
from pyglm import glm

from components import DroppedItem, Position
from components.chunk import MAX_LIGHT
from components.grid import cell_at
from systems.core.models import Models
from systems.core.world import World
from systems.rendering.frame import Frame
from systems.rendering.gpu import Gpu, upload

SIGHT = 48.0
BLOCK_SIZE, PICTURE_SIZE = 0.26, 0.45
SPIN = 1.4
"""Radians a second."""
PILE = (glm.dvec3(0), glm.dvec3(0.09, 0.05, 0.07), glm.dvec3(-0.07, 0.09, 0.1))
"""A bigger stack is drawn as two or three items."""


class DroppedItems:
    """Draws each `DroppedItem` with the faces of its block."""

    def __init__(self, gpu: Gpu, models: Models) -> None:
        self._faces = models.items
        self._program = gpu.program("item.vert", "block.frag", CUTOUT=1)
        self._buffer = gpu.buffer()
        self._array = gpu.vertex_array(self._buffer, vectors=2)

    def draw(self, world: World, frame: Frame) -> None:
        items, counts = [], []
        for entity, (item, position) in esper.get_components(DroppedItem, Position):
            at, look = position.between_ticks(world.clock.fraction), world.content.look_of(item.stack.item)
            if glm.distance(at, frame.eye) > SIGHT:
                continue
            sky, block = world.blocks.light(*cell_at(at + glm.dvec3(0, 0.2, 0))) or (MAX_LIGHT, 0)
            faces = self._faces.get(item.stack.item, self._faces[""])
            size = PICTURE_SIZE if look.shape.flat_item else BLOCK_SIZE
            phase = frame.seconds * SPIN + entity
            at += glm.dvec3(0, 0.1 + 0.06 * sin(phase * 1.7), 0) - frame.eye
            for offset in PILE[: 1 + (item.stack.count > 1) + (item.stack.count > 16)]:
                items.append(
                    (
                        *(at + offset),
                        phase % glm.two_pi(),
                        faces.start,
                        size,
                        sky / MAX_LIGHT,
                        block / MAX_LIGHT,
                    )
                )
                counts.append(len(faces))
        if not items:
            return
        instances = np.repeat(np.array(items, np.float32), counts, axis=0)
        instances[:, 4] += np.arange(len(instances)) - np.repeat(np.cumsum(counts) - counts, counts)
        upload(gl.GL_ARRAY_BUFFER, self._buffer, instances, gl.GL_STREAM_DRAW)
        self._program.use()
        gl.glBindVertexArray(self._array)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(instances))
