"""Moving a body through the blocks by swept AABB collision. Plain functions, so that they can be replayed.

A body is an axis-aligned bounding box (AABB), and so is each solid part of a block. To *sweep* the body is
to work out how far it can travel before it touches a solid, and to move it only that far, so that no
speed can carry it through a wall. The sweep takes one axis at a time: y, then x, then z. A wall stops only
the axis that runs into it, which is what makes a body slide along it.

Most bodies are in open air or on an open floor, and need no sweep. One on a floor remembers the patch
that it is on as an `OpenFloor`, and looks at no blocks until it leaves that patch. A swimmer or a flier
remembers an `OpenSpace` in the same way.
"""

from math import ceil, floor, isfinite

from pyglm import glm

from components import Blocks, Body
from components.checked import set_unchecked
from components.chunk import AIR
from components.entities.open_floor import OpenFloor, OpenSpace
from components.voxels.grid import Box
from systems.shared.physics.aabb import (
    EPSILON,
    FENCE_OVERHANG,
    Surroundings,
    body_box,
    overlap,
    shifted,
    surroundings,
    sweep_axis,
    vertical_clearance,
)
from systems.shared.physics.depenetration import push_out

X, Y, Z = range(3)
MAX_SUBSTEP_BLOCKS = 1.0
"""A longer move is cut into substeps, so that the region searched for solids stays small."""
MAX_MOVE_BLOCKS = 512.0
"""The furthest that a body goes in one tick. This bounds the work that a wild velocity can cause."""
MIN_BOUNCE_SPEED = 2.0
"""Blocks a second. A slower rebound is dropped, so that bouncing comes to an end."""
MAX_SNARED_FALL_SPEED = 3.0
"""Blocks a second, before the block that `slows` a body takes its share."""


def move(feet: glm.dvec3, velocity: glm.dvec3, body: Body, blocks: Blocks, dt: float) -> bool:
    """Move `feet` by `velocity` for one tick, and update both and the body's contacts.

    If the terrain in its way is not loaded, the body stops and waits, and this returns False.
    """
    if body.open_floor is not None and _cross_open_floor(feet, velocity, body, body.open_floor, dt):
        return True
    if body.open_space is not None and _cross_open_space(feet, velocity, body, body.open_space, dt):
        return True
    start_y = feet.y
    distance = glm.length(velocity) * dt
    if not isfinite(distance):
        velocity.x = velocity.y = velocity.z = distance = 0
    substeps = 1
    if distance > MAX_SUBSTEP_BLOCKS:
        substeps = ceil(min(distance, MAX_MOVE_BLOCKS) / MAX_SUBSTEP_BLOCKS)
        dt *= min(MAX_MOVE_BLOCKS / distance, 1) / substeps
    for _ in range(substeps):
        around = _substep(feet, velocity, body, blocks, dt)
        if around is None:
            velocity.x = velocity.y = velocity.z = 0
            return False
    if around and around.flooded:
        set_unchecked(body, "submerged", 1.0)
        set_unchecked(body, "climbing", False)
    elif body.submerged or body.climbing or (around and not around.plain):
        _sense_fluids_and_ladders(feet, body, blocks)
    if body.clings and body.against_wall:
        set_unchecked(body, "climbing", True)
    if feet.y != start_y:
        dropping = feet.y < start_y and not (body.submerged or body.climbing or body.flying or body.clings)
        set_unchecked(body, "fallen", body.fallen + start_y - feet.y if dropping else 0.0)
    return True


def _cross_open_floor(feet: glm.dvec3, velocity: glm.dvec3, body: Body, patch: OpenFloor, dt: float) -> bool:
    """The fast path: move a body within its open floor, with the same result as a sweep would have.

    If the body is leaving the patch, or the patch is out of date, forget it and return False.
    """
    x, y, z = feet
    speed_x, speed_y, speed_z = velocity
    new_x = x + speed_x * dt
    new_z = z + speed_z * dt
    if (
        patch.column_cache
        and y == patch.y
        and body.width == patch.body_width
        and body.height == patch.body_height
        and patch.min_x < new_x < patch.max_x
        and patch.min_z < new_z < patch.max_z
        and patch.min_x < x < patch.max_x
        and patch.min_z < z < patch.max_z
        and -MAX_SUBSTEP_BLOCKS < speed_y * dt <= 0
        and body.on_ground
        and body.grip == 1.0
        and not (body.against_wall or body.submerged or body.climbing)
    ):
        feet.x = new_x
        feet.z = new_z
        velocity.y = 0.0
        return True
    set_unchecked(body, "open_floor", None)
    return False


