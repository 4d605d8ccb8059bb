"""Raycasting: finding the first block or body along a ray.

Blocks are found by a DDA (digital differential analyser) walk, as in Amanatides and Woo's voxel traversal.
For each axis, it keeps the distance along the ray to the next cell boundary, and it always crosses the
nearest of the three. So it visits exactly the cells that the ray passes through, in order.

Within a cell, and for bodies, the ray is tested against axis-aligned boxes by the slab method.
"""

from collections.abc import Callable, Container, Sequence
from math import floor, inf
from operator import attrgetter

import esper
from pyglm import glm

from components import Blocks, Body, Dead, Hit, Kind, Player, Position, Riding
from components.chunk import AIR
from components.content.states import BlockState
from components.voxels.grid import HEIGHT, STEPS, Box, Point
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
    blocks: Blocks,
    origin: glm.dvec3,
    direction: glm.dvec3,
    reach: float,
    boxes: Boxes = OUTLINE,
    *,
    can_hit_air: bool = False,
) -> Hit | None:
    """The first block's `boxes` within `reach` along a unit `direction`. Unloaded terrain ends the ray.

    `boxes` is not asked about air, unless `can_hit_air` is set.
    """
    origin_x, origin_y, origin_z = origin
    slope_x, slope_y, slope_z = slopes = tuple(direction)
    x, step_x, crossing_x, span_x = _walk_along_axis(origin_x, slope_x)
    y, step_y, crossing_y, span_y = _walk_along_axis(origin_y, slope_y)
    z, step_z, crossing_z, span_z = _walk_along_axis(origin_z, slope_z)
    chunk = blocks.chunks.get((x >> 4, z >> 4))
    travelled = 0.0
    while travelled <= reach and chunk:
        # Most of the cells are air, which the id alone tells.
        is_air = not 0 <= y < HEIGHT or chunk.blocks.stack[y >> 4].item(y & 15, z & 15, x & 15) == AIR
        if (can_hit_air or not is_air) and (state := blocks.at(x, y, z)) and (parts := boxes(state)):
            distance, axis = _nearest_entry(parts, (origin_x - x, origin_y - y, origin_z - z), slopes)
            if distance <= reach and distance != inf:
                # The face that is hit looks back along the ray. `STEPS` has each axis's negative step first.
                normal = STEPS[2 * axis] if slopes[axis] > 0 else STEPS[2 * axis + 1]
                return Hit((x, y, z), normal, origin + direction * distance)
        if crossing_x <= crossing_y and crossing_x <= crossing_z:
            travelled = crossing_x
            x += step_x
            crossing_x += span_x
            chunk = blocks.chunks.get((x >> 4, z >> 4))
        elif crossing_y <= crossing_z:
            travelled = crossing_y
            y += step_y
            crossing_y += span_y
        else:
            travelled = crossing_z
            z += step_z
            crossing_z += span_z
            chunk = blocks.chunks.get((x >> 4, z >> 4))
    return None


def _walk_along_axis(start: float, slope: float) -> tuple[int, int, float, float]:
    """A ray's first cell, its step, how far along it the next cell boundary is, and their spacing."""
    cell = floor(start)
    if slope > 0:
        return cell, 1, (cell + 1 - start) / slope, 1 / slope
    if slope < 0:
        return cell, -1, (cell - start) / slope, -1 / slope
    return cell, 0, inf, inf


def eye_of(entity: int) -> glm.dvec3:
    """Where a body looks from."""
    eye = +esper.component_for_entity(entity, Position).value  # Unary plus copies a glm vector.
    eye.y += esper.component_for_entity(entity, Body).eye_height
    return eye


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
    origin_x = origin.x
    hits = []
    for kind in kinds:
        for entity, (position, body, _) in esper.get_components(Position, Body, kind):
            # Two cheap tests rule out most bodies before the exact one.
            if (
                abs(position.value.x - origin_x) < reach + body.width
                and entity not in ignore
                and glm.distance(position.value, origin) < reach + body.height + body.width
            ):
                entry = _ray_entry(body_box(position.value, body), origin, direction)
                if entry and entry[0] <= reach and not esper.has_component(entity, Dead):
                    hits.append((entry[0], entity))
    if not hits:
        return None
    distance, nearest = min(hits)
    return None if block_along(blocks, origin, direction, distance, SOLIDS) else int(nearest)


def _nearest_entry(boxes: Sequence[Box], origin: Point, direction: Point) -> tuple[float, int]:
    """The first `_ray_entry` into any of some boxes. Its distance is infinite if the ray misses them all."""
    nearest = inf, 0
    for box in boxes:
        if (entry := _ray_entry(box, origin, direction)) and entry < nearest:
            nearest = entry
    return nearest


def _ray_entry(box: Box, origin: Point, direction: Point) -> tuple[float, int] | None:
    """How far along a ray it enters a box, and across which axis. None if it misses.

    This is the slab method. On each axis the ray is between the box's two sides for one interval of its
    length, and it is inside the box where all three intervals overlap.
    """
    near, far = -inf, inf
    entry_axis = 0
    for axis in (0, 1, 2):
        start, slope = origin[axis], direction[axis]
        low, high = box[axis] - start, box[axis + 3] - start
        if not slope:
            if not low <= 0 < high:
                return None
            continue
        first, last = low / slope, high / slope
        if first > last:
            first, last = last, first
        if first > near:
            near, entry_axis = first, axis
        if last < far:
            far = last
    return (max(near, 0.0), entry_axis) if near <= far and far > 0 else None
