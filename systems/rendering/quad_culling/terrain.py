"""Testing the terrain's quads against a coverage buffer. The corners are placed as in shaders/terrain.vert.

A shell is the sections that are the same number of steps from the eye's. A line of sight only ever steps away
from the eye, so it meets the shells in order. That is also the order of the runs that `culling.py` gives.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import SECTIONS, SIZE
from systems.core.kernel import helper, inlined, kernel
from systems.rendering.culling import COUNT, CUTOUT, FIRST, OPAQUE, OVERHANG, Floats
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
    FACE_BITS,
    FLAG_FLOWS,
    FLAG_SWAYS,
    OVERLAP,
    POSITION_BITS,
    SIZE_SHIFT,
    STEPS_PER_BLOCK,
    WRAP,
    WRAP_BITS,
    X_SHIFT,
    Y_SHIFT,
    Z_SHIFT,
)

MIDDLE, HALF_SIZE, GROWTH = 4, 5, 6
"""The rows of a face's points, after its four corners: a box round it, and its overlap along each axis."""
FIXED, MOVES, STICKS_OUT = range(3)
"""The kinds of face. One that sticks out of its cell may reach into another shell, so it is always drawn."""
DIRECTION_MASK = 7
HALF_SECTION = SIZE / 2
SECTION_REACH = HALF_SECTION + OVERHANG


class FaceShapes(NamedTuple):
    """The face table, unpacked."""

    points: Floats
    """[face, row, axis], in blocks from the corner of the cell."""
    kinds: NDArray[np.uint8]


def face_shapes(face_table: NDArray[np.uint32]) -> FaceShapes:
    """From the face table, [corner, word]."""
    positions, flags = face_table[:, 0].reshape(-1, 4, 1), face_table[::4, 3]
    steps = positions >> np.arange(3) * POSITION_BITS & (1 << POSITION_BITS) - 1
    corners = steps / STEPS_PER_BLOCK - 1
    low, high = corners.min(axis=1), corners.max(axis=1)
    sways, flows = flags & FLAG_SWAYS > 0, flags & FLAG_FLOWS > 0
    sticks_out = ((low < 0) | (high > 1)).any(axis=1)
    kinds = np.select([sticks_out, sways | flows], [STICKS_OUT, MOVES], FIXED).astype(np.uint8)
    low[flows, 1] = 0  # A fluid's corners may sink to the floor of its cell.
    half_size = (high - low) / 2
    half_size[sways, ::2] += OVERHANG
    growth = OVERLAP * (np.arange(3) != (flags[:, None] & DIRECTION_MASK) >> 1)
    rest = np.stack([(low + high) / 2, half_size, growth], axis=1)
    return FaceShapes(np.concatenate([corners, rest], axis=1), kinds)


@helper
def _section_of(quads: Words, number: int, eye_column: tuple[int, int]) -> tuple[int, int, int]:
    """A quad's column, counted from the eye's, with its section between the x and the z."""
    column = int(quads[number, 1] >> FACE_BITS)
    x = (column - eye_column[0] + WRAP // 2) % WRAP - WRAP // 2
    z = ((column >> WRAP_BITS) - eye_column[1] + WRAP // 2) % WRAP - WRAP // 2
    return x, (quads[number, 0] >> Y_SHIFT & 255) // SIZE, z


@helper
def _scaled(points: Floats, face: np.uint64, row: int, size: Triple) -> Triple:
    return points[face, row, 0] * size[0], points[face, row, 1] * size[1], points[face, row, 2] * size[2]


@helper
def _corner(points: Floats, face: np.uint64, corner: int, low: Triple, size: Triple, grows: bool) -> Triple:
    """From the eye. `low` is the corner of the quad's lowest cell."""
    x, y, z = _scaled(points, face, corner, size)
    x, y, z = low[0] + x, low[1] + y, low[2] + z
    distance = sqrt(x * x + y * y + z * z) * grows
    return (
        x + points[face, GROWTH, 0] * (points[face, corner, 0] - 0.5) * distance,
        y + points[face, GROWTH, 1] * (points[face, corner, 1] - 0.5) * distance,
        z + points[face, GROWTH, 2] * (points[face, corner, 2] - 0.5) * distance,
    )


@inlined
def _shows(
    coverage: Coverage, shapes: FaceShapes, place: int, face: np.uint64, origin: Triple, is_opaque: bool
) -> bool:
    """For the quad whose first word is `place`, in the column whose corner is at `origin` from the eye."""
    points, kind = shapes.points, shapes.kinds[face]
    if kind == STICKS_OUT:
        return True
    low = (
        origin[0] + (place >> X_SHIFT & 15),
        origin[1] + (place >> Y_SHIFT & 255),
        origin[2] + (place >> Z_SHIFT & 15),
    )
    sizes = place >> SIZE_SHIFT
    size = (sizes & 15) + 1.0, (sizes >> 4 & 15) + 1.0, (sizes >> 8 & 15) + 1.0
    x, y, z = _scaled(points, face, MIDDLE, size)
    middle = low[0] + x, low[1] + y, low[2] + z
    if not box_may_show(coverage, middle, _scaled(points, face, HALF_SIZE, size)):
        return False
    if kind == MOVES:
        return True
    corners = (
        project(coverage, _corner(points, face, 0, low, size, is_opaque)),
        project(coverage, _corner(points, face, 1, low, size, is_opaque)),
        project(coverage, _corner(points, face, 2, low, size, is_opaque)),
        project(coverage, _corner(points, face, 3, low, size, is_opaque)),
    )
    return quad_shows(coverage, corners, is_opaque)


@kernel
def sift_terrain(
    coverage: Coverage,
    sifting: Sifting,
    quads: Words,
    shapes: FaceShapes,
    eye_column: tuple[int, int],
    eye: Triple,
    last_shell: int,
) -> None:
    """Go on testing the opaque and the cut-out runs, to the end of some shell. `eye` is within its column."""
    eye_section = min(max(int(eye[1] // SIZE), 0), SECTIONS - 1)
    for shell in range(last_shell + 1):
        kept_before = sifting.kept_count[OPAQUE]
        for kind in (OPAQUE, CUTOUT):
            runs = sifting.runs[kind]
            for run in range(sifting.tested[kind], runs.shape[1]):
                first = runs[FIRST, run]
                x, section, z = _section_of(quads, first, eye_column)
                if abs(x) + abs(section - eye_section) + abs(z) > shell:
                    break
                sifting.tested[kind] += 1
                origin = x * SIZE - eye[0], -eye[1], z * SIZE - eye[2]
                height = origin[1] + section * SIZE
                middle = origin[0] + HALF_SECTION, height + HALF_SECTION, origin[2] + HALF_SECTION
                if not box_may_show(coverage, middle, (SECTION_REACH, SECTION_REACH, SECTION_REACH)):
                    continue
                for number in range(first, first + runs[COUNT, run]):
                    face = np.uint64(quads[number, 1] & (1 << FACE_BITS) - 1)
                    if _shows(coverage, shapes, quads[number, 0], face, origin, kind == OPAQUE):
                        keep(sifting, kind, number)
        if sifting.kept_count[OPAQUE] > kept_before:
            finish_shell(coverage)