def is_on_open_floor(feet: glm.dvec3, body: Body, margin: float = EPSILON) -> bool:
    """Whether it is known that no block within `margin` of a body's sides hurts it or senses it."""
    patch = body.open_floor
    if patch is None or not patch.column_cache:
        return False
    x, y, z = feet
    return (
        y == patch.y
        and body.width == patch.body_width
        and body.height == patch.body_height
        and patch.min_x + margin < x < patch.max_x - margin
        and patch.min_z + margin < z < patch.max_z - margin
    )


def _remember_open_floor(body: Body, blocks: Blocks, region: Box, floor_y: float) -> OpenFloor:
    """Note that all the cells under `region` are open floor."""
    west, north = floor(region[0]), floor(region[2])
    east, south = floor(region[3]) + 1, floor(region[5]) + 1
    half = body.width / 2
    column_cache = blocks.memos[west >> 4, north >> 4]
    patch = OpenFloor(
        column_cache, floor_y, body.width, body.height, west + half, north + half, east - half, south - half
    )
    set_unchecked(body, "open_floor", patch)
    return patch


def _remember_ledge(feet: glm.dvec3, body: Body, blocks: Blocks, region: Box, solids: list[Box]) -> None:
    """On uneven ground with no wall in `region`, the open floor is as far as one solid bears the body."""
    x, y, z = feet
    head = y + body.height
    # A body that overlaps a solid by less than this may not count as standing on it.
    overhang = body.width / 2 - 2 * EPSILON
    support = None
    for solid in solids:
        west, bottom, north, east, top, south = solid
        if top > y and bottom < head:
            return
        if top == y and west - overhang < x < east + overhang and north - overhang < z < south + overhang:
            support = solid
    if support:
        west, _, north, east, _, south = support
        patch = _remember_open_floor(body, blocks, region, y)
        patch.min_x = max(patch.min_x + EPSILON, west - overhang)
        patch.min_z = max(patch.min_z + EPSILON, north - overhang)
        patch.max_x = min(patch.max_x - EPSILON, east + overhang)
        patch.max_z = min(patch.max_z - EPSILON, south + overhang)


def _cross_open_space(feet: glm.dvec3, velocity: glm.dvec3, body: Body, space: OpenSpace, dt: float) -> bool:
    """As `_cross_open_floor`, for a body that swims or flies."""
    x, y, z = feet
    new_x, new_y, new_z = feet + velocity * dt
    if (
        space.column_cache
        and space.min_x < new_x < space.max_x
        and space.min_y < new_y < space.max_y
        and space.min_z < new_z < space.max_z
        and space.min_x < x < space.max_x
        and space.min_y < y < space.max_y
        and space.min_z < z < space.max_z
        and (body.width, body.height, body.step_height) == space.body_size
        and body.submerged == space.submerged
        and (space.submerged or (body.flying and body.grip == 1))
        and not (body.on_ground or body.against_wall or body.climbing or body.sneaking or body.fallen)
        and glm.length(velocity) * dt <= MAX_SUBSTEP_BLOCKS
    ):
        feet.x, feet.y, feet.z = new_x, new_y, new_z
        return True
    set_unchecked(body, "open_space", None)
    return False


