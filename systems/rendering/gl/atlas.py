"""The tiles and the face table, on the GPU."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pyglet import gl

from components import Content
from components.content.states import BlockState
from components.voxels.grid import NORTH
from systems.rendering.gl.resources import Gpu, bind_texture
from systems.rendering.gl.texture_array import PictureArray
from systems.rendering.pictures import TEXTURES, TILE, read_picture, tile
from systems.shared.chunks.block_models import Models
from systems.shared.chunks.faces import Face, texture_of
from systems.shared.chunks.quads import FACE_TABLE_WIDTH, FLAG_FLOWS, FLAG_GLOWS, FLAG_SWAYS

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
        self._tiles = PictureArray(gpu, "tiles", TILE, len(pictures), mipmaps=True)
        self._tiles.write(0, np.stack([np.asarray(picture) for picture in pictures.values()]))

        rows = [self._corners(face, owner) for face, owner in zip(models.faces, models.owners, strict=True)]
        self._faces = gpu.texture()
        self._upload_faces(np.array(rows, np.uint32).reshape(-1, 4))

    def bind(self) -> None:
        self._tiles.bind()
        bind_texture("faces", gl.GL_TEXTURE_2D, self._faces)

    def _upload_faces(self, corners: NDArray[np.uint32]) -> None:
        table = np.pad(corners, ((0, -len(corners) % FACE_TABLE_WIDTH), (0, 0)))
        target, size = gl.GL_TEXTURE_2D, (FACE_TABLE_WIDTH, len(table) // FACE_TABLE_WIDTH)
        bind_texture("faces", target, self._faces)
        gl.glTexImage2D(
            target, 0, gl.GL_RGBA32UI, *size, 0, gl.GL_RGBA_INTEGER, gl.GL_UNSIGNED_INT, table.ctypes.data
        )
        for option in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(target, option, gl.GL_NEAREST)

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
