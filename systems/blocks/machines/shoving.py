"""What sliding blocks do to bodies: push them, carry them, launch them, or squeeze them aside."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product
from math import floor

import esper
from pyglm import glm

from components import Body, Position, Riding, Velocity
from components.content.states import BlockState
from components.ecs import components_of
from components.events.machines import STROKE_TICKS
from components.voxels.grid import Box, Cell
from systems.blocks.machines.loads import is_adhesive
from systems.blocks.machines.strokes import Stroke
from systems.core.queries import bodies, invalidate_sleepers
from systems.core.world import World
from systems.shared.physics.aabb import FENCE_OVERHANG, body_box, overlap, shifted, solids_in, sweep_axis
from systems.shared.physics.depenetration import MAX_LIFT_BLOCKS, push_out, shortest_push

LAUNCH_SPEED = 20.0
"""Blocks a second, for a body that is hit by a block that bounces."""
FOOTING_BLOCKS = 0.05
"""A body this near above a block is standing on it."""
REACH_BLOCKS = 1 + MAX_LIFT_BLOCKS
"""The furthest that a body can go: one step with the blocks, and then out of their way."""
TIE_BREAK_BLOCKS = 0.001
MAX_CELLS_ACROSS = 16
"""A body that is larger is touched only by what comes this near to its lowest corner."""


@dataclass(slots=True)
class Shove:
    """What happens to one body."""

    entity: int
    distances: dict[Cell, float] = field(default_factory=dict)
    """How far the blocks would take it along each step, if no wall were in the way."""
    launches: set[Cell] = field(default_factory=set)
    strokes: set[Stroke] = field(default_factory=set)
    offset: glm.dvec3 = field(default_factory=glm.dvec3)
    """How far it really goes."""
    is_trapped: bool = False


def plan_shoves(world: World, strokes: list[Stroke]) -> tuple[list[Stroke], list[Shove]]:
    """The strokes that would trap no player or creature, and what those do to each body."""
    while strokes:
        shoves = _find_shoves(strokes)
        if shoves:
            leaving = {box for stroke in strokes for box in _solids(stroke.load.blocks)}
            arriving = [box for stroke in strokes for box in _solids(stroke.arrivals)]
            for shove in shoves:
                _make_room(world, shove, leaving, arriving)
        trapping = [each for each in shoves if each.is_trapped and _body(each).obstructs]
        if not trapping:
            return strokes, shoves
        strokes = [stroke for stroke in strokes if not any(stroke in each.strokes for each in trapping)]
    return [], []


def apply_shove(world: World, shove: Shove) -> list[Position]:
    """Move a body and its riders, once the blocks have moved, and return their positions.

    They are drawn trailing behind, as the blocks are.
    """
    position, velocity, body = components_of(shove.entity, Position, Velocity, Body)
    offset = shove.offset
    if shove.is_trapped:
        offset += push_out(body_box(position.value + offset, body), world.blocks)
    riders = esper.get_components(Riding, Position)
    positions = [position, *(at for _, (riding, at) in riders if world.find(riding.mount) == shove.entity)]
    for each in positions:
        each.value += offset
        each.previous += offset
        each.lag = offset / STROKE_TICKS, STROKE_TICKS
    for step in shove.distances:
        forward = glm.dvec3(*step)
        speed = glm.dot(velocity.value, forward)
        velocity.value += forward * (max(speed, LAUNCH_SPEED if step in shove.launches else 0) - speed)
    if offset.y > 0:
        body.fallen = 0
    body.asleep = False
    invalidate_sleepers()
    return positions


def _body(shove: Shove) -> Body:
    return esper.component_for_entity(shove.entity, Body)


def _solids(blocks: dict[Cell, BlockState]) -> list[Box]:
    return [shifted(box, *cell) for cell, state in blocks.items() for box in state.solids]


def _find_shoves(strokes: list[Stroke]) -> list[Shove]:
    by_cell = defaultdict(list)
    for stroke in strokes:
        for cell in stroke.cells:
            by_cell[cell].append(stroke)
    if not by_cell:
        return []
    west, east = min(x for x, _, _ in by_cell), max(x for x, _, _ in by_cell) + 1
    shoves = []
    for entity, (position, _, body) in bodies():
        if not west - body.width < position.value.x < east + body.width:
            continue  # Comparing x alone rules out most bodies cheaply.
        if esper.has_component(entity, Riding):
            continue  # Its mount is as tall as the two of them, and takes it along.
        box = body_box(position.value, body)
        shove = Shove(entity)
        for stroke in dict.fromkeys(stroke for cell in _cells_near(box) for stroke in by_cell.get(cell, ())):
            _touch(shove, box, stroke)
        if shove.strokes:
            shoves.append(shove)
    return shoves


def _cells_near(box: Box) -> list[Cell]:
    """The cells that a box is in, and those under it."""
    low = floor(box[0]), floor(box[1] - FENCE_OVERHANG - FOOTING_BLOCKS), floor(box[2])
    xs, ys, zs = (range(low[axis], floor(box[axis + 3]) + 1)[:MAX_CELLS_ACROSS] for axis in range(3))
    return list(product(xs, ys, zs))


def _touch(shove: Shove, box: Box, stroke: Stroke) -> None:
    """Note how far a stroke's blocks move a body."""
    step = stroke.load.step
    axis, sign = _axis_of(step)
    back = [-part for part in step]
    for cell, state in stroke.arrivals.items():
        for end in _solids({cell: state}):
            start = shifted(end, *back)
            if overlap(box, _swept(start, end)):
                distance = min(end[axis + 3] - box[axis] if sign > 0 else box[axis + 3] - end[axis], 1)
                if state.definition.bounce:
                    shove.launches.add(step)
            elif _carries(state, step) and overlap(shifted(box, 0, -FOOTING_BLOCKS, 0), start):
                distance = 1
            else:
                continue
            shove.distances[step] = max(shove.distances.get(step, 0), distance)
            shove.strokes.add(stroke)


