"""The faces and textures of blocks, items and models, as arrays, since a kernel cannot read Python objects.

They are the same faces and textures that the window draws. Each is added when it is first needed.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PIL import Image
from pyglm import glm

from components import Content
from components.chunk import AIR
from components.content.models import MAX_SKIN_TEXELS, Model, ModelBox
from components.content.states import FLUID_SURFACE, BlockState
from components.voxels.grid import DOWN, EAST, NORTH, SOUTH, UP, WEST
from systems.rendering.images import read_image, resized, tile, with_holes_filled
from systems.shared.blocks.waterlogging import fluid_in
from systems.shared.chunks.box_faces import WHOLE_SIDE, Face, corners_of
from systems.shared.chunks.faces import block_faces, flat_item_faces, texture_of

MIP_LEVELS = 5
INSET = 1e-4
"""A face leaves out this share of its texture, so that rounding never shows the texels beyond its edge."""
MAX_TEXTURE_SIDE = 64
"""A finer texture is reduced to this."""

# How a face uses the alpha of its texture. A skin has holes, and glows where it is partly transparent.
OPAQUE, CUTOUT, LEAVES, TRANSLUCENT, SKIN = range(5)
DRAWS = {"opaque": OPAQUE, "cutout": CUTOUT, "leaves": LEAVES, "translucent": TRANSLUCENT}

# A face is a parallelogram, across which u and v run from 0 to 1. Each of its first five fields is an
# equation, `a * x + b * y + c * z + d`, of a point that is in blocks from the lowest corner of the cell.
FACE = np.dtype(
    [
        ("plane", np.float32, 4),  # How far the point is in front of the face. So (a, b, c) is its normal.
        ("u", np.float32, 4),
        ("v", np.float32, 4),
        ("column", np.float32, 4),  # The point's texel.
        ("row", np.float32, 4),
        ("texture", np.uint32),  # Where its texture starts among the texels.
        ("side", np.uint32),  # The texture's width and height.
        ("draw", np.uint8),
        ("lit_as", np.uint8),  # A direction, or `SLANTED`.
        ("glows", np.bool_),
        ("flows", np.bool_),
        ("is_whole", np.bool_),  # It is a whole side of its cell.
    ],
    align=True,
)

# The forms of a block. A cube has six faces, in the order of their directions.
UNSEEN, SOLID_CUBE, LEAFY_CUBE, CLEAR_CUBE, SHAPED = range(5)
CUBES = {"opaque": SOLID_CUBE, "leaves": LEAFY_CUBE, "cutout": CLEAR_CUBE, "translucent": CLEAR_CUBE}
NO_FLUID = AIR
BLOCK = np.dtype(
    [
        ("form", np.int64),  # Air is `UNSEEN`, and so is a fluid, of which only the boundary is drawn.
        ("first_face", np.int64),
        ("end_face", np.int64),
        ("is_medium", np.int64),  # No face shows between two of them, as with air, water and glass.
        ("fluid", np.int64),  # The id of a source of the fluid in its cell, which has the faces of a cube.
        ("fluid_height", np.float64),
    ]
)


class Texture(NamedTuple):
    """Where a texture is among the texels."""

    start: int
    side: int


class FaceTable:
    """The three arrays grow, so read them only after asking for all that is to be drawn."""

    def __init__(self, content: Content) -> None:
        self.blocks = np.zeros(len(content.states), BLOCK)
        """By block id. A row is filled in by `add_blocks`."""
        self.faces = np.zeros(0, FACE)
        self.texels = np.zeros(0, np.uint32)
        """Red in the lowest byte, then green, blue and alpha. A texture is [mip level, row, column]."""
        self._content = content.copy()  # Which no reload changes.
        self._added_blocks: set[int] = set()
        self._textures: dict[Hashable, Texture] = {}
        self._ranges: dict[Hashable, range] = {}

    def suits(self, content: Content) -> bool:
        """Whether everything looks the same in some content as in this table."""
        own = self._content
        return (content.states, content.textures, content.models, content.items) == (
            own.states,
            own.textures,
            own.models,
            own.items,
        )

    def add_blocks(self, ids: Iterable[int]) -> None:
        for block_id in set(ids) - self._added_blocks:
            self._added_blocks.add(block_id)
            self.blocks[block_id] = self._block_row(self._content.states[block_id])

    def of_block(self, state: BlockState) -> range:
        """The numbers of a block's faces."""
        return self._numbered(state, lambda: map(self._tiled, _by_direction(state)))

    def of_item(self, item: str) -> range:
        """The faces of an item: those of a block, or else the front and the back of a flat picture."""
        look = self._content.look_of(item)
        if not look.shape.flat_item:
            return self.of_block(look)
        return self._of_picture(texture_of(look, NORTH), glows=look.light > 0)

    def of_picture(self, texture: str) -> int:
        """The number of a face that shows all of a texture."""
        return self._of_picture(texture, glows=False).start

    def of_box(self, model: Model, box: ModelBox) -> range:
        """The six faces of one box of a model, as a unit cube."""
        skin = self._skin(box.color or (None if model.texture else "white"), model.texture)
        faces = (_face_row(_box_side(box, side), skin, model.texture_size, SKIN) for side in range(6))
        return self._numbered((skin, model.texture_size, box.uv, box.size), lambda: faces)

    def _of_picture(self, texture: str, glows: bool) -> range:
        faces = (replace(face, texture=texture, draw="cutout", glows=glows) for face in flat_item_faces()[:2])
        return self._numbered((texture, glows), lambda: map(self._tiled, faces))

    def _block_row(self, state: BlockState) -> tuple[Any, ...]:
        faces = _by_direction(state)
        numbers = self.of_block(state)
        fluid = fluid_in(self._content, state)
        source = self._content.block(fluid.name) if fluid else None
        if source and _is_cube(source):
            self.add_blocks([source.id])
        else:
            source = None
        if not faces or (source and state.definition.fluid):
            form = UNSEEN
        else:
            form = CUBES[faces[0].draw] if _is_cube(state) and not source else SHAPED
        is_medium = form in (UNSEEN, CLEAR_CUBE)
        fluid_id = source.id if source else NO_FLUID
        return form, numbers.start, numbers.stop, is_medium, fluid_id, FLUID_SURFACE * state.depth

    def _numbered(self, key: Hashable, make_rows: Callable[[], Iterable[tuple[Any, ...]]]) -> range:
        if key not in self._ranges:
            rows = np.array(list(make_rows()), FACE)
            self._ranges[key] = range(len(self.faces), len(self.faces) + len(rows))
            self.faces = np.concatenate([self.faces, rows])
        return self._ranges[key]

    def _tiled(self, face: Face) -> tuple[Any, ...]:
        """The row for a face that has a block's or an item's texture."""
        if face.texture not in self._textures:
            self._add_texture(face.texture, _mipmaps(tile(self._content, face.texture)))
        return _face_row(face, self._textures[face.texture], (16, 16), DRAWS[face.draw])

    def _skin(self, color: str | None, name: str | None) -> Texture:
        """A plain colour, or else a model's skin. It has no mipmaps, which would blend its faces together."""
        key = "skin", color or name
        if key not in self._textures:
            if color:
                image = Image.new("RGBA", (1, 1), color)
            else:
                size = MAX_SKIN_TEXELS, MAX_SKIN_TEXELS
                image = read_image(self._content.textures[name or ""]).resize(size, Image.Resampling.NEAREST)
            self._add_texture(key, np.asarray(image)[np.newaxis])
        return self._textures[key]

    def _add_texture(self, key: Hashable, levels: NDArray[np.uint8]) -> None:
        self._textures[key] = Texture(len(self.texels), levels.shape[1])
        self.texels = np.concatenate([self.texels, levels.ravel().view("<u4")])


