"""From a block state's boxes to the textured faces that draw it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from components.content.blocks import PixelBox, Sides
from components.content.states import BlockState
from components.grid import DOWN, EAST, NORTH, SOUTH, UP, WEST
from systems.core.quads import CORNERS, SLANTED, U_AXIS, V_AXIS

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


def block_faces(state: BlockState, boxes: Sequence[PixelBox]) -> list[Face]:
    """The faces of `boxes` with a state's textures, less those that are inside the shape."""
    if state.shape.cross:
        texture = texture_of(state, NORTH)
        return [*_two_sided(texture, (2, 2), (14, 14)), *_two_sided(texture, (2, 14), (14, 2))]
    return [
        _box_face(state, box, direction)
        for box in boxes
        for direction in range(6)
        if not any(_hides(other, box, direction) for other in boxes)
    ]


def item_faces(state: BlockState) -> list[Face]:
    """The faces of a block as an item."""
    if state.shape.flat_item:
        return list(_two_sided(texture_of(state, NORTH), (0, 8), (16, 8)))
    return block_faces(state, state.boxes)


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


def _box_face(state: BlockState, box: PixelBox, direction: int) -> Face:
    axis, area, depth = direction >> 1, _area(box, direction), _depth(box, direction)
    corners = []
    for along_u, along_v in CORNERS:
        corner = [depth] * 3
        corner[U_AXIS[direction]], corner[V_AXIS[direction]] = area[2 * along_u], area[1 + 2 * along_v]
        corners.append(tuple(corner))

    s_axis, t_axis = ((2, 1), (0, 2), (0, 1))[axis]
    # The grain of a log on its side runs along the log.
    if "xyz"[s_axis] == state.properties.get("axis"):
        s_axis, t_axis = t_axis, s_axis
    mirrored, upright = direction in (EAST, NORTH), direction not in (UP, DOWN)
    texels = tuple(
        (16 - c[s_axis] if mirrored else c[s_axis], 16 - c[t_axis] if upright else c[t_axis]) for c in corners
    )
    flush = depth == 16 * (direction & 1)
    return Face(
        direction, tuple(corners), texels, texture_of(state, direction), (s_axis, t_axis), area, flush
    )


def _two_sided(texture: str, start: tuple[int, int], end: tuple[int, int]) -> Iterator[Face]:
    """An upright plane between two points on the ground, seen from each side."""
    corners = ((start[0], 0, start[1]), (end[0], 0, end[1]), (end[0], 16, end[1]), (start[0], 16, start[1]))
    texels = ((0, 16), (16, 16), (16, 0), (0, 0))
    yield Face(SLANTED, corners, texels, texture)
    yield Face(SLANTED, corners[::-1], texels[::-1], texture)
