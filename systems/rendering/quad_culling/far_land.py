"""Testing the far land's quads against a coverage buffer. The corners are placed as in shaders/horizon.vert.

The far land is behind all of the terrain, and each of its tiles is a shell.
"""

from math import floor, sqrt

import numpy as np

from systems.core.kernel import helper, kernel
from systems.rendering.culling import COUNT, FIRST, Ints
from systems.rendering.quad_culling.coverage import Coverage, Triple, finish_shell, project, quad_shows
from systems.rendering.quad_culling.terrain import DIRECTION_MASK, KEPT, NEXT_RUN, Words, growth_along_face
from systems.shared.chunks.quads import CORNERS, FAR_OVERLAP, FAR_WATER_DROP, FAR_WRAP, FAR_WRAP_BITS, U_AXIS, V_AXIS

LAND, WATER = range(2)
TILE = 2
"""The row of a list of runs that has each one's place in the order of the tiles."""
BOX_CORNERS = np.zeros((6, 4, 3))
"""[direction, corner, axis]: the faces of a unit cube."""
for _direction in range(6):
    BOX_CORNERS[_direction, :, _direction >> 1] = _direction & 1
    BOX_CORNERS[_direction][:, [U_AXIS[_direction], V_AXIS[_direction]]] = CORNERS


@helper
def _corner(coverage: Coverage, direction: int, corner: int, low: Triple, size: Triple) -> Triple:
    u, v, w = (
        BOX_CORNERS[direction, corner, 0],
        BOX_CORNERS[direction, corner, 1],
        BOX_CORNERS[direction, corner, 2],
    )
    x, y, z = low[0] + u * size[0], low[1] + v * size[1], low[2] + w * size[2]
    growth = growth_along_face(direction, FAR_OVERLAP * sqrt(x * x + y * y + z * z))
    return project(
        coverage, (x + growth[0] * (u - 0.5), y + growth[1] * (v - 1) / 2, z + growth[2] * (w - 0.5))
    )


@helper
def _from_eye(wrapped: int, eye: float) -> float:
    """The nearest place that is `wrapped` modulo FAR_WRAP."""
    return (wrapped - floor(eye) + FAR_WRAP // 2) % FAR_WRAP - FAR_WRAP // 2 - (eye - floor(eye))


@helper
def _shows(coverage: Coverage, place: int, shape: int, eye: Triple, kind: int, inner_radius: float) -> bool:
    """For the quad whose first two words are `place` and `shape`."""
    bottom, top, width = shape & 511, shape >> 9 & 511, float(1 << (shape >> 18 & 15))
    height = bottom - eye[1] - FAR_WATER_DROP * (kind == WATER)
    low = _from_eye(place, eye[0]), height, _from_eye(place >> FAR_WRAP_BITS, eye[2])
    size = width * ((shape >> 22 & 15) + 1), float(top - bottom), width
    furthest_x, furthest_z = max(-low[0], low[0] + size[0]), max(-low[2], low[2] + size[2])
    if kind == LAND and sqrt(furthest_x**2 + furthest_z**2) < inner_radius:
        return False
    direction = place >> 28 & DIRECTION_MASK
    corners = (
        _corner(coverage, direction, 0, low, size),
        _corner(coverage, direction, 1, low, size),
        _corner(coverage, direction, 2, low, size),
        _corner(coverage, direction, 3, low, size),
    )
    return quad_shows(coverage, corners, is_solid=True)


@kernel
def cull_far_land(
    coverage: Coverage,
    quads: Words,
    eye: Triple,
    inner_radius: float,
    runs: tuple[Ints, Ints],
    tiles: int,
    progress: Ints,
    kept: Ints,
) -> None:
    """Test the `runs` of land and of water, in some number of `tiles`. The rest is as for `cull_terrain`."""
    for tile in range(tiles):
        kept_before = progress[LAND, KEPT] + progress[WATER, KEPT]
        for kind in (LAND, WATER):
            for run in range(progress[kind, NEXT_RUN], runs[kind].shape[1]):
                if runs[kind][TILE, run] > tile:
                    break
                progress[kind, NEXT_RUN] += 1
                first = runs[kind][FIRST, run]
                for number in range(first, first + runs[kind][COUNT, run]):
                    place, shape = np.int64(quads[number, 0]), np.int64(quads[number, 1])
                    if _shows(coverage, place, shape, eye, kind, inner_radius):
                        kept[kind, progress[kind, KEPT]] = number
                        progress[kind, KEPT] += 1
        if progress[LAND, KEPT] + progress[WATER, KEPT] > kept_before:
            finish_shell(coverage)
