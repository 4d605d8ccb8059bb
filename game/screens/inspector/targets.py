"""What the inspector is pointed at: mouse picking through the view that was last drawn."""

from collections.abc import Sequence
from itertools import product

import esper
from pyglm import glm

from components import Appearance, Body, DroppedItem, Position
from components.content.states import BlockState
from components.voxels.grid import Box, Cell, column_at
from systems import World
from systems.rendering.frame import Frame
from systems.shared.cutaway import block_in_cutaway, past_cut_rock
from systems.shared.physics.aabb import WHOLE_CELL, body_box
from systems.shared.physics.raycast import OUTLINE, block_along, entity_along, in_sight

Target = int | Cell
"""An entity, or the cell of a block."""
REACH_BLOCKS = 160.0
ISOMETRIC_START_BLOCKS = 48.0
"""How far above the middle of an isometric view its rays start."""
SMALL_RADIUS_BLOCKS = 0.35
"""A dropped item, or an entity with no body, is picked by any ray that passes this near."""


def target_at(world: World, frame: Frame, x: float, y: float) -> Target | None:
    """What shows at a point of the picture, whose `x` and `y` run from -1 to 1, rightwards and upwards."""
    start, ahead = _ray(frame, x, y)
    start = _first_in_loaded_land(world, start, ahead)
    if frame.ceiling is None:
        boxes = OUTLINE if frame.fluid else _outline_or_fluid
        hit = block_along(world.blocks, start, ahead, REACH_BLOCKS, boxes)
    else:
        hit = block_in_cutaway(world.blocks, start, ahead, REACH_BLOCKS, frame.eye)
        start = past_cut_rock(world.blocks, start, ahead)
    bodies = esper.get_components(Position, Body)
    around_the_eye = {
        entity for entity, parts in bodies if _contains(body_box(parts[0].value, parts[1]), start)
    }
    entities = [
        entity_along(world.blocks, start, ahead, REACH_BLOCKS, around_the_eye, kinds=[Body]),
        *_small_entities_along(world, start, ahead),
    ]
    if found := [entity for entity in entities if entity is not None]:
        return min(found, key=lambda entity: glm.distance(_middle(box_of(world, entity)), start))
    return hit.cell if hit else None


def exists(world: World, target: Target) -> bool:
    return esper.entity_exists(target) if isinstance(target, int) else world.blocks.at(*target) is not None


def box_of(world: World, target: Target) -> Box:
    """The space that a target takes up, as it is drawn. An entity must have a `Position`."""
    if not isinstance(target, int):
        x, y, z = target
        return x, y, z, x + 1, y + 1, z + 1
    feet = esper.component_for_entity(target, Position).between_ticks(world.clock.fraction)
    side = 2 * SMALL_RADIUS_BLOCKS
    return body_box(feet, esper.try_component(target, Body) or Body(side, side))


def corners_in_view(box: Box, frame: Frame) -> list[tuple[float, float]]:
    """Where a box's corners are in the picture, as `target_at` measures. None are, if any is behind it."""
    corners = product(*((box[axis], box[axis + 3]) for axis in range(3)))
    points = [frame.view_projection * glm.vec4(glm.vec3(glm.dvec3(*at) - frame.eye), 1) for at in corners]
    if min(point.w for point in points) <= 0:
        return []
    return [(point.x / point.w, point.y / point.w) for point in points]


def _ray(frame: Frame, x: float, y: float) -> tuple[glm.dvec3, glm.dvec3]:
    """The start and the direction of the ray through a point, found by undoing the projection."""
    point = glm.inverse(glm.dmat4(frame.view_projection)) * glm.dvec4(x, y, 0, 1)
    offset = glm.dvec3(point) / point.w
    if not frame.isometric:
        return frame.eye, glm.normalize(offset)
    # All rays are parallel. Each is slid to the height of the highest block that is shown.
    start = frame.eye + offset
    top = frame.eye.y + ISOMETRIC_START_BLOCKS if frame.ceiling is None else frame.ceiling - 1e-3
    return start + frame.forward * ((top - start.y) / frame.forward.y), frame.forward


def _first_in_loaded_land(world: World, start: glm.dvec3, ahead: glm.dvec3) -> glm.dvec3:
    """A ray ends at a column that is not loaded, and one from far above or outside may begin in one."""
    points = (start + ahead * distance for distance in range(int(REACH_BLOCKS)))
    return next((point for point in points if column_at(point) in world.blocks.chunks), start)


def _small_entities_along(world: World, start: glm.dvec3, ahead: glm.dvec3) -> list[int]:
    small = [entity for entity, _ in esper.get_components(Position, DroppedItem)]
    small += [
        each for each, _ in esper.get_components(Position, Appearance) if not esper.has_component(each, Body)
    ]
    found = []
    for entity in small:
        middle = esper.component_for_entity(entity, Position).value + glm.dvec3(0, SMALL_RADIUS_BLOCKS / 2, 0)
        along = glm.dot(middle - start, ahead)
        is_near = (
            0 < along < REACH_BLOCKS and glm.distance(start + ahead * along, middle) < SMALL_RADIUS_BLOCKS
        )
        if is_near and in_sight(world.blocks, start, middle):
            found.append(entity)
    return found


def _outline_or_fluid(state: BlockState) -> Sequence[Box]:
    return WHOLE_CELL if state.definition.fluid else state.outline


def _contains(box: Box, point: glm.dvec3) -> bool:
    return all(box[axis] <= point[axis] <= box[axis + 3] for axis in range(3))


def _middle(box: Box) -> glm.dvec3:
    return (glm.dvec3(*box[:3]) + glm.dvec3(*box[3:])) / 2
