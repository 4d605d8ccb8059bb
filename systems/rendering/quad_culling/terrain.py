"""Testing the terrain's quads against a coverage buffer. The corners are placed as in shaders/terrain.vert.

A shell is the sections that are the same number of steps from the eye's. A line of sight only ever steps away
from the eye, so it meets the shells in order. That is also the order of the runs that `culling.py` gives.
"""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import SIZE
from systems.core.kernel import helper, kernel
from systems.rendering.culling import COUNT, CUTOUT, FIRST, OPAQUE, OVERHANG, Ints
from systems.rendering.quad_culling.coverage import (
    Coverage,
    Triple,
    box_may_show,
    finish_shell,
    project,
    quad_shows,
)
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

Words = NDArray[np.uint32]
NEXT_RUN, KEPT = range(2)
"""How far one list has been tested, and how many of its quads show."""
POSITION_WORD, FLAGS_WORD = 0, 3
"""Of a corner in the face table."""
DIRECTION_MASK = 7
HALF_SECTION = SIZE / 2
SECTION_REACH = HALF_SECTION + 1.0
"""From a section's middle. A shape may stick out of its cell by a block."""


@helper
def _section_of(quads: Words, number: int, eye_column: tuple[int, int]) -> tuple[int, int, int]:
    """A quad's column, counted from the eye's, and between its x and z the section."""
    column = np.int64(quads[number, 1]) >> FACE_BITS
    x = (column - eye_column[0] + WRAP // 2) % WRAP - WRAP // 2
    z = ((column >> WRAP_BITS) - eye_column[1] + WRAP // 2) % WRAP - WRAP // 2
    return x, (np.int64(quads[number, 0]) >> Y_SHIFT & 255) // SIZE, z


@helper
def _position(faces: Words, entry: int, low: Triple, size: Triple, growth: Triple) -> Triple:
    """One corner of a quad, from the eye. `low` is the corner of its lowest cell."""
    steps = np.int64(faces[np.uint64(entry), POSITION_WORD])
    mask, step = (1 << POSITION_BITS) - 1, 1 / STEPS_PER_BLOCK
    u = (steps & mask) * step - 1
    v = (steps >> POSITION_BITS & mask) * step - 1
    w = (steps >> 2 * POSITION_BITS & mask) * step - 1
    x, y, z = low[0] + u * size[0], low[1] + v * size[1], low[2] + w * size[2]
    distance = sqrt(x * x + y * y + z * z)
    return (
        x + growth[0] * (u - 0.5) * distance,
        y + growth[1] * (v - 0.5) * distance,
        z + growth[2] * (w - 0.5) * distance,
    )


@helper
def growth_along_face(direction: int, overlap: float) -> Triple:
    axis = direction >> 1
    return overlap * (axis != 0), overlap * (axis != 1), overlap * (axis != 2)


@helper
def _shows(coverage: Coverage, faces: Words, place: int, face: int, origin: Triple, is_opaque: bool) -> bool:
    """For the quad whose first word is `place`, in the column whose corner is at `origin` from the eye."""
    low = (
        origin[0] + (place >> X_SHIFT & 15),
        origin[1] + (place >> Y_SHIFT & 255),
        origin[2] + (place >> Z_SHIFT & 15),
    )
    sizes = place >> SIZE_SHIFT
    size = (sizes & 15) + 1.0, (sizes >> 4 & 15) + 1.0, (sizes >> 8 & 15) + 1.0
    entry = 4 * face
    flags = np.int64(faces[entry, FLAGS_WORD])
    growth = growth_along_face(flags & DIRECTION_MASK, OVERLAP * is_opaque)
    a, b = _position(faces, entry, low, size, growth), _position(faces, entry + 1, low, size, growth)
    c, d = _position(faces, entry + 2, low, size, growth), _position(faces, entry + 3, low, size, growth)
    if flags & (FLAG_SWAYS | FLAG_FLOWS):
        # The shader moves these, so a box round the quad is tested. A fluid sinks by up to a block.
        sinking = 1.0 if flags & FLAG_FLOWS else 0.0
        middle = (a[0] + c[0]) / 2, (a[1] + c[1]) / 2, (a[2] + c[2]) / 2
        half_size = (
            max(abs(a[0] - c[0]), abs(b[0] - d[0])) / 2 + OVERHANG,
            max(abs(a[1] - c[1]), abs(b[1] - d[1])) / 2 + sinking,
            max(abs(a[2] - c[2]), abs(b[2] - d[2])) / 2 + OVERHANG,
        )
        return box_may_show(coverage, middle, half_size)
    corners = project(coverage, a), project(coverage, b), project(coverage, c), project(coverage, d)
    return quad_shows(coverage, corners, is_opaque)


@kernel
def cull_terrain(
    coverage: Coverage,
    quads: Words,
    faces: Words,
    eye_column: tuple[int, int],
    eye: Triple,
    runs: tuple[Ints, Ints],
    last_shell: int,
    progress: Ints,
    kept: Ints,
) -> None:
    """Go on testing the opaque and cut-out `runs` of `quads`, up to the end of some shell.

    `faces` is the face table, [corner, word]. `eye` is within its column. `progress` is [list, NEXT_RUN or
    KEPT], and the number of each quad that shows is added to `kept`, [list, quad].
    """
    eye_section = int(eye[1] // SIZE)
    for shell in range(last_shell + 1):
        has_tested = False
        for kind in (OPAQUE, CUTOUT):
            for run in range(progress[kind, NEXT_RUN], runs[kind].shape[1]):
                first = runs[kind][FIRST, run]
                x, section, z = _section_of(quads, first, eye_column)
                if abs(x) + abs(section - eye_section) + abs(z) > shell:
                    break
                progress[kind, NEXT_RUN] += 1
                origin = x * SIZE - eye[0], -eye[1], z * SIZE - eye[2]
                height = origin[1] + section * SIZE
                middle = origin[0] + HALF_SECTION, height + HALF_SECTION, origin[2] + HALF_SECTION
                if not box_may_show(coverage, middle, (SECTION_REACH, SECTION_REACH, SECTION_REACH)):
                    continue
                has_tested = True
                for number in range(first, first + runs[kind][COUNT, run]):
                    place, face = np.int64(quads[number, 0]), np.int64(quads[number, 1]) % (1 << FACE_BITS)
                    if _shows(coverage, faces, place, face, origin, kind == OPAQUE):
                        kept[kind, progress[kind, KEPT]] = number
                        progress[kind, KEPT] += 1
        if has_tested:
            finish_shell(coverage)
