"""Smooth lighting and ambient occlusion at the corners of a face.

Four cells meet in front of each corner. The corner's light is the mean of theirs (smooth lighting), and the
more of them are solid the darker it is drawn (ambient occlusion). The GPU then blends between the corners.

A face's four corners are packed in one 64-bit number, as `systems/shared/chunks/quads.py` lays them out.
`padded.py` says what a sample is.
"""

from math import ceil

import numpy as np
from numpy.typing import NDArray

from systems.chunks.meshing.padded import (
    BLOCK_LIGHT_SHIFT,
    COUNTS_SHIFT,
    OCCLUDES_SHIFT,
    OFFSETS,
    SAMPLES,
    STRIDES,
    TRAITS,
    Padded,
)
from systems.chunks.meshing.tables import AREA, DIRECTION, FLUSH, GLOWS, MERGES, SOLID_CUBE
from systems.core.kernel import helper, inlined
from systems.shared.chunks.quads import CORNERS, LIGHT_BITS, OCCLUSION_SHIFT, SLANTED, U_AXIS, V_AXIS

# Parts of a sample.
SAMPLE_LIGHT = (1 << COUNTS_SHIFT) - 1
COUNTS = 1 << COUNTS_SHIFT
OCCLUDING = 1 << OCCLUDES_SHIFT
BYTE = 0xFF

# Parts of a packed corner.
CORNER_BITS = 16
CORNER_MASK = (1 << CORNER_BITS) - 1
LEVEL_MASK = (1 << LIGHT_BITS) - 1
OCCLUSION_MASK = 0b11
EVERY_CORNER = 0x0001_0001_0001_0001
"""Multiplying one corner by this repeats it in all four places."""
QUARTERS_PER_LEVEL = 4
SCALE_BITS = 16
MEAN_SCALES = np.array([0, *(ceil((QUARTERS_PER_LEVEL << SCALE_BITS) / count) for count in (1, 2, 3, 4))])
"""By the number of samples: a fixed-point factor that gives their mean, much faster than a division."""
DIAGONAL_OCCLUSION_WEIGHT = 12
"""In choosing a quad's diagonal, a step of occlusion counts as this many quarter levels of light."""


@helper
def corner_of(corners: int, corner: int) -> int:
    """One of four packed corners."""
    return corners >> CORNER_BITS * corner & CORNER_MASK


@helper
def _visible(sample: int) -> int:
    """A sample, but without its light if that must not be seen from outside the block, as a slab's."""
    return sample if sample & COUNTS else sample & OCCLUDING


@helper
def _pack_corner(total: int) -> int:
    """From a sum of samples, a corner: their mean light in quarter levels, and how many of them occlude."""
    scale = MEAN_SCALES[total >> COUNTS_SHIFT & BYTE]
    sky = (total & BYTE) * scale >> SCALE_BITS
    block = (total >> BLOCK_LIGHT_SHIFT & BYTE) * scale >> SCALE_BITS
    return int(sky | block << LIGHT_BITS | (total >> OCCLUDES_SHIFT) << OCCLUSION_SHIFT)


@helper
def _interpolate(corners: int, u: int, v: int) -> int:
    """The light at a point on a cell's side, by bilinear interpolation. u and v are in sixteenths."""
    result = 0
    for shift in (0, LIGHT_BITS, OCCLUSION_SHIFT):
        field_mask = OCCLUSION_MASK if shift == OCCLUSION_SHIFT else LEVEL_MASK
        total = 128  # The weights sum to 256, so this rounds the division below to the nearest.
        for corner in range(4):
            along_u, along_v = CORNERS[corner]
            weight_u = u if along_u else 16 - u
            weight_v = v if along_v else 16 - v
            total += (corners >> (CORNER_BITS * corner + shift) & field_mask) * (weight_u * weight_v)
        result |= (total >> 8) << shift
    return result


@inlined
def shade(padded: Padded, cell: int, faces: NDArray[np.int64], face: int) -> int:
    """The packed corners of a face of the block at `cell`. `faces` is `MeshTables.faces`."""
    direction = faces[face, DIRECTION]
    if direction == SLANTED or faces[face, GLOWS]:
        # Plants and lamps are lit evenly, by their own cell.
        return _pack_corner(padded[SAMPLES, cell] & SAMPLE_LIGHT | COUNTS) * EVERY_CORNER
    front = cell + OFFSETS[direction]
    if not faces[face, FLUSH] and padded[TRAITS, front] & SOLID_CUBE:
        front = cell  # The face is inside its cell, so it can be seen although the next cell is solid.
    middle = padded[SAMPLES, front] & SAMPLE_LIGHT | COUNTS
    corners = 0
    for corner in range(4):
        along_u, along_v = CORNERS[corner]
        # One cell towards this corner along each of the face's axes: 0 or 1 becomes -1 or 1.
        step_u = STRIDES[U_AXIS[direction]] * (2 * along_u - 1)
        step_v = STRIDES[V_AXIS[direction]] * (2 * along_v - 1)
        side_u = _visible(padded[SAMPLES, front + step_u])
        side_v = _visible(padded[SAMPLES, front + step_v])
        if (side_u | side_v) & COUNTS:
            diagonal = _visible(padded[SAMPLES, front + step_u + step_v])
        else:
            diagonal = side_u & side_v  # Light cannot squeeze between two blocks that meet at an edge.
        corners |= _pack_corner(middle + side_u + side_v + diagonal) << CORNER_BITS * corner
    if faces[face, MERGES]:
        return corners
    # The face may cover only part of the cell's side, so its own corners lie between those four.
    own_corners = 0
    for corner in range(4):
        along_u, along_v = CORNERS[corner]
        u, v = faces[face, AREA + 2 * along_u], faces[face, AREA + 1 + 2 * along_v]
        own_corners |= _interpolate(corners, u, v) << CORNER_BITS * corner
    return own_corners


@helper
def flips_diagonal(corners: int) -> bool:
    """Whether to cut a quad into triangles from corner 1 to 3, and not from 0 to 2.

    The cut joins the two corners that are most alike, so that one odd corner shades only its own triangle.
    """
    difference_0_2 = difference_1_3 = 0
    for corner in range(4):
        packed = corner_of(corners, corner)
        light = (packed & LEVEL_MASK) + (packed >> LIGHT_BITS & LEVEL_MASK)
        brightness = light - DIAGONAL_OCCLUSION_WEIGHT * (packed >> OCCLUSION_SHIFT)
        signed = brightness if corner < 2 else -brightness
        if corner & 1:
            difference_1_3 += signed
        else:
            difference_0_2 += signed
    return abs(difference_0_2) > abs(difference_1_3)
