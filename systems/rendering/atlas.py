"""The tiles and the face table, on the GPU."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pyglet import gl

from components import Content, GameError
from components.content.states import BlockState
from components.grid import NORTH
from systems.core.faces import Face, texture_of
from systems.core.models import Models
from systems.core.quads import FLAG_FLOWS, FLAG_GLOWS, FLAG_SWAYS
from systems.rendering.gpu import Gpu, bind_texture, upload
from systems.rendering.pictures import TEXTURES, TILE, read_picture, tile

CRACKS = tuple(f"crack_{stage}" for stage in range(8))


class Atlas:
    """Each tile is a layer of one array texture, so a merged quad can repeat it and mipmaps never bleed."""

    def __init__(self, gpu: Gpu, content: Content, models: Models) -> None:
        looks = (
            texture_of(content.look_of(item), NORTH)
            for item in (*content.blocks, *content.items, "")
            if item != "air"
        )
        drawn = (texture for item in content.items.values() for texture in item.drawn)
        names = dict.fromkeys([*(face.texture for face in models.faces), *looks, *drawn, *CRACKS])
        self.pictures = pictures = {name: tile(content, name) for name in names if name}
        for name in ("sky/sun", "sky/moon"):
            picture = read_picture(TEXTURES.joinpath(*f"{name}.png".split("/")))
            pictures[name] = picture.resize((TILE, TILE), Image.Resampling.NEAREST)
        self.layers = {name: layer for layer, name in enumerate(pictures)}
        self._tiles, self._faces = gpu.texture(), gpu.texture()
        self._upload_tiles(np.stack([np.asarray(picture) for picture in pictures.values()]))

        rows = [self._corners(face, owner) for face, owner in zip(models.faces, models.owners, strict=True)]
        table = gpu.buffer()
        upload(gl.GL_TEXTURE_BUFFER, table, np.array(rows, np.uint32))
        bind_texture("faces", gl.GL_TEXTURE_BUFFER, self._faces)
        gl.glTexBuffer(gl.GL_TEXTURE_BUFFER, gl.GL_RGBA32UI, table)

    def bind(self) -> None:
        bind_texture("tiles", gl.GL_TEXTURE_2D_ARRAY, self._tiles)
        bind_texture("faces", gl.GL_TEXTURE_BUFFER, self._faces)

    def _upload_tiles(self, pixels: NDArray[np.uint8]) -> None:
        most, target = gl.GLint(), gl.GL_TEXTURE_2D_ARRAY
        gl.glGetIntegerv(gl.GL_MAX_ARRAY_TEXTURE_LAYERS, most)
        if len(pixels) > most.value:
            raise GameError(
                f"the mods have {len(pixels)} textures, but this graphics driver holds {most.value}"
            )
        bind_texture("tiles", target, self._tiles)
        # On a software renderer, glGenerateMipmap has to compile code, which delays the launch.
        for level in range(TILE.bit_length()):
            side, merged = TILE >> level, 1 << level
            means = pixels.reshape(-1, side, merged, side, merged, 4).mean(axis=(2, 4))
            data = np.ascontiguousarray(means.round(), np.uint8)
            size = side, side, len(pixels)
            gl.glTexImage3D(
                target, level, gl.GL_RGBA8, *size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, data.ctypes.data
            )
        gl.glTexParameteri(target, gl.GL_TEXTURE_MAG_FILTER, gl.GL_NEAREST)
        gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST_MIPMAP_NEAREST)

    def _corners(self, face: Face, owner: BlockState) -> list[tuple[int, int, int, int]]:
        flags = (
            face.direction
            | FLAG_GLOWS * (owner.light > 0)
            | FLAG_SWAYS * (owner.shape.cross and owner.boxes[0][4] < 16)
            | FLAG_FLOWS * owner.definition.fluid
        )
        s_axis, t_axis = face.texture_axes
        return [
            (
                x | y << 8 | z << 16,
                s | t << 8 | s_axis << 16 | t_axis << 24,
                self.layers.get(face.texture, 0),
                flags,
            )
            for (x, y, z), (s, t) in zip(face.corners, face.texels, strict=True)
        ]
