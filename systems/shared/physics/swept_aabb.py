"""Moving a body through the blocks. Plain functions, so that they can be replayed.

A move is swept one axis at a time, up or down first. What one axis loses to a wall the others
keep, which is what makes a body slide along it.
"""

from math import ceil, floor, isfinite

from pyglm import glm

from components import Blocks, Body
from components.checked import assign
from components.chunk import AIR
from components.voxels.grid import HEIGHT, STEPS, Box
from systems.shared.physics.aabb import (
    TOUCH,
    Surroundings,
    body_box,
    headroom,
    overlap,
    shifted,
    slide,
    solids_in,
    surroundings,
)

LONGEST_STRIDE = 1.0
"""A faster move is cut into strides, so that the region searched for solids stays small."""
LONGEST_MOVE = 512.0
"""Blocks in one tick. This bounds the work that a wild velocity can cause."""
SLOWEST_BOUNCE = 2.0


def move(feet: glm.dvec3, velocity: glm.dvec3, body: Body, blocks: Blocks, dt: float) -> bool:
    """Move `feet` by `velocity` for one tick, and update both and the body's contacts.

    Returns False if the body has to wait, because the terrain in its way is not loaded.
    """
    if body.clearing and _glide(feet, velocity, body, dt):
        return True
    distance, height = glm.length(velocity) * dt, feet.y
    if not isfinite(distance):
        velocity.x = velocity.y = velocity.z = distance = 0
    strides = 1
    if distance > LONGEST_STRIDE:
        strides = ceil(min(distance, LONGEST_MOVE) / LONGEST_STRIDE)
        dt *= min(LONGEST_MOVE / distance, 1) / strides
    for _ in range(strides):
        if (around := _stride(feet, velocity, body, blocks, dt)) is None:
            return False
    if body.submerged or body.climbing or (around and not around.plain):
        _sense_surroundings(feet, body, blocks)
    if feet.y != height:
        dropping = feet.y < height and not (body.submerged or body.climbing or body.flying)
        assign(body, "fallen", body.fallen + height - feet.y if dropping else 0.0)
    return True


def _glide(feet: glm.dvec3, velocity: glm.dvec3, body: Body, dt: float) -> bool:
    """Move a body that is still within its clearing, if nothing has changed. It gives what a sweep would."""
    memo, level, width, height, west, north, east, south = body.clearing
    x, z = feet.x + velocity.x * dt, feet.z + velocity.z * dt
    unchanged = memo and feet.y == level and body.width == width and body.height == height
    if (
        unchanged
        and west < x < east
        and north < z < south
        and west < feet.x < east
        and north < feet.z < south
        and -LONGEST_STRIDE < velocity.y * dt <= 0
        and body.on_ground
    ):
        feet.x, feet.z, velocity.y = x, z, 0
        return True
    assign(body, "clearing", ())
    return False


def _stride(
    feet: glm.dvec3, velocity: glm.dvec3, body: Body, blocks: Blocks, dt: float
) -> Surroundings | None:
    dx, dy, dz = velocity.x * dt, velocity.y * dt, velocity.z * dt
    box = x0, y0, z0, x1, y1, z1 = body_box(feet, body)
    step = body.step_height
    region = (
        x0 + dx if dx < 0 else x0,
        (y0 + dy if dy < 0 else y0) - TOUCH - (step - 0.5 if body.sneaking and step > 0.5 else 0),
        z0 + dz if dz < 0 else z0,
        x1 + dx if dx > 0 else x1,
        (y1 + dy if dy > 0 else y1) + step,
        z1 + dz if dz > 0 else z1,
    )
    if (around := surroundings(blocks, region)) is None:
        return None
    solids, plain, level = around
    # Most bodies are on an open floor or in open air, and need no sweep.
    if plain and not body.sneaking and (not solids or (level == y0 and dy <= 0)):
        feet.x += dx
        feet.z += dz
        if solids:
            velocity.y, half = 0, body.width / 2
            lows = floor(region[0]) + half, floor(region[2]) + half
            bounds = *lows, floor(region[3]) + 1 - half, floor(region[5]) + 1 - half
            # The memo is emptied if any block here changes.
            memo = blocks.memos[floor(region[0]) >> 4, floor(region[2]) >> 4]
            assign(body, "clearing", (memo, y0, body.width, body.height, *bounds))
        else:
            feet.y += dy
        if body.on_ground != bool(solids) or body.against_wall or body.grip != 1:
            body.on_ground, body.against_wall, body.grip = bool(solids), False, 1
        return around
    if (room := headroom(box, solids)) is None:
        feet += _way_out(box, blocks)
        velocity *= 0
        return around._replace(plain=False)

    below, above = room
    rise = below if dy < below else above if dy > above else dy
    box = x0, y0 + rise, z0, x1, y1 + rise, z1
    assign(body, "on_ground", dy <= 0 and below - rise > -TOUCH)
    # What is underfoot is never in the way of a walk, though a sneak or a step up feels for it.
    walls = [solid for solid in solids if solid[4] > box[1] + TOUCH]
    wanted = _held_at_edges(box, solids, dx, dz, step) if body.sneaking and body.on_ground else (dx, dz)
    east, south = _walk(box, walls, *wanted) if walls else wanted
    lift = 0.0
    if body.on_ground and step and (east, south) != wanted:
        lift, east, south = _step_up(box, solids, wanted, (east, south), step)

    assign(body, "against_wall", (east, south) != wanted)
    feet += glm.dvec3(east, rise + lift, south)
    if east != dx:
        velocity.x = 0
    if south != dz:
        velocity.z = 0
    if body.on_ground:
        _land(feet, velocity, body, blocks)
    elif rise != dy:
        velocity.y = 0
    return around


