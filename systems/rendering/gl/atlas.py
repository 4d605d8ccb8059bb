"""The block and item textures on the GPU, and the face table, which gives the shape of each block's faces.

`systems/shared/chunks/quads.py` has the layout of the face table, and `shaders/face.glsl` reads it.
"""

import logging

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pyglet import gl

from components import Content
from components.content.states import BlockState
from components.voxels.grid import NORTH
from systems.rendering.gl import driver
from systems.rendering.gl.resources import GlResources, bind_texture, upload_integer_texture
from systems.rendering.gl.texture_array import TextureArray
from systems.rendering.images import (
    CRACK_TEXTURES,
    FRAMES_PER_SECOND,
    TEXTURES,
    TILE,
    read_image,
    resized,
    tile_frames,
    with_holes_filled,
)
from systems.shared.chunks.block_models import BlockModels
from systems.shared.chunks.box_faces import Face
from systems.shared.chunks.faces import texture_of, textures_of
from systems.shared.chunks.quads import (
    CORNERS,
    FACE_TABLE_WIDTH,
    FLAG_FLOWS,
    FLAG_GLOWS,
    FLAG_LEAVES,
    FLAG_PICTURE,
    FLAG_SWAYS,
    POSITION_BITS,
    STEPS_PER_BLOCK,
)

SUN, MOON = "sky/sun", "sky/moon"
WORDS_PER_CORNER = 4
OWN_TILES_IN_A_SCENE = 256
MAX_TEXELS = 4096 * 128 * 128
"""256 MB, before mipmaps."""


class Atlas:
    """Each tile is a layer of one array texture, so a merged quad can repeat it and mipmaps never bleed.

    A scene shows few of the game's own tiles, so each is read and uploaded when it is first asked for.
    """

    def __init__(self, resources: GlResources, content: Content, models: BlockModels, smooth: bool) -> None:
        self._content = content
        self._names = {*_tile_names(content), SUN, MOON}
        # The game's own tiles are all of the least size. The mods' are read now, since they may be finer.
        self._frames = {
            name: tile_frames(content, name) for name in sorted(self._names) if _is_from_a_mod(content, name)
        }
        self._room = _layers_for(self._names)
        self._side = _common_side([frames[0] for frames in self._frames.values()], self._room)
        self._tiles = TextureArray(resources, "tiles", self._side, self._room, mipmaps=True)
        if smooth:
            self._tiles.smooth()
        self._layers: dict[str, int] = {}
        self._animations: dict[int, list[Image.Image]] = {}
        self._frame_number = 0

        self._models = models
        self._face_table = resources.texture()
        self.corners = np.zeros((0, WORDS_PER_CORNER), np.uint32)
        """The face table, [corner, word]."""

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def image(self, name: str) -> Image.Image:
        """A tile's picture, or the first frame of one that is animated."""
        return self._frames_of(name)[0]

    def layer(self, name: str) -> int:
        """The number by which shaders know a tile."""
        if name not in self._layers:
            if len(self._layers) >= self._room:
                logging.getLogger(__name__).error("%s looks wrong: the driver holds no more tiles", name)
                return self._layers.setdefault(name, 0)
            layer = self._layers[name] = len(self._layers)
            frames = self._frames_of(name)
            self._show_frame(layer, frames)
            if len(frames) > 1:
                self._animations[layer] = frames
        return self._layers[name]

    def _frames_of(self, name: str) -> list[Image.Image]:
        if name in (SUN, MOON):
            return [resized(read_image(TEXTURES / f"{name}.png"), TILE)]
        if name not in self._frames:
            self._frames[name] = tile_frames(self._content, name)
        return self._frames[name]

    def bind(self) -> None:
        self.add_new_faces()
        self._tiles.bind()
        bind_texture("faces", gl.GL_TEXTURE_2D, self._face_table)

    def add_new_faces(self) -> None:
        """Put in the face table the faces that have been made since the last call."""
        first = len(self.corners) // len(CORNERS)
        if faces := self._models.faces[first:]:
            owned = zip(faces, self._models.owners[first:], strict=False)
            words = [word for face, owner in owned for word in self._pack_face(face, owner)]
            self.corners = np.vstack([self.corners, np.array(words, np.uint32)])
            self._upload_face_table(self.corners)

    def animate(self, seconds: float) -> None:
        """Put the frame for some time in the layer of each animated texture."""
        number = int(seconds * FRAMES_PER_SECOND)
        if number != self._frame_number:
            self._frame_number = number
            for layer, frames in self._animations.items():
                self._show_frame(layer, frames)

    def _show_frame(self, layer: int, frames: list[Image.Image]) -> None:
        image = resized(frames[self._frame_number % len(frames)], self._side)
        self._tiles.write(layer, with_holes_filled(np.array(image))[np.newaxis])

    def _upload_face_table(self, corners: NDArray[np.uint32]) -> None:
        to_fill_last_row = -len(corners) % FACE_TABLE_WIDTH
        table = np.pad(corners, ((0, to_fill_last_row), (0, 0)))
        table = table.reshape(-1, FACE_TABLE_WIDTH, WORDS_PER_CORNER)
        bind_texture("faces", gl.GL_TEXTURE_2D, self._face_table)
        upload_integer_texture(table, gl.GL_RGBA32UI, gl.GL_RGBA_INTEGER, gl.GL_UNSIGNED_INT)

    def _pack_face(self, face: Face, owner: BlockState) -> list[tuple[int, int, int, int]]:
        """The words of the face table for each corner of a face."""
        flags = face.direction if face.lit_as is None else face.lit_as
        flags |= FLAG_GLOWS * face.glows | FLAG_SWAYS * face.sways | FLAG_LEAVES * (face.draw == "leaves")
        if face.flows:
            flags |= FLAG_FLOWS
        if owner.definition.furnishing:
            flags |= FLAG_PICTURE
        layer = self.layer(face.texture) if face.texture in self else 0
        s_axis, t_axis = face.texture_axes
        corners, texels = face.corners, face.texels
        if face.is_plant and (rows := self._empty_rows(face.texture)):
            # A plant's plane is cut down to the top of its picture, since every pixel of it has to be shaded.
            corners = tuple((x, min(y, TILE - rows), z) for x, y, z in corners)
            texels = tuple((s, max(t, rows)) for s, t in texels)
        return [
            (_packed_position(corner), s | t << 8 | s_axis << 16 | t_axis << 24, layer, flags)
            for corner, (s, t) in zip(corners, texels, strict=True)
        ]

    def _empty_rows(self, texture: str) -> int:
        """How many sixteenths of a texture's top are transparent."""
        if texture not in self or self.layer(texture) in self._animations:
            return 0
        image = self.image(texture)
        if not (box := image.getbbox()):
            return 0
        return box[1] * TILE // image.height


