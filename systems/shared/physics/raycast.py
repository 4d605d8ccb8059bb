"""Finding the first block or body along a ray."""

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
OUTLINE: Boxes = attrgetter("outline")
SOLIDS: Boxes = attrgetter("solids")
ENTITY_REACH = 3.0


def block_along(
    blocks: Blocks, origin: glm.dvec3, direction: glm.dvec3, reach: float, boxes: Boxes = OUTLINE
) -> Hit | None:
    """The first block's `boxes` within `reach` along a unit `direction`. Unloaded terrain ends the ray.

    This is a DDA walk: it always crosses whichever cell boundary comes next, so it visits
    exactly the cells that the ray passes through.
    """
    cell = list(cell_at(origin))
    steps = [1 if d > 0 else -1 for d in direction]
    spans = [abs(1 / d) if d else inf for d in direction]
    crossings = [(c + (d > 0) - o) / d if d else inf for c, o, d in zip(cell, origin, direction, strict=True)]
    travelled = 0.0
    while travelled <= reach and (state := blocks.at(*cell)):
        if parts := boxes(state):
            start = origin - glm.dvec3(*cell)
            distance, axis = min(_enter(box, start, direction) or (inf, 0) for box in parts)
            if distance <= reach and distance != inf:
                normal = STEPS[2 * axis + (steps[axis] < 0)]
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
    """An entity and what it rides, which its own blows and shots pass through."""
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
    east = origin.x
    met = [
        (entry[0], entity)
        for entity, (position, body, _) in candidates
        if abs(position.value.x - east) < reach + body.width
        and glm.distance(position.value, origin) < reach + body.height + body.width
        and entity not in ignore
        and (entry := _enter(body_box(position.value, body), origin, direction))
        and entry[0] <= reach
        and not esper.has_component(entity, Dead)
    ]
    if not met:
        return None
    distance, nearest = min(met)
    return None if block_along(blocks, origin, direction, distance, SOLIDS) else int(nearest)


def _enter(box: Box, origin: glm.dvec3, direction: glm.dvec3) -> tuple[float, int] | None:
    """How far along the ray it enters a box, and across which axis."""
    near, far, entry_axis = -inf, inf, 0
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