def _remember_open_space(body: Body, blocks: Blocks, region: Box, submerged: float) -> None:
    """Note that all the cells that `surroundings` looks at for `region` are open space."""
    west, bottom, north = floor(region[0]), floor(region[1] - FENCE_OVERHANG), floor(region[2])
    east, top, south = floor(region[3]) + 1, floor(region[4]) + 1, floor(region[5]) + 1
    # The body keeps far enough inside that `_substep` would look at no other cell, whatever the rounding.
    side = body.width / 2 + EPSILON
    below = FENCE_OVERHANG + 2 * EPSILON
    above = body.height + body.step_height + EPSILON
    space = OpenSpace(
        blocks.memos[west >> 4, north >> 4],
        submerged,
        (body.width, body.height, body.step_height),
        *(west + side, bottom + below, north + side),
        *(east - side, top - above, south - side),
    )
    set_unchecked(body, "open_space", space)


def _substep(
    feet: glm.dvec3, velocity: glm.dvec3, body: Body, blocks: Blocks, dt: float
) -> Surroundings | None:
    """Move a body by at most a block. Returns what was around it, or None if that is not loaded."""
    dx, dy, dz = velocity * dt
    box = body_box(feet, body)
    x0, y0, z0, x1, y1, z1 = box
    step_height = body.step_height

    # Broad phase: find the solids that the move could touch, stepping up included.
    # A sneaking body also feels for ground a step below. `surroundings` already looks part of that way.
    ledge_depth = step_height - FENCE_OVERHANG if body.sneaking and step_height > FENCE_OVERHANG else 0
    region = (
        x0 + dx if dx < 0 else x0,
        (y0 + dy if dy < 0 else y0) - EPSILON - ledge_depth,
        z0 + dz if dz < 0 else z0,
        x1 + dx if dx > 0 else x1,
        (y1 + dy if dy > 0 else y1) + step_height,
        z1 + dz if dz > 0 else z1,
    )
    around = surroundings(blocks, region)
    if around is None:
        return None
    solids, plain, floor_y, snares, flooded, _, senses = around

    if snares and not body.flying and (lost := _speed_lost(box, snares)):
        velocity.y = max(velocity.y, -MAX_SNARED_FALL_SPEED)
        set_unchecked(body, "fallen", 0.0)
        dx, dy, dz = velocity * (dt * (1 - lost))

    # In open air or on an open floor, there is nothing to sweep against.
    if plain and not body.sneaking and (not solids or (floor_y == y0 and dy <= 0)):
        on_floor = bool(solids)
        feet.x += dx
        feet.z += dz
        if on_floor:
            velocity.y = 0
            if not senses:
                _remember_open_floor(body, blocks, region, y0)
        else:
            feet.y += dy
            if body.flying:
                _remember_open_space(body, blocks, region, submerged=0.0)
        if body.on_ground != on_floor or body.against_wall or body.grip != 1:
            body.on_ground = on_floor
            body.against_wall = False
            body.grip = 1
        return around

    if not solids:  # Nor is there in open water.
        feet += glm.dvec3(dx, dy, dz)
        if body.on_ground or body.against_wall:
            body.on_ground = body.against_wall = False
        if flooded and not snares:
            _remember_open_space(body, blocks, region, submerged=1.0)
        return around

    # Narrow phase: sweep up or down.
    clearance = vertical_clearance(box, solids)
    if clearance is None:
        feet += push_out(box, blocks)
        velocity *= 0
        # It may have been pushed into a fluid or onto a ladder, so have `move` look.
        return around._replace(plain=False, flooded=False)
    below, above = clearance
    if dy < below:
        rise = below
    elif dy > above:
        rise = above
    else:
        rise = dy
    box = x0, y0 + rise, z0, x1, y1 + rise, z1
    set_unchecked(body, "on_ground", dy <= 0 and below - rise > -EPSILON)

    # Then sweep sideways. Solids underfoot cannot block that, though sneaking and stepping up need them.
    walls = [solid for solid in solids if solid[4] > box[1] + EPSILON]
    wanted = dx, dz
    if body.sneaking and body.on_ground:
        wanted = _stop_at_ledges(box, solids, dx, dz, step_height)
    east, south = _sweep_sideways(box, walls, *wanted) if walls else wanted
    lift = 0.0
    if body.on_ground and step_height and (east, south) != wanted:
        lift, east, south = _step_up(box, solids, wanted, (east, south), step_height)

    # Make the move, and drop the velocity along each axis that was blocked.
    set_unchecked(body, "against_wall", (east, south) != wanted)
    feet += glm.dvec3(east, rise + lift, south)
    if east != dx:
        velocity.x = 0
    if south != dz:
        velocity.z = 0
    if body.on_ground:
        _land(feet, velocity, body, blocks)
        if plain and not (senses or rise or lift or body.against_wall or body.sneaking):
            _remember_ledge(feet, body, blocks, region, solids)
    elif rise != dy:
        velocity.y = 0
    return around


