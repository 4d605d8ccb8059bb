"""The sloping surface of a fluid."""

from components.voxels.grid import DOWN, UP
from systems.chunks.meshing.padded import IDS, OFFSETS, STRIDES, TRAITS, Padded
from systems.chunks.meshing.tables import DIRECTION, DRAWN, KIND, LAYER, SINKS, Tables
from systems.core.kernel import helper
from systems.shared.chunks.quads import CORNERS, GROUNDED, LAYER_TRANSLUCENT, OCCLUSION_SHIFT, U_AXIS, V_AXIS

LIGHT_ALONE = ((1 << OCCLUSION_SHIFT) - 1) * 0x0001_0001_0001_0001
SHALLOW = 12
"""Sixteenths sunk."""


@helper
def sink(padded: Padded, cell: int, tables: Tables, face: int, corners: int) -> int:
    """A face's corners, with each upper one lowered to the highest fluid in the four cells that share it.

    So neighbours agree on every corner, and the surface has no gaps. Where shallow water meets air it runs
    down to the ground: the sides of a stepped rim would show through one another.
    """
    blocks, direction = tables.blocks, tables.faces[face, DIRECTION]
    kind, axis = blocks[padded[IDS, cell], KIND], direction >> 1
    corners &= LIGHT_ALONE
    for corner in range(0 if direction == DOWN else 4):
        diagonal_x = diagonal_z = 0
        upper = direction == UP
        sides = (
            (axis, direction & 1),
            (U_AXIS[direction], CORNERS[corner][0]),
            (V_AXIS[direction], CORNERS[corner][1]),
        )
        for along, far in sides:
            if along == 0:
                diagonal_x = STRIDES[0] * (2 * far - 1)
            elif along == 2:
                diagonal_z = STRIDES[2] * (2 * far - 1)
            elif far:
                upper = True
        least, rim = GROUNDED if upper else 0, False
        for near in (cell, cell + diagonal_x, cell + diagonal_z, cell + diagonal_x + diagonal_z):
            if blocks[padded[IDS, near], KIND] == kind:
                full = blocks[padded[IDS, near + OFFSETS[UP]], KIND] == kind
                least = min(least, 0 if full else blocks[padded[IDS, near], SINKS])
            rim |= not padded[TRAITS, near] & DRAWN
        if rim and least >= SHALLOW and tables.faces[face, LAYER] == LAYER_TRANSLUCENT:
            least = GROUNDED
        corners |= least << OCCLUSION_SHIFT << 16 * corner
    return corners
