"""Box models and their skins on the GPU, all in one draw."""

from collections import defaultdict
from typing import Any

import numpy as np
from PIL import Image
from pyglet import gl
from pyglm import glm

from components import Content
from components.content.models import SKIN
from components.creature import Pose
from systems.rendering.frame import Light
from systems.rendering.gpu import Gpu, bind_texture, upload
from systems.rendering.pictures import read_picture
from systems.rendering.rig import Floats, Rig

SPARE_LAYERS = 48
"""For pictures that are made while playing: the text of signs."""
TARGET = gl.GL_TEXTURE_2D_ARRAY


class Puppets:
    """Collects what is to be drawn, until `flush`."""

    def __init__(self, gpu: Gpu, content: Content) -> None:
        self._content = content
        self._program = gpu.program("model.vert", "model.frag")
        self._buffer, self._skins = gpu.buffer(), gpu.texture()
        self._array = gpu.vertex_array(self._buffer, vectors=8)
        textures = dict.fromkeys([None, *(model.texture for model in content.models.values())])
        self._layers = {texture: layer for layer, texture in enumerate(textures)}
        self.spare = range(len(textures), len(textures) + SPARE_LAYERS)

        bind_texture("skins", TARGET, self._skins)
        gl.glTexImage3D(
            TARGET, 0, gl.GL_RGBA8, SKIN, SKIN, self.spare.stop, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None
        )
        for option in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(TARGET, option, gl.GL_NEAREST)
        for texture, layer in self._layers.items():
            self.paint(
                layer,
                read_picture(content.textures[texture]) if texture else Image.new("RGBA", (1, 1), "white"),
            )
        self._rigs: dict[str, Rig] = {}
        self._posed: defaultdict[str, list[Any]] = defaultdict(list)
        self._rows: list[Floats] = []

    def paint(self, layer: int, picture: Image.Image) -> None:
        pixels = picture.resize((SKIN, SKIN), Image.Resampling.NEAREST).tobytes()
        bind_texture("skins", TARGET, self._skins)
        gl.glTexSubImage3D(TARGET, 0, 0, 0, layer, SKIN, SKIN, 1, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)

    def model(self, name: str, matrix: glm.mat4, pose: Pose, light: Light) -> None:
        """A missing mod's model is not drawn."""
        if name in self._content.models:
            self._posed[name].append((matrix.to_bytes(), [*pose.drivers.values()], (*light, pose.hurt, 0)))

    def poster(self, layer: int, texels: tuple[int, int], matrix: glm.mat4, light: Light) -> None:
        """The top left of a spare layer, on the north side of the unit cube."""
        skin = (0, 0, SKIN, SKIN, *texels, 0, layer, 1, 1, 1, 1, *light, 0, 0)
        self._rows.append(
            np.append(np.frombuffer(matrix.to_bytes(), np.float32), np.array(skin, np.float32))[None]
        )

    def joint(self, name: str, part: str, matrix: glm.mat4, pose: Pose) -> glm.mat4 | None:
        """Where a part's pivot is, and how it is turned."""
        if name not in self._content.models or part not in (rig := self._rig(name)).names:
            return None
        index, drivers = rig.names.index(part), np.array([[*pose.drivers.values()]], np.float32)
        placed = rig.parts(drivers, _matrices([matrix.to_bytes()]))[0, index]
        return glm.translate(glm.mat4(*placed.T.ravel().tolist()), glm.vec3(*rig.pivots[index].tolist()))

    def flush(self, silhouette: bool = False) -> None:
        for name, bodies in self._posed.items():
            rig, (matrices, drivers, states) = self._rig(name), zip(*bodies, strict=True)
            boxes = rig.boxes(rig.parts(np.array(drivers, np.float32), _matrices(matrices)))
            rows = np.empty((*boxes.shape[:2], 32), np.float32)
            rows[..., :16] = boxes.swapaxes(2, 3).reshape(*boxes.shape[:2], 16)
            rows[..., 16:28], rows[..., 28:] = rig.skins, np.array(states)[:, None]
            self._rows.append(rows.reshape(-1, 32))
        self._posed.clear()
        if not self._rows:
            return
        instances, self._rows = np.concatenate(self._rows), []
        upload(gl.GL_ARRAY_BUFFER, self._buffer, instances, gl.GL_STREAM_DRAW)
        bind_texture("skins", TARGET, self._skins)
        self._program.use(silhouette=float(silhouette))
        gl.glBindVertexArray(self._array)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLES, 0, 36, len(instances))

    def _rig(self, name: str) -> Rig:
        if name not in self._rigs:
            model = self._content.models[name]
            self._rigs[name] = Rig(model, self._layers[model.texture], self._layers[None])
        return self._rigs[name]


def _matrices(packed: Any) -> Floats:
    """PyGLM keeps a matrix column by column."""
    return np.frombuffer(b"".join(packed), np.float32).reshape(-1, 4, 4).swapaxes(1, 2)
