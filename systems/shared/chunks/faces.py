"""From a block state's boxes to the textured faces that draw it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from components.content.blocks import PixelBox, Sides
from components.content.states import BlockState
from components.voxels.grid import COMPASS, DOWN, EAST, NORTH, SOUTH, UP, WEST
from systems.shared.chunks.quads import CORNERS, SLANTED, U_AXIS, V_AXIS

Rectangle = tuple[int, int, int, int]
WHOLE = (0, 0, 16, 16)
FRONTS = {"north": SOUTH, "east": WEST, "south": NORTH, "west": EAST}
"""`facing` is the way that its placer looked, so its front looks back the other way."""


@dataclass(slots=True, frozen=True)
class Face:
    """One flat piece of a block. Lengths are in sixteenths."""

    direction: int
    corners: tuple[tuple[int, ...], ...]
    """Four of x, y, z."""
    texels: tuple[tuple[int, int], ...]
    """Four of s, t, with t running down the picture."""
    texture: str
    texture_axes: tuple[int, int] = (0, 1)
    """The axes that s and t follow, along which the texture repeats in a merged quad."""
    area: Rectangle = WHOLE
    """The lowest u and v, then the highest."""
    flush: bool = False
    """It lies on the side of the cell, so a neighbour can hide it."""


class _Lie(NamedTuple):
    """How a texture lies on a shape."""

    axis: str
    quarters: int
    """Turns clockwise from north."""
    shift: tuple[int, int, int]
    lean: int
    picture: bool
    """It is a picture of the thing from the side, so its underside takes the picture's lowest rows."""


def block_faces(state: BlockState) -> list[Face]:
    """The faces of a state's boxes, less those that are inside the shape."""
    textures = tuple(texture_of(state, direction) for direction in range(6))
    if state.shape.cross:
        return [
            *_two_sided(textures[NORTH], (2, 2), (14, 14)),
            *_two_sided(textures[NORTH], (2, 14), (14, 2)),
        ]
    block, shape = state.definition, state.shape
    follows_facing = isinstance(block.texture, Sides) or any(shape.shift) or shape.lean
    quarters = COMPASS.index(state.properties.get("facing", "north")) if follows_facing else 0
    lie = _Lie(state.properties.get("axis", "y"), quarters, shape.shift, shape.lean, shape.flat_item)
    return [
        # A fluid's surface is drawn below the top of its cell, so a block above does not hide it.
        Face(side, corners, texels, textures[side], axes, area, flush and not (block.fluid and side == UP))
        for side, corners, texels, axes, area, flush in _geometry(state.boxes, lie)
    ]


def picture_faces() -> Iterator[Face]:
    """A picture one sixteenth thick: front and back, then an edge on each side of each row and column.

    An edge shows the texels of its own row or column, so it is cut out wherever they are clear.
    """
    slices = [((0, 0, 8, 16, 16, 9), side) for side in (SOUTH, NORTH)]
    slices += [((i, 0, 8, i + 1, 16, 9), side) for i in range(16) for side in (WEST, EAST)]
    slices += [((0, i, 8, 16, i + 1, 9), side) for i in range(16) for side in (DOWN, UP)]
    for box, side in slices:
        corners = _corners(box, side)
        texels = tuple(
            (x if side > EAST else box[0] + z - 8, 16 - (box[1] + z - 8 if side in (DOWN, UP) else y))
            for x, y, z in corners
        )
        yield Face(side, corners, texels, "")


def texture_of(state: BlockState, direction: int) -> str:
    """The name of a side's texture. A name such as `#c0203a` asks for one painted in that colour."""
    block = state.definition
    if not isinstance(block.texture, Sides):
        return block.texture or block.color or state.name
    if block.texture.front and direction == FRONTS.get(state.properties.get("facing", "north")):
        return block.texture.front
    if direction >> 1 != "xyz".index(state.properties.get("axis", "y")):
        return block.texture.side
    return (block.texture.bottom if direction == DOWN else None) or block.texture.top


def _area(box: PixelBox, direction: int) -> Rectangle:
    u, v = U_AXIS[direction], V_AXIS[direction]
    return box[u], box[v], box[u + 3], box[v + 3]


def _depth(box: PixelBox, direction: int) -> int:
    return box[(direction >> 1) + 3 * (direction & 1)]


def _hides(other: PixelBox, box: PixelBox, direction: int) -> bool:
    mine, theirs = _area(box, direction), _area(other, direction)
    covered = theirs[0] <= mine[0] and theirs[1] <= mine[1] and theirs[2] >= mine[2] and theirs[3] >= mine[3]
    return covered and _depth(other, direction ^ 1) == _depth(box, direction)


def _corners(box: PixelBox, direction: int) -> tuple[tuple[int, ...], ...]:
    area, corners = _area(box, direction), []
    for along_u, along_v in CORNERS:
        corner = [_depth(box, direction)] * 3
        corner[U_AXIS[direction]], corner[V_AXIS[direction]] = area[2 * along_u], area[1 + 2 * along_v]
        corners.append(tuple(corner))
    return tuple(corners)


@cache
def _geometry(boxes: tuple[PixelBox, ...], lie: _Lie) -> list[Any]:
    """The fields of each `Face` but its texture. Every wood's stairs share them."""
    return [
        _box_face(box, direction, lie)
        for box in boxes
        for direction in range(6)
        if not any(_hides(other, box, direction) for other in boxes)
    ]


def _box_face(box: PixelBox, direction: int, lie: _Lie) -> tuple[Any, ...]:
    corners, upright = _corners(box, direction), direction not in (UP, DOWN)
    (shift_x, shift_y, shift_z), (lean_x, lean_z) = lie.shift, (0, lie.lean)
    for _ in range(lie.quarters):
        shift_x, shift_z, lean_x, lean_z = -shift_z, shift_x, -lean_z, lean_x
    unmoved = [(x - shift_x, y - shift_y, z - shift_z) for x, y, z in corners]

    s_axis, t_axis = ((2, 1), (0, 2), (0, 1))[direction >> 1]
    # The grain of a log on its side runs along the log.
    if "xyz"[s_axis] == lie.axis:
        s_axis, t_axis = t_axis, s_axis
    mirrored = direction in (EAST, NORTH)
    texels = [
        (16 - c[s_axis] if mirrored else c[s_axis], 16 - c[t_axis] if upright else c[t_axis]) for c in unmoved
    ]
    for _ in range(0 if upright else lie.quarters):
        texels, s_axis, t_axis = [(t, 16 - s) for s, t in texels], t_axis, s_axis
    if lie.picture and direction == DOWN:
        texels = [(s, t + 16 - max(t for _, t in texels)) for s, t in texels]

    corners = tuple((x + lean_x, y, z + lean_z) if y == box[4] else (x, y, z) for x, y, z in corners)
    flush = _depth(box, direction) == 16 * (direction & 1) and not lie.lean
    return direction, corners, tuple(texels), (s_axis, t_axis), _area(box, direction), flush


def _two_sided(texture: str, start: tuple[int, int], end: tuple[int, int]) -> Iterator[Face]:
    """An upright plane between two points on the ground, seen from each side."""
    corners = ((start[0], 0, start[1]), (end[0], 0, end[1]), (end[0], 16, end[1]), (start[0], 16, start[1]))
    texels = ((0, 16), (16, 16), (16, 0), (0, 0))
    yield Face(SLANTED, corners, texels, texture)
    yield Face(SLANTED, corners[::-1], texels[::-1], texture)