def _walk(box: Box, solids: list[Box], dx: float, dz: float) -> tuple[float, float]:
    east = slide(box, solids, 0, dx)
    return east, slide(shifted(box, east, 0, 0), solids, 2, dz)


def _step_up(
    box: Box, solids: list[Box], wanted: tuple[float, float], level: tuple[float, float], step: float
) -> tuple[float, float, float]:
    """Try the walk again from `step` higher and settle back down. Keep it if it got further."""
    lift = slide(box, solids, 1, step)
    east, south = _walk(shifted(box, 0, lift, 0), solids, *wanted)
    if abs(east) + abs(south) <= abs(level[0]) + abs(level[1]) + TOUCH:
        return 0.0, *level
    return lift + slide(shifted(box, east, lift, south), solids, 1, -lift), east, south


def _held_at_edges(box: Box, solids: list[Box], dx: float, dz: float, step: float) -> tuple[float, float]:
    """The part of a walk that leaves ground within a step below the body."""

    def supported(east: float, south: float) -> bool:
        return slide(shifted(box, east, 0, south), solids, 1, -step - TOUCH) >= -step

    east = dx if supported(dx, 0) else 0.0
    # A wall may cut the first part short, so the second is judged from where the body will be.
    return east, dz if supported(slide(box, solids, 0, east), dz) else 0.0


def _land(feet: glm.dvec3, velocity: glm.dvec3, body: Body, blocks: Blocks) -> None:
    # Every shape is made of sixteenths, so this removes the rounding of the fall.
    feet.y = round(feet.y * 16) / 16
    ground = blocks.at(floor(feet.x), floor(feet.y - 0.01), floor(feet.z))
    assign(body, "grip", ground.definition.friction if ground else 1.0)
    rebound = -velocity.y * ground.definition.bounce if ground and not body.sneaking else 0.0
    velocity.y = rebound if rebound > SLOWEST_BOUNCE else 0.0


def _way_out(box: Box, blocks: Blocks) -> glm.dvec3:
    """The shortest push that frees a body from a block written over it, or else straight up."""
    around = solids_in(blocks, (box[0] - 1, box[1] - 1, box[2] - 1, box[3] + 1, box[4] + 1, box[5] + 1)) or []
    pushes = []
    for direction, step in enumerate(STEPS):
        axis = direction >> 1
        for solid in around:
            distance = solid[axis + 3] - box[axis] if direction & 1 else box[axis + 3] - solid[axis]
            if 0 < distance <= 1:
                pushes.append((distance, step))
    for distance, step in sorted(set(pushes)):
        push = glm.dvec3(*step) * distance
        if not any(overlap(shifted(box, *push), solid) for solid in around):
            return push
    above = solids_in(blocks, (box[0], box[1], box[2], box[3], HEIGHT, box[5])) or []
    lift = 0.0
    for solid in sorted(above, key=lambda solid: solid[1]):
        if solid[4] <= HEIGHT and overlap(shifted(box, 0, lift, 0), solid):
            lift = solid[4] - box[1]
    return glm.dvec3(0, lift, 0)


def _sense_surroundings(feet: glm.dvec3, body: Body, blocks: Blocks) -> None:
    x, z, low, head = floor(feet.x), floor(feet.z), feet.y, feet.y + body.height
    depth, climbing = 0.0, False
    for y in range(floor(low), ceil(head)):
        if (state := blocks.at(x, y, z)) and state.id != AIR:
            climbing |= state.definition.climbable and y <= low
            if state.depth:
                depth += max(min(head, y + state.depth) - max(low, y), 0.0)
    assign(body, "submerged", depth / body.height)
    # What cannot step cannot climb either.
    assign(body, "climbing", climbing and body.step_height > 0)
