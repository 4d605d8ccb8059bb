"""A coverage buffer: one bit for each pixel, set once a solid quad covers the pixel's middle.

It needs no depths, because quads are tested in shells, from the eye outwards, and nothing in one shell can
hide anything in an earlier one. A quad is tested against the earlier shells only.

Points on the screen are homogeneous: (x * w, y * w, w), where w is the distance in front of the eye, and
whole values of x and y are pixels' middles. So a quad that reaches behind the eye needs no clipping.
"""

from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from systems.core.kernel import helper, inlined
from systems.rendering.frame import NEAR_PLANE

Triple = tuple[float, float, float]
Corners = tuple[Triple, Triple, Triple, Triple]
"""Of a flat quad, anticlockwise as it is seen from the front."""
Rectangle = tuple[int, int, int, int]
"""Pixels: the first and last column, and the first and last row, counted from the bottom."""
WORD_SHIFT, LAST_BIT = 6, 63
"""A word holds 64 pixels of one row."""
FAR_OFF = 1e9
MARGIN = 0.25
"""These two are in pixels. The margin round a box allows for the overlap of the quads in it."""


class Coverage(NamedTuple):
    """The arrays of bits are [row, word]."""

    covered: NDArray[np.int64]
    """By the earlier shells."""
    covering: NDArray[np.int64]
    """By those, and by the shell that is being tested."""
    projection: NDArray[np.float64]
    """A 3 x 3 matrix, from a position relative to the eye to a point on the screen."""
    width: int


def new_coverage(width: int, height: int) -> Coverage:
    shape = height, (width + LAST_BIT) >> WORD_SHIFT
    return Coverage(np.zeros(shape, np.int64), np.zeros(shape, np.int64), np.zeros((3, 3)), width)


def clear(coverage: Coverage, view_projection: NDArray[np.float64]) -> None:
    """Start a frame. The matrix is [row, column], and only turns and projects."""
    width, height = coverage.width, len(coverage.covered)
    x, y, _, w = view_projection[:, :3]
    coverage.projection[:] = (x * width + w * (width - 1)) / 2, (y * height + w * (height - 1)) / 2, w
    # The bits beyond the right edge count as covered, so that a whole row is all ones.
    coverage.covering[:] = 0
    coverage.covering[:, -1] = -2 << ((width - 1) & LAST_BIT) if width & LAST_BIT else 0
    coverage.covered[:] = coverage.covering


@helper
def finish_shell(coverage: Coverage) -> None:
    covered, covering = coverage.covered, coverage.covering
    for row in range(covered.shape[0]):
        for word in range(covered.shape[1]):
            covered[row, word] = covering[row, word]


@helper
def project(coverage: Coverage, position: Triple) -> Triple:
    matrix = coverage.projection
    x, y, z = position
    return (
        matrix[0, 0] * x + matrix[0, 1] * y + matrix[0, 2] * z,
        matrix[1, 0] * x + matrix[1, 1] * y + matrix[1, 2] * z,
        matrix[2, 0] * x + matrix[2, 1] * y + matrix[2, 2] * z,
    )


@helper
def _bits(word: int, first: int, last: int) -> int:
    """Those of the pixels of a row, from `first` to `last`, that are in one word."""
    start = word << WORD_SHIFT
    return -1 << max(first - start, 0) & ~(-2 << min(last - start, LAST_BIT))


@helper
def _pixels_within(coverage: Coverage, left: float, right: float, bottom: float, top: float) -> Rectangle:
    last_column, last_row = coverage.width - 1, len(coverage.covered) - 1
    return max(ceil(left), 0), min(floor(right), last_column), max(ceil(bottom), 0), min(floor(top), last_row)


@inlined
def _is_covered(coverage: Coverage, rectangle: Rectangle) -> bool:
    """It is also true of a rectangle with no pixels."""
    left, right, bottom, top = rectangle
    if left > right:
        return True
    for word in range(left >> WORD_SHIFT, (right >> WORD_SHIFT) + 1):
        bits = _bits(word, left, right)
        # From the top, where a gap is likeliest. An unsigned index spares numba's test for a negative one.
        for row in range(top, bottom - 1, -1):
            if bits & ~coverage.covered[np.uint64(row), np.uint64(word)]:
                return False
    return True


@helper
def _reach(coverage: Coverage, axis: int, place: float, half_size: Triple) -> float:
    """How far a box reaches, times w, from its middle's `place` along one axis of the screen."""
    matrix = coverage.projection
    reach = 0.0
    for along in range(3):
        reach += abs(matrix[axis, along] - place * matrix[2, along]) * half_size[along]
    return reach


