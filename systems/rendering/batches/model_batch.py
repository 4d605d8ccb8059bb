"""Drawing box models, such as creatures and players, with one instanced draw call.

Each instance is one box. The skins are layers of one array texture, so no model needs a call of its own.
"""

from struct import pack

import numpy as np
from PIL import Image
from pyglet import gl
from pyglm import glm

from components import Content
from components.content.models import MAX_SKIN_TEXELS
from components.entities.creature import Pose
from systems.rendering.batches.rig import Rig
from systems.rendering.gl.program import Program, Uniform
from systems.rendering.gl.resources import CUBE_VERTICES, GlResources, upload
from systems.rendering.gl.texture_array import TextureArray
from systems.rendering.images import TEXTURES, read_image
from systems.rendering.light.light_sampling import Light

SPARE_LAYERS = 48
"""For images that are made while playing: the text of signs."""


class ModelBatch:
    """Collects posed models until `flush` draws them. shaders/model.vert gives the layout of an instance."""

    def __init__(self, resources: GlResources, content: Content) -> None:
        self._content = content
        self._program = resources.program("model.vert", "model.frag")
        self._buffer = resources.buffer()
        self._vertex_array = resources.vertex_array(self._buffer, vectors=8)
        textures = dict.fromkeys([None, *(model.texture for model in content.models.values())])
        self._layers = {texture: layer for layer, texture in enumerate(textures)}
        """The layer of each skin. That of None is plain white, for boxes that have only a colour."""
        self.spare_layers = range(len(textures), len(textures) + SPARE_LAYERS)

        self._skins = TextureArray(
            resources, "skins", MAX_SKIN_TEXELS, self.spare_layers.stop, mipmaps=False, at_first=len(textures)
        )
        self._images: dict[int, Image.Image] = {}
        """By layer, the skins that have been needed so far. A scene shows few of them."""
        self._rigs: dict[tuple[str, bool], Rig] = {}
        self._instances: list[bytes] = []
        for texture in textures:
            # A mod's skins are read now, since its files may be changed or deleted during play.
            if texture is None or not str(content.textures[texture]).startswith(str(TEXTURES)):
                self._upload_skin(texture)

    def set_layer(self, layer: int, image: Image.Image) -> None:
        """Upload an image as one layer of the skins. The spare layers take no memory until one is set."""
        if layer >= self._skins.allocated:
            self._skins.allocate(self.spare_layers.stop)
            for skin_layer, skin in self._images.items():
                self.set_layer(skin_layer, skin)
        pixels = np.asarray(image.resize((MAX_SKIN_TEXELS, MAX_SKIN_TEXELS), Image.Resampling.NEAREST))
        self._skins.write(layer, pixels[np.newaxis])

    def add_model(self, name: str, matrix: glm.mat4, pose: Pose, light: Light, young: bool = False) -> None:
        """Add a model by name. One whose mod is not loaded is left out."""
        if name in self._content.models:
            shading = pack("4f", *light, pose.hurt, 0)
            boxes = self._rig(name, young).boxes(pose.drivers, matrix)
            self._instances += [box.to_bytes() + skin + shading for box, skin in boxes]

    def add_decal(self, layer: int, size: tuple[int, int], matrix: glm.mat4, light: Light) -> None:
        """Add a flat image: the top left `size` texels of a layer, on the north side of the unit cube."""
        skin_region = 0, 0, MAX_SKIN_TEXELS, MAX_SKIN_TEXELS
        box_size = *size, 0, layer
        white = 1, 1, 1, 1
        shading = *light, 0, 0
        self._instances.append(matrix.to_bytes() + pack("16f", *skin_region, *box_size, *white, *shading))

    def front_extent(self, name: str, young: bool = False) -> float:
        """How many blocks a model reaches in front of its middle."""
        return self._rig(name, young).front_extent if name in self._content.models else 0.0

    def joint(self, name: str, part: str, matrix: glm.mat4, pose: Pose) -> glm.mat4 | None:
        """The position and rotation of a part's pivot in a posed model, or None if it has no such part."""
        if name not in self._content.models:
            return None
        rig = self._rig(name)
        if part not in rig.joint_names:
            return None
        return rig.joints(pose.drivers, matrix)[rig.joint_names.index(part)]

    def flush(self, program: Program | None = None, silhouette: bool = False, **uniforms: Uniform) -> None:
        """Draw all that has been added, and empty the batch. A `silhouette` is pale and unlit."""
        if not self._instances:
            return
        instances = self._instances
        self._instances = []
        upload(gl.GL_ARRAY_BUFFER, self._buffer, b"".join(instances), gl.GL_STREAM_DRAW)
        self._skins.bind()
        (program or self._program).use(silhouette=float(silhouette), **uniforms)
        gl.glBindVertexArray(self._vertex_array)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLES, 0, CUBE_VERTICES, len(instances))

    def _rig(self, name: str, young: bool = False) -> Rig:
        if (name, young) not in self._rigs:
            model = self._content.models[name]
            if self._layers[model.texture] not in self._images:
                self._upload_skin(model.texture)
            self._rigs[name, young] = Rig(model, self._layers[model.texture], self._layers[None], young)
        return self._rigs[name, young]

    def _upload_skin(self, texture: str | None) -> None:
        image = read_image(self._content.textures[texture]) if texture else Image.new("RGBA", (1, 1), "white")
        self.set_layer(self._layers[texture], image)
        self._images[self._layers[texture]] = image