def _speed_lost(box: Box, snares: list[tuple[Box, float]]) -> float:
    """The share of its speed that a body loses to the blocks that it is in, such as cobwebs."""
    return max((share for cell, share in snares if overlap(box, cell)), default=0.0)


def _sweep_sideways(box: Box, solids: list[Box], dx: float, dz: float) -> tuple[float, float]:
    """How much of a horizontal move a box can make: along x, and then from there along z."""
    east = sweep_axis(box, solids, X, dx)
    south = sweep_axis(shifted(box, east, 0, 0), solids, Z, dz)
    return east, south


def _step_up(
    box: Box, solids: list[Box], wanted: tuple[float, float], blocked: tuple[float, float], step_height: float
) -> tuple[float, float, float]:
    """Try a `wanted` move again from a step higher, and settle back down. Returns (up, east, south).

    If that gets no further than the `blocked` move did, the blocked move stands.
    """
    lift = sweep_axis(box, solids, Y, step_height)
    east, south = _sweep_sideways(shifted(box, 0, lift, 0), solids, *wanted)
    if abs(east) + abs(south) <= abs(blocked[0]) + abs(blocked[1]) + EPSILON:
        return 0.0, *blocked
    settle = sweep_axis(shifted(box, east, lift, south), solids, Y, -lift)
    return lift + settle, east, south


def _stop_at_ledges(
    box: Box, solids: list[Box], dx: float, dz: float, step_height: float
) -> tuple[float, float]:
    """The part of a sneaking move after which there is still ground within a step below the body."""

    def supported(east: float, south: float) -> bool:
        drop = sweep_axis(shifted(box, east, 0, south), solids, Y, -step_height - EPSILON)
        return drop >= -step_height

    east = dx if supported(dx, 0) else 0.0
    # A wall may cut the move along x short, so the move along z is judged from where the body will be.
    reached_east = sweep_axis(box, solids, X, east)
    south = dz if supported(reached_east, dz) else 0.0
    return east, south


def _land(feet: glm.dvec3, velocity: glm.dvec3, body: Body, blocks: Blocks) -> None:
    """Settle a body on the block underfoot, and take on that block's friction and bounce."""
    # Every shape is made of sixteenths, so this removes the rounding of the fall.
    feet.y = round(feet.y * 16) / 16
    ground = blocks.at(floor(feet.x), floor(feet.y - 0.01), floor(feet.z))
    set_unchecked(body, "grip", ground.definition.friction if ground else 1.0)
    rebound = -velocity.y * ground.definition.bounce if ground and not body.sneaking else 0.0
    velocity.y = rebound if rebound > MIN_BOUNCE_SPEED else 0.0


def _sense_fluids_and_ladders(feet: glm.dvec3, body: Body, blocks: Blocks) -> None:
    """Set `body.submerged` and `body.climbing` from the blocks along the body's vertical centre line."""
    x, z = floor(feet.x), floor(feet.z)
    bottom, top = feet.y, feet.y + body.height
    depth = 0.0
    on_ladder = False
    for y in range(floor(bottom), ceil(top)):
        state = blocks.at(x, y, z)
        if state and state.id != AIR:
            if state.definition.climbable and y <= bottom:
                on_ladder = True
            if state.depth:
                depth += max(min(top, y + state.depth) - max(bottom, y), 0.0)
    set_unchecked(body, "submerged", depth / body.height)
    # A body that cannot step up, such as an item, cannot climb either.
    set_unchecked(body, "climbing", on_ladder and body.step_height > 0)
