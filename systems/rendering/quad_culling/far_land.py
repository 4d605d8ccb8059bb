"""Testing the far land's quads against a coverage buffer. The corners are placed as in shaders/horizon.vert.

The far land is behind all of the terrain, and each of its tiles is a shell.
"""

from math import floor, sqrt

import numpy as np

from systems.core.kernel import helper, inlined, kernel
from systems.rendering.culling import COUNT, FIRST, Floats
from systems.rendering.quad_culling.coverage import (
    Coverage,
    Triple,
    box_may_show,
    finish_shell,
    project,
    quad_shows,
)
from systems.rendering.quad_culling.sifting import Sifting, Words, keep
from systems.shared.chunks.quads import (
    CORNERS,
    FAR_OVERLAP,
    FAR_WATER_DROP,
    FAR_WRAP,
    FAR_WRAP_BITS,
    U_AXIS,
    V_AXIS,
)

LAND, WATER = range(2)
TILE = 2
"""The row of a list of runs that numbers their tiles, from front to back."""


def _unit_cube() -> Floats:
    """The corners of its faces, [direction, corner, axis]."""
    corners = np.zeros((6, 4, 3))
    for direction, face in enumerate(corners):
        face[:, direction >> 1] = direction & 1
        face[:, [U_AXIS[direction], V_AXIS[direction]]] = CORNERS
    return corners


CUBE = _unit_cube()


@helper
def _from_eye(wrapped: int, eye: float) -> float:
    """Along one axis, to the nearest place that is `wrapped` modulo FAR_WRAP."""
    block = floor(eye)
    return ((wrapped - block + FAR_WRAP // 2) & FAR_WRAP - 1) - FAR_WRAP // 2 - (eye - block)


@helper
def _corner(direction: int, corner: int, low: Triple, size: Triple) -> Triple:
    """From the eye. `low` and `size` are those of the quad, which is flat."""
    u, v, w = CUBE[direction, corner, 0], CUBE[direction, corner, 1], CUBE[direction, corner, 2]
    x, y, z = low[0] + u * size[0], low[1] + v * size[1], low[2] + w * size[2]
    growth = FAR_OVERLAP * sqrt(x * x + y * y + z * z)
    axis = direction >> 1
    return (
        x + growth * (axis != 0) * (u - 0.5),
        y + growth * (axis != 1) * (v - 1) / 2,  # A wall grows only downwards.
        z + growth * (axis != 2) * (w - 0.5),
    )


@inlined
def _shows(coverage: Coverage, place: int, shape: int, eye: Triple, kind: int, inner_radius: float) -> bool:
    """For the quad whose first two words are `place` and `shape`. `horizon/meshing.py` has their layout."""
    direction = place >> 28 & 7
    bottom, top = shape & 511, shape >> 9 & 511
    x, z = _from_eye(place, eye[0]), _from_eye(place >> FAR_WRAP_BITS, eye[2])
    y = bottom - eye[1] - FAR_WATER_DROP * (kind == WATER)
    length = float(1 << (shape >> 18 & 15))
    width, height = length * ((shape >> 22 & 15) + 1), float(top - bottom)
    if kind == LAND and max(-x, x + width) ** 2 + max(-z, z + length) ** 2 < inner_radius**2:
        return False

    # The quad is one face of that box.
    first = CUBE[direction, 0, 0], CUBE[direction, 0, 1], CUBE[direction, 0, 2]
    low = x + first[0] * width, y + first[1] * height, z + first[2] * length
    axis = direction >> 1
    size = width * (axis != 0), height * (axis != 1), length * (axis != 2)
    half = size[0] / 2, size[1] / 2, size[2] / 2
    if not box_may_show(coverage, (low[0] + half[0], low[1] + half[1], low[2] + half[2]), half):
        return False
    corners = (
        project(coverage, _corner(direction, 0, low, size)),
        project(coverage, _corner(direction, 1, low, size)),
        project(coverage, _corner(direction, 2, low, size)),
        project(coverage, _corner(direction, 3, low, size)),
    )
    return quad_shows(coverage, corners, is_solid=True)


@kernel
def sift_far_land(
    coverage: Coverage, sifting: Sifting, quads: Words, eye: Triple, inner_radius: float, tiles: int
) -> None:
    """Test the runs of land and of water, in the first so many `tiles`."""
    for tile in range(tiles):
        has_kept = False
        for kind in (LAND, WATER):
            runs = sifting.runs[kind]
            for run in range(sifting.tested[kind], runs.shape[1]):
                if runs[TILE, run] > tile:
                    break
                sifting.tested[kind] += 1
                for number in range(runs[FIRST, run], runs[FIRST, run] + runs[COUNT, run]):
                    if _shows(coverage, quads[number, 0], quads[number, 1], eye, kind, inner_radius):
                        keep(sifting, kind, number)
                        has_kept = True
        if has_kept:
            finish_shell(coverage)
