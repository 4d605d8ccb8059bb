"""Depenetration: freeing a body from a block that has been written over it, such as a door that has shut."""

from math import ceil, floor

from pyglm import glm

from components import Blocks
from components.voxels.grid import HEIGHT, STEPS, UP, Box
from systems.shared.physics.aabb import EPSILON, WHOLE_CELL, overlap, shifted, solids_in

MAX_PUSH_BLOCKS = 1.0
MAX_LIFT_BLOCKS = 2.0
"""Enough to put a player on top of a floor that has been built at the height of their head."""


def push_out(box: Box, blocks: Blocks) -> glm.dvec3:
    """How to move a body that overlaps a solid. One that has no way out stays, and can dig itself free.

    Only a body that is wholly buried, as by a script or a teleport, rises through whatever is above it.
    """
    if (push := shortest_push(box, solids_around(box, blocks))) is not None:
        return push
    return glm.dvec3(0, _lift_to_first_gap(box, blocks) if _is_buried(box, blocks) else 0, 0)


def solids_around(box: Box, blocks: Blocks) -> list[Box]:
    """Every solid that `shortest_push` could move a box into."""
    x0, y0, z0, x1, y1, z1 = box
    reach = MAX_PUSH_BLOCKS
    region = x0 - reach, y0 - reach, z0 - reach, x1 + reach, y1 + MAX_LIFT_BLOCKS, z1 + reach
    return solids_in(blocks, region) or []


def shortest_push(box: Box, solids: list[Box]) -> glm.dvec3 | None:
    """The shortest push along one axis that frees a box, and takes it through no solid that it is not in."""
    pushes = set()
    for direction, step in enumerate(STEPS):
        # `STEPS` has the negative and then the positive direction of each axis.
        axis, positive = divmod(direction, 2)
        for solid in solids:
            distance = solid[axis + 3] - box[axis] if positive else box[axis + 3] - solid[axis]
            if 0 < distance <= (MAX_LIFT_BLOCKS if direction == UP else MAX_PUSH_BLOCKS):
                pushes.add((distance, step))
    walls = [solid for solid in solids if not overlap(box, solid)]
    for distance, step in sorted(pushes):
        push = glm.dvec3(*step) * distance
        end = shifted(box, *push)
        path = _bounds(box, end)
        if not any(overlap(end, solid) for solid in solids) and not any(
            overlap(path, wall) for wall in walls
        ):
            return push
    return None


def _bounds(a: Box, b: Box) -> Box:
    """The smallest box that holds two others."""
    x0, y0, z0 = map(min, a[:3], b[:3])
    x1, y1, z1 = map(max, a[3:], b[3:])
    return x0, y0, z0, x1, y1, z1


def _is_buried(box: Box, blocks: Blocks) -> bool:
    """Whether there are full cubes all along a box's vertical centre line."""
    x0, y0, z0, x1, y1, z1 = box
    x, z = floor((x0 + x1) / 2), floor((z0 + z1) / 2)
    states = (blocks.at(x, y, z) for y in range(floor(y0 + EPSILON), ceil(y1 - EPSILON)))
    return all(state and state.solids == WHOLE_CELL for state in states)


def _lift_to_first_gap(box: Box, blocks: Blocks) -> float:
    x0, y0, z0, x1, _, z1 = box
    overhead = solids_in(blocks, (x0, y0, z0, x1, HEIGHT, z1)) or []
    lift = 0.0
    for solid in sorted(overhead, key=lambda solid: solid[1]):
        top = solid[4]
        if top <= HEIGHT and overlap(shifted(box, 0, lift, 0), solid):
            lift = top - y0
    return lift
