"""Axis-aligned bounding boxes (AABBs): testing them against each other, and finding those of the blocks.

An AABB is a box that never rotates, so two of them overlap exactly when their ranges overlap on all three
axes. A `Box` is `(x0, y0, z0, x1, y1, z1)`: along an axis, `box[axis]` is its low side and `box[axis + 3]`
its high side.
"""

from math import floor, inf
from typing import NamedTuple

from pyglm import glm

from components import Blocks, Body
from components.chunk import AIR
from components.voxels.grid import HEIGHT, SIZE, WORLD_EDGE, Box

EPSILON = 1e-6
"""Boxes that overlap by less than this only touch. Rounding at the world's edge is 250 times smaller."""
MAX_CACHED_PER_COLUMN = 128
"""How many results of `surroundings` are kept for each column."""
FENCE_OVERHANG = 0.5
"""How far a fence's solid reaches above its own cell, in blocks."""
WHOLE_CELL = ((0, 0, 0, 1, 1, 1),)
"""The solids of a full cube."""


def body_box(feet: glm.dvec3, body: Body) -> Box:
    """The AABB of a body whose feet are at a point."""
    half = body.width / 2
    x, y, z = feet
    return x - half, y, z - half, x + half, y + body.height, z + half


def shifted(box: Box, x: float, y: float, z: float) -> Box:
    return box[0] + x, box[1] + y, box[2] + z, box[3] + x, box[4] + y, box[5] + z


def overlap(a: Box, b: Box) -> bool:
    """Whether two boxes share any volume. Touching does not count."""
    return (
        a[1] + EPSILON < b[4]
        and b[1] + EPSILON < a[4]
        and a[0] + EPSILON < b[3]
        and b[0] + EPSILON < a[3]
        and a[2] + EPSILON < b[5]
        and b[2] + EPSILON < a[5]
    )


class Surroundings(NamedTuple):
    """What collision needs to know about a small box of cells."""

    solids: list[Box]
    """The solid boxes there, with the world's edge as a wall. The list is shared: do not change it."""
    plain: bool
    """True if nothing there is a fluid or a ladder, is slippery, bounces, hurts or slows."""
    floor_y: float | None
    """The height of the floor, if the lowest layer is all full cubes and nothing solid is on it."""
    snares: list[tuple[Box, float]]
    """The cell of each block that `slows`, with the share of speed that it takes."""
    flooded: bool = False
    """True if every cell is full of fluid, and none has a ladder."""
    harmful: bool = False
    """True if any block there `hurts`."""
    senses: bool = False
    """True if any block there `senses`, as a pressure plate does."""


def solids_in(blocks: Blocks, region: Box) -> list[Box] | None:
    """The solid boxes in the cells that a region touches, or None if any of them is unloaded."""
    found = surroundings(blocks, region)
    return found.solids if found else None


def surroundings(blocks: Blocks, region: Box) -> Surroundings | None:
    """What is in the cells that a region touches, or None if any of them is unloaded.

    Results are cached until a block nearby changes, since a body stays among the same cells for many ticks.
    """
    x0, y0, z0, x1, y1, z1 = region
    cells = floor(x0), floor(y0 - FENCE_OVERHANG), floor(z0), floor(x1), floor(y1), floor(z1)
    cache = blocks.memos[cells[0] >> 4, cells[2] >> 4]
    found: Surroundings | None = cache.get(cells)
    if found is not None:
        return found
    found = _scan_cells(blocks, *cells)
    if found is not None:
        if len(cache) >= MAX_CACHED_PER_COLUMN:
            oldest = next(iter(cache))
            del cache[oldest]
        # A wider region could reach beyond the neighbouring columns, whose edits alone empty this cache.
        if x1 - x0 < SIZE and z1 - z0 < SIZE:
            cache[cells] = found
    return found


def _scan_cells(blocks: Blocks, x0: int, y0: int, z0: int, x1: int, y1: int, z1: int) -> Surroundings | None:
    solids: list[Box] = []
    snares: list[tuple[Box, float]] = []
    plain = True
    harmful = senses = False
    floor_cubes = full_cells = 0
    ys = range(max(y0, 0), min(y1, HEIGHT - 1) + 1)
    for x in range(x0, x1 + 1):
        for z in range(z0, z1 + 1):
            if not (-WORLD_EDGE <= x < WORLD_EDGE and -WORLD_EDGE <= z < WORLD_EDGE):
                solids.append((x, -inf, z, x + 1, inf, z + 1))
                continue
            if (chunk := blocks.chunks.get((x >> 4, z >> 4))) is None:
                return None
            sections = chunk.blocks.stack
            for y in ys:
                # Most of the cells are air, which the id alone tells.
                if sections[y >> 4].item(y & 15, z & 15, x & 15) != AIR and (state := blocks.at(x, y, z)):
                    block = state.definition
                    if block.friction != 1 or state.depth or block.climbable or block.bounce or block.hurts:
                        plain = False
                        if state.depth == 1 and not block.climbable:
                            full_cells += 1
                        if block.hurts:
                            harmful = True
                    if block.slows:
                        plain = False
                        snares.append(((x, y, z, x + 1, y + 1, z + 1), block.slows))
                    if block.circuit and block.circuit.senses:
                        senses = True
                    if y == y0 and state.solids == WHOLE_CELL:
                        floor_cubes += 1
                    for box in state.solids:
                        solids.append(shifted(box, x, y, z))
    area = (x1 - x0 + 1) * (z1 - z0 + 1)
    whole_floor = len(solids) == floor_cubes == area
    flooded = full_cells == area * (y1 - y0 + 1)
    return Surroundings(solids, plain, y0 + 1 if whole_floor else None, snares, flooded, harmful, senses)


def sweep_axis(box: Box, solids: list[Box], axis: int, distance: float) -> float:
    """How much of `distance` a box can travel along one axis before it meets a solid."""
    if not distance:
        return distance
    # Only a solid that overlaps the box on the other two axes, u and v, can be in its way.
    u, v = (axis + 1) % 3, (axis + 2) % 3
    low_u, high_u = box[u] + EPSILON, box[u + 3] - EPSILON
    low_v, high_v = box[v] + EPSILON, box[v + 3] - EPSILON
    for solid in solids:
        if solid[u] < high_u and solid[u + 3] > low_u and solid[v] < high_v and solid[v + 3] > low_v:
            if distance > 0:
                gap = solid[axis] - box[axis + 3]
                if gap > -EPSILON:
                    distance = min(distance, max(gap, 0.0))
            elif distance < 0:
                gap = solid[axis + 3] - box[axis]
                if gap < EPSILON:
                    distance = max(distance, min(gap, 0.0))
    return distance


def vertical_clearance(box: Box, solids: list[Box]) -> tuple[float, float] | None:
    """How far a box can go down, as a negative number, and up. None if it is inside a solid."""
    x0, y0, z0, x1, y1, z1 = box
    x0, x1 = x0 + EPSILON, x1 - EPSILON
    z0, z1 = z0 + EPSILON, z1 - EPSILON
    below, above = -inf, inf
    for west, bottom, north, east, top, south in solids:
        if west < x1 and east > x0 and north < z1 and south > z0:
            if top <= y0 + EPSILON:
                if top - y0 > below:
                    below = top - y0
            elif bottom + EPSILON >= y1:
                if bottom - y1 < above:
                    above = bottom - y1
            else:
                return None
    # Rounding can leave a box a hair inside a solid that it only touches.
    if below > 0:
        below = 0.0
    if above < 0:
        above = 0.0
    return below, above
