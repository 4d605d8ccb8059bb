"""Box models and their skins on the GPU, all in one draw."""

from struct import pack

import numpy as np
from PIL import Image
from pyglet import gl
from pyglm import glm

from components import Content
from components.content.models import SKIN
from components.entities.creature import Pose
from systems.rendering.batches.rig import Rig
from systems.rendering.frame import Light
from systems.rendering.gl.resources import Gpu, upload
from systems.rendering.gl.texture_array import PictureArray
from systems.rendering.pictures import read_picture

SPARE_LAYERS = 48
"""For pictures that are made while playing: the text of signs."""


class Puppets:
    """Collects what is to be drawn, until `flush`."""

    def __init__(self, gpu: Gpu, content: Content) -> None:
        self._content = content
        self._program = gpu.program("model.vert", "model.frag")
        self._buffer = gpu.buffer()
        self._array = gpu.vertex_array(self._buffer, vectors=8)
        textures = dict.fromkeys([None, *(model.texture for model in content.models.values())])
        self._layers = {texture: layer for layer, texture in enumerate(textures)}
        self.spare = range(len(textures), len(textures) + SPARE_LAYERS)

        self._skins = PictureArray(gpu, "skins", SKIN, self.spare.stop, mipmaps=False)
        for texture, layer in self._layers.items():
            self.paint(
                layer,
                read_picture(content.textures[texture]) if texture else Image.new("RGBA", (1, 1), "white"),
            )
        self._rigs: dict[str, Rig] = {}
        self._rows: list[bytes] = []

    def paint(self, layer: int, picture: Image.Image) -> None:
        pixels = np.asarray(picture.resize((SKIN, SKIN), Image.Resampling.NEAREST))
        self._skins.write(layer, pixels[np.newaxis])

    def model(self, name: str, matrix: glm.mat4, pose: Pose, light: Light) -> None:
        """A missing mod's model is not drawn."""
        if name in self._content.models:
            state = pack("4f", *light, pose.hurt, 0)
            self._rows += [
                box.to_bytes() + skin + state for box, skin in self._rig(name).boxes(pose.drivers, matrix)
            ]

    def poster(self, layer: int, texels: tuple[int, int], matrix: glm.mat4, light: Light) -> None:
        """The top left of a spare layer, on the north side of the unit cube."""
        self._rows.append(
            matrix.to_bytes() + pack("16f", 0, 0, SKIN, SKIN, *texels, 0, layer, 1, 1, 1, 1, *light, 0, 0)
        )

    def nose(self, name: str) -> float:
        return self._rig(name).nose if name in self._content.models else 0.0

    def joint(self, name: str, part: str, matrix: glm.mat4, pose: Pose) -> glm.mat4 | None:
        """Where a part's pivot is, and how it is turned."""
        if name not in self._content.models or part not in (rig := self._rig(name)).names:
            return None
        return rig.joints(pose.drivers, matrix)[rig.names.index(part)]

    def flush(self, silhouette: bool = False) -> None:
        if not self._rows:
            return
        rows, self._rows = self._rows, []
        upload(gl.GL_ARRAY_BUFFER, self._buffer, b"".join(rows), gl.GL_STREAM_DRAW)
        self._skins.bind()
        self._program.use(silhouette=float(silhouette))
        gl.glBindVertexArray(self._array)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLES, 0, 36, len(rows))

    def _rig(self, name: str) -> Rig:
        if name not in self._rigs:
            model = self._content.models[name]
            self._rigs[name] = Rig(model, self._layers[model.texture], self._layers[None])
        return self._rigs[name]
