"""Items and blocks that are not in the grid, each placed by a matrix, all in one draw."""

import numpy as np
from pyglet import gl
from pyglm import glm

from components import Content
from components.content.states import BlockState
from components.voxels.grid import NORTH
from systems.rendering.frame import Light
from systems.rendering.gl.atlas import Atlas
from systems.rendering.gl.resources import Gpu, upload
from systems.shared.chunks.block_models import Models
from systems.shared.chunks.faces import texture_of

CENTRED = glm.translate(glm.vec3(-0.5, -0.5, -0.5))


class Pieces:
    """Collects what is to be drawn, until `flush`. A matrix places the middle of a piece that is 1 wide."""

    def __init__(self, gpu: Gpu, content: Content, models: Models, atlas: Atlas) -> None:
        self._content, self._models, self._layers = content, models, atlas.layers
        self._program = gpu.program("item.vert", "block.frag", CUTOUT=1, SHARP=1)
        self._buffer = gpu.buffer()
        self._array = gpu.vertex_array(self._buffer, vectors=6)
        self._matrices: list[bytes] = []
        self._looks: list[tuple[float, ...]] = []
        self._counts: list[int] = []

    def item(
        self, item: str, matrix: glm.mat4, light: Light, thick: bool = True, texture: str | None = None
    ) -> None:
        """A flat item has edges only if it is `thick`."""
        look = self._content.look_of(item)
        if look.shape.flat_item:
            layer = self._layers[texture or texture_of(look, NORTH)]
            light = (light[0], 1.0) if look.light else light
            self._add(self._models.picture if thick else self._models.picture[:2], layer, matrix, light, 0.0)
        else:
            self.block(look, matrix, light)

    def block(self, state: BlockState, matrix: glm.mat4, light: Light, flash: float = 0.0) -> None:
        self._add(self._models.placed[state.id], -1, matrix, light, flash)

    def flush(self) -> None:
        if not self._counts:
            return
        matrices = np.frombuffer(b"".join(self._matrices), np.float32).reshape(-1, 16)
        counts = np.array(self._counts)
        instances = np.repeat(np.hstack([matrices, np.array(self._looks, np.float32)]), counts, axis=0)
        instances[:, 16] += np.arange(len(instances)) - np.repeat(np.cumsum(counts) - counts, counts)
        self._matrices, self._looks, self._counts = [], [], []
        upload(gl.GL_ARRAY_BUFFER, self._buffer, instances, gl.GL_STREAM_DRAW)
        self._program.use()
        gl.glBindVertexArray(self._array)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(instances))

    def _add(self, faces: range, layer: int, matrix: glm.mat4, light: Light, flash: float) -> None:
        self._matrices.append((matrix * CENTRED).to_bytes())
        self._looks.append((faces.start, layer, *light, 1, 1, 1, flash))
        self._counts.append(len(faces))
