"""Raycasting: finding the first block or body along a ray.

Blocks are found by a DDA (digital differential analyser) walk, as in Amanatides and Woo's voxel traversal.
For each axis, it keeps the distance along the ray to the next cell boundary, and it always crosses the
nearest of the three. So it visits exactly the cells that the ray passes through, in order.

Within a cell, and for bodies, the ray is tested against axis-aligned boxes by the slab method.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import chain
from math import inf
from operator import attrgetter
from typing import Any

import esper
from pyglm import glm

from components import Blocks, Body, Dead, Hit, Kind, Player, Position, Riding
from components.content.states import BlockState
from components.voxels.grid import STEPS, Box, cell_at
from systems.core.world import World
from systems.shared.physics.aabb import body_box

Boxes = Callable[[BlockState], Sequence[Box]]
"""Chooses which of a block's boxes a ray can hit."""
OUTLINE: Boxes = attrgetter("outline")
"""The boxes that a player can point at, which even a flower has."""
SOLIDS: Boxes = attrgetter("solids")
"""The boxes that bodies collide with."""
ENTITY_REACH_BLOCKS = 3.0
"""How far away a body can be hit or used, in blocks."""


def block_along(
    blocks: Blocks, origin: glm.dvec3, direction: glm.dvec3, reach: float, boxes: Boxes = OUTLINE
) -> Hit | None:
    """The first block's `boxes` within `reach` along a unit `direction`. Unloaded terrain ends the ray."""
    cell = list(cell_at(origin))
    # For each axis: which way the ray goes, how far along the ray the next cell boundary is,
    # and how far along it one boundary is from the next.
    steps = [-1, -1, -1]
    crossings = [inf, inf, inf]
    spans = [inf, inf, inf]
    for axis, slope in enumerate(direction):
        if not slope:
            continue
        boundary = cell[axis]
        if slope > 0:
            steps[axis] = 1
            boundary += 1
        crossings[axis] = (boundary - origin[axis]) / slope
        spans[axis] = abs(1 / slope)

    travelled = 0.0
    while travelled <= reach and (state := blocks.at(*cell)):
        if parts := boxes(state):
            start = origin - glm.dvec3(*cell)
            distance, axis = min(_ray_entry(box, start, direction) or (inf, 0) for box in parts)
            if distance <= reach and distance != inf:
                # The face that is hit looks back along the ray. `STEPS` has each axis's negative step first.
                normal = STEPS[2 * axis + 1] if steps[axis] < 0 else STEPS[2 * axis]
                return Hit((cell[0], cell[1], cell[2]), normal, origin + direction * distance)
        travelled = min(crossings)
        axis = crossings.index(travelled)
        cell[axis] += steps[axis]
        crossings[axis] += spans[axis]
    return None


def eye_of(entity: int) -> glm.dvec3:
    """Where a body looks from."""
    height = esper.component_for_entity(entity, Body).eye_height
    return esper.component_for_entity(entity, Position).value + glm.dvec3(0, height, 0)


def in_sight(blocks: Blocks, start: glm.dvec3, end: glm.dvec3) -> bool:
    """Whether nothing solid lies between two points."""
    distance = glm.distance(start, end)
    return not distance or block_along(blocks, start, (end - start) / distance, distance, SOLIDS) is None


def with_mount(world: World, entity: int | None) -> tuple[int | None, ...]:
    """An entity and its mount, if it has one: the bodies that the entity's own attacks pass through."""
    riding = None if entity is None else esper.try_component(entity, Riding)
    return (entity, world.find(riding.mount)) if riding else (entity,)


def entity_along(
    blocks: Blocks,
    origin: glm.dvec3,
    direction: glm.dvec3,
    reach: float,
    ignore: Container[int | None] = (),
    kinds: Sequence[type[object]] = (Kind, Player),
) -> int | None:
    """The nearest body with one of `kinds` that a ray meets within `reach`, and before any solid block."""
    candidates: Iterable[Any] = chain(*(esper.get_components(Position, Body, kind) for kind in kinds))
    origin_x = origin.x
    hits = []
    for entity, (position, body, _) in candidates:
        # Two cheap tests rule out most bodies before the exact one.
        if (
            abs(position.value.x - origin_x) < reach + body.width
            and glm.distance(position.value, origin) < reach + body.height + body.width
            and entity not in ignore
        ):
            entry = _ray_entry(body_box(position.value, body), origin, direction)
            if entry and entry[0] <= reach and not esper.has_component(entity, Dead):
                hits.append((entry[0], entity))
    if not hits:
        return None
    distance, nearest = min(hits)
    return None if block_along(blocks, origin, direction, distance, SOLIDS) else int(nearest)


def _ray_entry(box: Box, origin: glm.dvec3, direction: glm.dvec3) -> tuple[float, int] | None:
    """How far along a ray it enters a box, and across which axis. None if it misses.

    This is the slab method. On each axis the ray is between the box's two sides for one interval of its
    length, and it is inside the box where all three intervals overlap.
    """
    near, far = -inf, inf
    entry_axis = 0
    for axis in range(3):
        low, high = box[axis] - origin[axis], box[axis + 3] - origin[axis]
        if not direction[axis]:
            if not low <= 0 < high:
                return None
            continue
        first, last = low / direction[axis], high / direction[axis]
        if first > last:
            first, last = last, first
        if first > near:
            near, entry_axis = first, axis
        far = min(far, last)
    return (max(near, 0.0), entry_axis) if near <= far and far > 0 else None