def _carries(state: BlockState, step: Cell) -> bool:
    """An adhesive block that does not bounce, such as honey, takes sideways whatever stands on it."""
    return is_adhesive(state) and not state.definition.bounce and not step[1]


def _make_room(world: World, shove: Shove, leaving: set[Box], arriving: list[Box]) -> None:
    """Take a body as far as the walls allow. If it is then inside a block, find the nearest way out."""
    start = body_box(esper.component_for_entity(shove.entity, Position).value, _body(shove))
    reach = _swept(shifted(start, *[-REACH_BLOCKS] * 3), shifted(start, *[REACH_BLOCKS] * 3))
    if (solids := solids_in(world.blocks, reach)) is None:
        shove.is_trapped = True  # Unloaded land might hold anything.
        return
    walls = [solid for solid in solids if solid not in leaving]
    wanted = sum((glm.dvec3(*step) * distance for step, distance in shove.distances.items()), glm.dvec3())
    shove.offset = _as_far_as_possible(start, walls, wanted)

    afterwards = walls + [solid for solid in arriving if overlap(reach, solid)]
    if any(overlap(shifted(start, *shove.offset), solid) for solid in afterwards):
        # Of two ways out that are equally near, it takes the one to its right, wherever that points.
        to_the_right = glm.dvec3(-wanted.z, 0, wanted.x) * TIE_BREAK_BLOCKS
        shove.offset += _as_far_as_possible(shifted(start, *shove.offset), walls, to_the_right)
        push = shortest_push(shifted(start, *shove.offset), afterwards)
        shove.is_trapped = push is None
        shove.offset += glm.dvec3() if push is None else push


def _as_far_as_possible(box: Box, walls: list[Box], wanted: glm.dvec3) -> glm.dvec3:
    """How much of a move a box can make, upright first and then level."""
    offset = glm.dvec3()
    for axis in (1, 0, 2):
        offset[axis] = sweep_axis(shifted(box, *offset), walls, axis, wanted[axis])
    return offset


def _axis_of(step: Cell) -> tuple[int, int]:
    """The axis that a step is along, and 1 or -1 for which way."""
    return next((axis, part) for axis, part in enumerate(step) if part)


def _swept(start: Box, end: Box) -> Box:
    """All the space that a box passes through on a straight move along one axis."""
    x0, y0, z0 = map(min, start[:3], end[:3])
    x1, y1, z1 = map(max, start[3:], end[3:])
    return x0, y0, z0, x1, y1, z1
