"""Finding the first block or body along a ray."""

from math import inf

import esper
from pyglm import glm

from components import Blocks, Body, Hit, Kind, Position
from components.grid import Box, cell_at
from systems.core.boxes import body_box


def raycast(blocks: Blocks, origin: glm.dvec3, direction: glm.dvec3, reach: float) -> Hit | None:
    """The first block outline within `reach` along a unit `direction`. Unloaded terrain ends the ray.

    This is a DDA walk: it always crosses whichever cell boundary comes next, so it visits
    exactly the cells that the ray passes through.
    """
    cell = list(cell_at(origin))
    steps = [1 if d > 0 else -1 for d in direction]
    spans = [abs(1 / d) if d else inf for d in direction]
    crossings = [(c + (d > 0) - o) / d if d else inf for c, o, d in zip(cell, origin, direction, strict=True)]
    travelled = 0.0
    while travelled <= reach and (state := blocks.at(*cell)):
        local = origin - glm.dvec3(*cell)
        entries = [entry for box in state.outline if (entry := _enter(box, local, direction))]
        if entries and min(entries)[0] <= reach:
            distance, axis = min(entries)
            x, y, z = (-steps[axis] if other == axis else 0 for other in range(3))
            return Hit((cell[0], cell[1], cell[2]), (x, y, z), origin + direction * distance)
        travelled = min(crossings)
        axis = crossings.index(travelled)
        cell[axis] += steps[axis]
        crossings[axis] += spans[axis]
    return None


def eye_of(entity: int) -> glm.dvec3:
    """Where a body looks from."""
    height = esper.component_for_entity(entity, Body).eye_height
    return esper.component_for_entity(entity, Position).value + glm.dvec3(0, height, 0)


def entity_along(origin: glm.dvec3, direction: glm.dvec3, reach: float) -> int | None:
    """The nearest body with a `Kind` that a ray meets within `reach`."""
    met = [
        (entry[0], entity)
        for entity, (position, body, _) in esper.get_components(Position, Body, Kind)
        if (entry := _enter(body_box(position.value, body), origin, direction)) and entry[0] <= reach
    ]
    return min(met)[1] if met else None


def _enter(box: Box, origin: glm.dvec3, direction: glm.dvec3) -> tuple[float, int] | None:
    """How far along the ray it enters a box, and across which axis."""
    near, far, entry_axis = -inf, inf, 0
    for axis in range(3):
        low, high = box[axis] - origin[axis], box[axis + 3] - origin[axis]
        if not direction[axis]:
            if not low <= 0 < high:
                return None
            continue
        first, last = sorted((low / direction[axis], high / direction[axis]))
        if first > near:
            near, entry_axis = first, axis
        far = min(far, last)
    return (max(near, 0.0), entry_axis) if near <= far and far > 0 else None