def _packed_position(corner: tuple[float, ...]) -> int:
    x, y, z = (round((side / 16 + 1) * STEPS_PER_BLOCK) for side in corner)
    return x | y << POSITION_BITS | z << 2 * POSITION_BITS


def _layers_for(names: set[str]) -> int:
    """A layer for each tile. If the driver has too few, the mods' tiles and a scene's worth will do."""
    from_mods = sum(":" in name or name.startswith("#") for name in names)
    if len(names) <= (limit := driver.current_driver().max_images):
        return len(names)
    return max(limit, from_mods + OWN_TILES_IN_A_SCENE)


def _common_side(images: list[Image.Image], layers: int) -> int:
    """All layers have one size: the finest texture's, or less if so many would not fit in memory."""
    side = max((image.width for image in images), default=TILE)
    while side > TILE and layers * side**2 > MAX_TEXELS:
        side //= 2
    return side


def _is_from_a_mod(content: Content, name: str) -> bool:
    return name in content.textures and not str(content.textures[name]).startswith(str(TEXTURES))


def _tile_names(content: Content) -> list[str]:
    """Every texture that a block, an item or a crack can show, once each."""
    # The states that share a name and a definition have the same textures, so one of them is enough.
    samples = {(state.name, id(state.definition)): state for state in content.states if state.boxes}
    names = [name for state in samples.values() for name in textures_of(state)]
    # No item is called "", so that name gives the look of an item whose mod is not loaded.
    for name in (*content.blocks, *content.items, ""):
        if name != "air":
            names.append(texture_of(content.look_of(name), NORTH))
    for item in content.items.values():
        names += item.drawn
    names += CRACK_TEXTURES
    return [name for name in dict.fromkeys(names) if name]
