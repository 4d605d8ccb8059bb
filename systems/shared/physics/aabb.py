"""Boxes against the blocks of the world."""

from math import floor, inf
from typing import NamedTuple

from pyglm import glm

from components import Blocks, Body
from components.chunk import AIR
from components.voxels.grid import HEIGHT, SIZE, WORLD_EDGE, Box

TOUCH = 1e-6
"""Boxes that overlap by less than this only touch. Rounding at the world's edge is 250 times smaller."""
MAX_REMEMBERED = 128
"""For each column."""
WHOLE_CELL = ((0, 0, 0, 1, 1, 1),)


def body_box(feet: glm.dvec3, body: Body) -> Box:
    half = body.width / 2
    return feet.x - half, feet.y, feet.z - half, feet.x + half, feet.y + body.height, feet.z + half


def shifted(box: Box, x: float, y: float, z: float) -> Box:
    return box[0] + x, box[1] + y, box[2] + z, box[3] + x, box[4] + y, box[5] + z


def overlap(a: Box, b: Box) -> bool:
    return (
        a[1] + TOUCH < b[4]
        and b[1] + TOUCH < a[4]
        and a[0] + TOUCH < b[3]
        and b[0] + TOUCH < a[3]
        and a[2] + TOUCH < b[5]
        and b[2] + TOUCH < a[5]
    )


class Surroundings(NamedTuple):
    """What a body has to reckon with in a few cells."""

    solids: list[Box]
    """The world's edge is a wall. The list is shared: do not change it."""
    plain: bool
    """Nothing there is a fluid or a ladder, is slippery, bounces or hurts."""
    level: float | None
    """The height of the floor, if there is a whole one with nothing on it."""


def solids_in(blocks: Blocks, region: Box) -> list[Box] | None:
    """The solid boxes in the cells that a region touches, or None if any of them is unloaded."""
    return found.solids if (found := surroundings(blocks, region)) else None


def surroundings(blocks: Blocks, region: Box) -> Surroundings | None:
    x0, y0, z0, x1, y1, z1 = region
    # A fence reaches half a block above its cell.
    cells = floor(x0), floor(y0 - 0.5), floor(z0), floor(x1), floor(y1), floor(z1)
    # A body stays among the same cells for many ticks.
    memo = blocks.memos[cells[0] >> 4, cells[2] >> 4]
    found: Surroundings | None = memo.get(cells)
    if found is None and (found := _survey(blocks, *cells)):
        if len(memo) >= MAX_REMEMBERED:
            del memo[next(iter(memo))]
        if x1 - x0 < SIZE and z1 - z0 < SIZE:
            memo[cells] = found
    return found


def _survey(blocks: Blocks, x0: int, y0: int, z0: int, x1: int, y1: int, z1: int) -> Surroundings | None:
    solids: list[Box] = []
    plain, floor_cubes, ys = True, 0, range(max(y0, 0), min(y1, HEIGHT - 1) + 1)
    for x in range(x0, x1 + 1):
        for z in range(z0, z1 + 1):
            if not (-WORLD_EDGE <= x < WORLD_EDGE and -WORLD_EDGE <= z < WORLD_EDGE):
                solids.append((x, -inf, z, x + 1, inf, z + 1))
                continue
            if (x >> 4, z >> 4) not in blocks.chunks:
                return None
            for y in ys:
                if (state := blocks.at(x, y, z)) and state.id != AIR:
                    block = state.definition
                    plain &= block.friction == 1 and not (
                        block.fluid or block.climbable or block.bounce or block.hurts
                    )
                    floor_cubes += y == y0 and state.solids == WHOLE_CELL
                    for box in state.solids:
                        solids.append(shifted(box, x, y, z))
    whole_floor = len(solids) == floor_cubes == (x1 - x0 + 1) * (z1 - z0 + 1)
    return Surroundings(solids, plain, y0 + 1 if whole_floor else None)


def slide(box: Box, solids: list[Box], axis: int, distance: float) -> float:
    """How much of `distance` a box can travel along one axis before it meets a solid."""
    if not distance:
        return distance
    u, v = (axis + 1) % 3, (axis + 2) % 3
    low_u, high_u, low_v, high_v = box[u] + TOUCH, box[u + 3] - TOUCH, box[v] + TOUCH, box[v + 3] - TOUCH
    for solid in solids:
        if solid[u] < high_u and solid[u + 3] > low_u and solid[v] < high_v and solid[v + 3] > low_v:
            if distance > 0 and (gap := solid[axis] - box[axis + 3]) > -TOUCH:
                distance = min(distance, max(gap, 0.0))
            elif distance < 0 and (gap := solid[axis + 3] - box[axis]) < TOUCH:
                distance = max(distance, min(gap, 0.0))
    return distance


def headroom(box: Box, solids: list[Box]) -> tuple[float, float] | None:
    """How far a box can go down, as a negative number, and up. None if it is inside a solid."""
    x0, y0, z0, x1, y1, z1 = box
    x0, z0, x1, z1, below, above = x0 + TOUCH, z0 + TOUCH, x1 - TOUCH, z1 - TOUCH, -inf, inf
    for west, bottom, north, east, top, south in solids:
        if west < x1 and east > x0 and north < z1 and south > z0:
            if top <= y0 + TOUCH:
                below = top - y0 if top - y0 > below else below
            elif bottom + TOUCH >= y1:
                above = bottom - y1 if bottom - y1 < above else above
            else:
                return None
    return 0.0 if below > 0 else below, 0.0 if above < 0 else above