@inlined
def box_may_show(coverage: Coverage, middle: Triple, half_size: Triple) -> bool:
    """False if no pixel could show anything that is in a box. `middle` is relative to the eye."""
    x, y, w = project(coverage, middle)
    half_depth = _reach(coverage, 2, 0.0, half_size)
    nearest = w - half_depth
    if nearest < NEAR_PLANE:
        return w + half_depth > 0
    scale, nearest_scale = 1 / w, 1 / nearest
    x, y = x * scale, y * scale
    across = _reach(coverage, 0, x, half_size) * nearest_scale + MARGIN
    up = _reach(coverage, 1, y, half_size) * nearest_scale + MARGIN
    return not _is_covered(coverage, _pixels_within(coverage, x - across, x + across, y - up, y + up))


@helper
def _edge(start: Triple, end: Triple) -> Triple:
    """An edge function (a, b, c): a * x + b * y + c is positive for the pixels to the left of the edge."""
    return (
        start[1] * end[2] - start[2] * end[1],
        start[2] * end[0] - start[0] * end[2],
        start[0] * end[1] - start[1] * end[0],
    )


@helper
def _bounds(edge: Triple) -> tuple[float, float, float, float]:
    """A bound on the left and one on the right, as lines x = slope * y + offset. One of them is the edge."""
    a, b, c = edge
    scale = -1 / (a if a else 1e-30)
    if a >= 0:
        return b * scale, c * scale, 0.0, FAR_OFF
    return 0.0, -FAR_OFF, b * scale, c * scale


@inlined
def _scan(coverage: Coverage, corners: Corners, rectangle: Rectangle, is_solid: bool) -> bool:
    """Rasterise a quad a row at a time, and say whether it has a pixel that is not covered."""
    a, b, c, d = corners
    ab, bc, cd, da = _bounds(_edge(a, b)), _bounds(_edge(b, c)), _bounds(_edge(c, d)), _bounds(_edge(d, a))
    shows = False
    for y in range(rectangle[2], rectangle[3] + 1):
        left = max(ab[0] * y + ab[1], bc[0] * y + bc[1], cd[0] * y + cd[1], da[0] * y + da[1], rectangle[0])
        right = min(ab[2] * y + ab[3], bc[2] * y + bc[3], cd[2] * y + cd[3], da[2] * y + da[3], rectangle[1])
        if left > right:
            continue
        first, last = ceil(left), floor(right)
        for word in range(first >> WORD_SHIFT, (last >> WORD_SHIFT) + 1):
            at = np.uint64(y), np.uint64(word)
            bits = _bits(word, first, last) & ~coverage.covered[at]
            if bits:
                if not is_solid:
                    return True
                coverage.covering[at] |= bits
                shows = True
    return shows


@helper
def _all_outside(corners: Corners, side: Triple) -> bool:
    """Whether a quad is wholly beyond one side of the screen, which is given as an edge function."""
    most = -FAR_OFF
    for corner in corners:
        most = max(most, side[0] * corner[0] + side[1] * corner[1] + side[2] * corner[2])
    return most < 0


@helper
def _meets_near_plane(coverage: Coverage, corners: Corners, facing: float) -> bool:
    """Whether a quad's plane is so near, anywhere on the screen, that it is cut away there."""
    a, b, c, _ = corners
    ab, bc, ca = _edge(a, b), _edge(b, c), _edge(c, a)
    # At any pixel, a triangle's three edge functions add up to `facing` / w.
    across, up, offset = ab[0] + bc[0] + ca[0], ab[1] + bc[1] + ca[1], ab[2] + bc[2] + ca[2]
    most = max(across, 0.0) * coverage.width + max(up, 0.0) * len(coverage.covered) + offset
    return facing < most * NEAR_PLANE


@inlined
def quad_shows(coverage: Coverage, corners: Corners, is_solid: bool) -> bool:
    """Whether a quad faces the eye and has a pixel that is not covered. A solid one then covers it."""
    a, b, c, d = corners
    ab = _edge(a, b)
    facing = ab[0] * c[0] + ab[1] * c[1] + ab[2] * c[2]
    if facing <= 0:
        return False
    if min(a[2], b[2], c[2], d[2]) > NEAR_PLANE:
        xs = a[0] / a[2], b[0] / b[2], c[0] / c[2], d[0] / d[2]
        ys = a[1] / a[2], b[1] / b[2], c[1] / c[2], d[1] / d[2]
        rectangle = _pixels_within(coverage, min(xs), max(xs), min(ys), max(ys))
        if _is_covered(coverage, rectangle):
            return False
    else:
        width, height = float(coverage.width), float(len(coverage.covered))
        for side in ((1.0, 0.0, 1.0), (-1.0, 0.0, width), (0.0, 1.0, 1.0), (0.0, -1.0, height)):
            if _all_outside(corners, side):
                return False
        rectangle = _pixels_within(coverage, 0.0, width, 0.0, height)
        is_solid = is_solid and not _meets_near_plane(coverage, corners, facing)
    return _scan(coverage, corners, rectangle, is_solid)
