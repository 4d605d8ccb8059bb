"""Smooth light and ambient occlusion at the corners of a face.

The four corners are packed in one 64-bit number, as `systems/shared/chunks/quads.py` lays them out.
"""

import numpy as np
from numpy.typing import NDArray

from systems.chunks.meshing.padded import (
    BLOCK_LIGHT_BYTE,
    COUNTS_BYTE,
    OCCLUDES_BYTE,
    OFFSETS,
    SAMPLES,
    STRIDES,
    TRAITS,
    Padded,
)
from systems.chunks.meshing.tables import AREA, DIRECTION, FLUSH, GLOWS, MERGES, SOLID_CUBE
from systems.core.kernel import helper
from systems.shared.chunks.quads import CORNERS, LIGHT_BITS, OCCLUSION_SHIFT, SLANTED, U_AXIS, V_AXIS

COUNTS, OCCLUDING = 1 << COUNTS_BYTE, 1 << OCCLUDES_BYTE
LEVEL_MASK = (1 << LIGHT_BITS) - 1
EVERY_CORNER = 0x0001_0001_0001_0001


@helper
def _usable(sample: int) -> int:
    """A sample without its light, if that light must not be seen from outside the block."""
    return sample if sample & COUNTS else sample & OCCLUDING


@helper
def _corner(total: int) -> int:
    """Pack the mean light of some samples, in quarter levels, and how many of them occlude."""
    count = total >> COUNTS_BYTE & 255
    sky, block = (total & 255) * 4 // count, (total >> BLOCK_LIGHT_BYTE & 255) * 4 // count
    return sky | block << LIGHT_BITS | (total >> OCCLUDES_BYTE) << OCCLUSION_SHIFT


@helper
def _blend(corners: int, u: int, v: int) -> int:
    """The light at a point between the corners of a whole side, with u and v in sixteenths."""
    result = 0
    for shift in (0, LIGHT_BITS, OCCLUSION_SHIFT):
        mask, total = (3 if shift == OCCLUSION_SHIFT else LEVEL_MASK), 128
        for corner in range(4):
            along_u, along_v = CORNERS[corner]
            weight = (u if along_u else 16 - u) * (v if along_v else 16 - v)
            total += (corners >> (16 * corner + shift) & mask) * weight
        result |= total >> 8 << shift
    return result


@helper
def shade(padded: Padded, cell: int, faces: NDArray[np.int64], face: int) -> int:
    """The corners of a face of the block at `cell`. Each takes in the four cells that meet there."""
    direction = faces[face, DIRECTION]
    if direction == SLANTED or faces[face, GLOWS]:
        return _corner(padded[SAMPLES, cell] & 0xFFFF | COUNTS) * EVERY_CORNER
    front = cell + OFFSETS[direction]
    if not faces[face, FLUSH] and padded[TRAITS, front] & SOLID_CUBE:
        front = cell
    middle = padded[SAMPLES, front] & 0xFFFF | COUNTS
    corners = 0
    for corner in range(4):
        along_u, along_v = CORNERS[corner]
        u, v = STRIDES[U_AXIS[direction]] * (2 * along_u - 1), STRIDES[V_AXIS[direction]] * (2 * along_v - 1)
        one, other = _usable(padded[SAMPLES, front + u]), _usable(padded[SAMPLES, front + v])
        # Light cannot squeeze between two blocks that meet at an edge.
        diagonal = _usable(padded[SAMPLES, front + u + v]) if (one | other) & COUNTS else one & other
        corners |= _corner(middle + one + other + diagonal) << 16 * corner
    if faces[face, MERGES]:
        return corners
    part = 0
    for corner in range(4):
        along_u, along_v = CORNERS[corner]
        u, v = faces[face, AREA + 2 * along_u], faces[face, AREA + 1 + 2 * along_v]
        part |= _blend(corners, u, v) << 16 * corner
    return part


@helper
def splits_other_way(corners: int) -> bool:
    """Whether to cut a quad from corner 1 to 3, so that one odd corner shades only its own triangle."""
    across = along = 0
    for corner in range(4):
        packed = corners >> 16 * corner & 0xFFFF
        value = (packed & LEVEL_MASK) + (packed >> LIGHT_BITS & LEVEL_MASK) - 12 * (packed >> OCCLUSION_SHIFT)
        signed = value if corner < 2 else -value
        across, along = (across + signed, along) if corner & 1 else (across, along + signed)
    return abs(along) > abs(across)