def _by_direction(state: BlockState) -> list[Face]:
    return sorted(block_faces(state), key=lambda face: face.direction)


def _is_cube(state: BlockState) -> bool:
    faces = _by_direction(state)
    whole_cell = 0, 0, 0, 16, 16, 16
    is_whole = [face.corners for face in faces] == [corners_of(whole_cell, side) for side in range(6)]
    return is_whole and len({face.draw for face in faces}) == 1


def _mipmaps(image: Image.Image) -> NDArray[np.uint8]:
    """A texture, ever more blurred: [mip level, row, column, channel].

    Every level is as large as the first and has its alpha, so that a thin stem does not fade with distance.
    """
    side = min(image.width, MAX_TEXTURE_SIDE)
    pixels = with_holes_filled(np.array(resized(image, side)))
    colors = Image.fromarray(pixels[..., :3])
    levels = np.repeat(pixels[np.newaxis], MIP_LEVELS, axis=0)
    for level in range(1, MIP_LEVELS):
        levels[level, ..., :3] = np.asarray(resized(colors.reduce(2**level), side))
    return levels


def _face_row(face: Face, texture: Texture, units: tuple[int, int], draw: int) -> tuple[Any, ...]:
    """`units` is the width and height of the whole texture, as the face's `texels` count them."""
    corner, end_of_u, _, end_of_v = (glm.dvec3(*point) / 16 for point in face.corners)
    u_edge, v_edge = end_of_u - corner, end_of_v - corner
    normal = glm.cross(u_edge, v_edge)
    area = glm.length(normal) or 1.0  # A face with no area gets no normal, so no ray meets it.
    normal /= area
    u_axis, v_axis = glm.cross(v_edge, normal) / area, glm.cross(normal, u_edge) / area
    plane, u, v = (np.array([*axis, -glm.dot(axis, corner)]) for axis in (normal, u_axis, v_axis))
    texels = np.array(face.texels) * texture.side / units
    first, at_u, _, at_v = texels + (texels.mean(axis=0) - texels) * INSET
    column, row = np.outer(at_u - first, u) + np.outer(at_v - first, v) + np.outer(first, (0, 0, 0, 1))
    lit_as = face.direction if face.lit_as is None else face.lit_as
    is_whole = face.flush and face.area == WHOLE_SIDE and not face.flows
    return plane, u, v, column, row, *texture, draw, lit_as, face.glows, face.flows, is_whole


def _box_side(box: ModelBox, side: int) -> Face:
    """One side of a model's box, with its place in the skin, which is unfolded as `ModelBox` says."""
    width, height, depth = box.size
    corners = corners_of((0, 0, 0, 16, 16, 16), side)
    texels = []
    for corner in corners:
        x, y, z = (length if at else 0 for at, length in zip(corner, box.size, strict=True))
        column = {
            EAST: depth - z,
            NORTH: depth + width - x,
            UP: depth + width - x,
            WEST: depth + width + z,
            DOWN: depth + 2 * width - x,
            SOUTH: 2 * depth + width + x,
        }[side]
        row = depth - z if side in (UP, DOWN) else depth + height - y
        texels.append((box.uv[0] + column, box.uv[1] + row))
    return Face(side, corners, tuple(texels))
