"""How an intent, gravity and currents change a body's velocity. Plain functions, to allow replays.

Friction and acceleration are both exponential smoothing. On each tick the gap between a body's velocity
and the one that it wants is multiplied by `exp(-grip * dt)`, so a higher grip starts and stops it sooner.
"""

from math import cos, exp, hypot, radians, sin, sqrt

from pyglm import glm

from components import Body, Intent, Landed, Mode, Player, Rules
from components.checked import set_unchecked
from components.voxels.grid import HEADINGS, cell_at, column_at
from systems.core.world import World
from systems.shared.blocks.waterlogging import fluid_in

# Speeds, as multiples of the walking speed.
SPRINT_FACTOR = 1.3
SNEAK_FACTOR = 0.3
GUARD_FACTOR = 0.45
SWIM_FACTOR = 0.5
FLY_FACTOR = 2.5
FLY_SPRINT_FACTOR = 5.0
FLY_VERTICAL_FACTOR = 1.75

# Grips: rates of exponential smoothing, in 1/seconds.
GROUND_GRIP = 12.1
AIR_GRIP = 1.9
FLUID_GRIP = 4.5
FLIGHT_GRIP = 6.0
AIR_DRAG = 32 / 78.4
"""Vertical drag, in 1/seconds. It balances the usual gravity at a terminal speed of 78.4 blocks a second."""

# Speeds on a ladder, in blocks a second.
CLIMB_SPEED = 2.35
SLIDE_SPEED = 3.0

# Accelerations, in blocks a second squared.
SWIM_ACCELERATION = 18.0
CURRENT_ACCELERATION = 9.0

# Depths, as the share of a body's height that is in a fluid.
WADING_DEPTH = 0.3
"""Any deeper, and it swims."""
FLOATING_DEPTH = 0.5
"""From here on, it feels all of the fluid's buoyancy and drag."""
MAX_CLIMB_OUT_DEPTH = 0.7
"""Any shallower, and a swimmer can jump out onto a bank."""

JUMP_GRAVITY_FACTOR = 0.8
"""A jump rises under lighter gravity than it falls, which gives it 0.6 s in the air."""
DOUBLE_TAP_SECONDS = 0.35
MIN_LANDING_FALL_BLOCKS = 0.5


def steer(velocity: glm.dvec3, body: Body, intent: Intent, rules: Rules, dt: float) -> None:
    """Walk, sprint, sneak, jump, swim or fly for one tick."""
    swimming = body.submerged > WADING_DEPTH and not body.flying
    sneaking = intent.sneak and not body.flying and not swimming
    sprinting = intent.sprint and intent.forward > 0 and not (sneaking or body.winded or intent.guarding)
    # Writing a checked field is slow, so these are written only when they change.
    if sneaking != body.sneaking or sprinting != body.sprinting:
        body.sneaking = sneaking
        body.sprinting = sprinting

    wanted_x = wanted_z = 0.0
    if intent.forward or intent.strafe:
        east, south = walk_direction(intent)
        speed = rules.walk_speed * body.pace * _speed_factor(body, swimming)
        if intent.guarding and not body.flying:
            speed *= GUARD_FACTOR
        wanted_x, wanted_z = east * speed, south * speed
    blend = 1 - exp(-grip(body) * dt)
    x, _, z = velocity
    velocity.x = x + (wanted_x - x) * blend
    velocity.z = z + (wanted_z - z) * blend

    if not (intent.jump or body.flying or body.climbing or swimming):
        return
    vertical = 1 if intent.jump else 0
    if intent.sneak:
        vertical -= 1
    if body.flying:
        velocity.y += (vertical * rules.walk_speed * FLY_VERTICAL_FACTOR - velocity.y) * blend
    elif body.climbing:
        if intent.jump or (body.against_wall and not intent.idle):
            velocity.y = CLIMB_SPEED
        elif sneaking:
            velocity.y = 0.0
        else:
            velocity.y = -SLIDE_SPEED
    elif swimming and not (intent.jump and body.against_wall and body.submerged < MAX_CLIMB_OUT_DEPTH):
        velocity.y += vertical * SWIM_ACCELERATION * dt
    elif intent.jump and (body.on_ground or (body.submerged and body.against_wall)):
        velocity.y = max(velocity.y, _jump_speed(body, rules, dt))
        body.leaping = True


def switch_flight(player: Player, body: Body, intent: Intent, dt: float) -> None:
    """A creative player takes off or drops with a double tap of jump, and lands by sinking to the ground."""
    set_unchecked(player, "since_jump", player.since_jump + dt)
    if intent.jump and not player.jump_held:
        double_tap = player.since_jump < DOUBLE_TAP_SECONDS
        # The second tap of a pair must not count as the first of another.
        player.since_jump = DOUBLE_TAP_SECONDS if double_tap else 0.0
        if double_tap and player.mode is Mode.CREATIVE:
            body.flying = not body.flying
    if player.jump_held != intent.jump:
        player.jump_held = intent.jump
    if body.flying and body.on_ground and not intent.jump:
        body.flying = False


def walk_direction(intent: Intent) -> tuple[float, float]:
    """How far east and south an intent leads. It is no longer than 1, so that a diagonal is no faster."""
    yaw = radians(intent.yaw)
    forward, strafe = intent.forward, intent.strafe
    length = hypot(forward, strafe)
    if length > 1:
        forward, strafe = forward / length, strafe / length
    sine, cosine = sin(yaw), cos(yaw)
    return sine * forward + cosine * strafe, sine * strafe - cosine * forward


def fall(feet: glm.dvec3, velocity: glm.dvec3, body: Body, world: World, dt: float) -> None:
    """Apply one tick of gravity, buoyancy and drag, unless the body is waiting for its terrain to load."""
    if not body.on_ground and column_at(feet) not in world.blocks.chunks:
        return
    if body.leaping and velocity.y <= 0:
        body.leaping = False
    if body.flying or body.climbing:
        return
    gravity = world.rules.gravity * body.weight
    if body.leaping:
        velocity.y -= gravity * JUMP_GRAVITY_FACTOR * dt
        return
    if not body.submerged:
        velocity.y -= (gravity + AIR_DRAG * velocity.y) * dt
        return
    immersion = 1.0 if body.submerged > FLOATING_DEPTH else body.submerged / FLOATING_DEPTH
    drag = AIR_DRAG + (FLUID_GRIP - AIR_DRAG) * immersion
    velocity.y -= (gravity * (1 - body.buoyancy * immersion) + drag * velocity.y) * dt


def end_fall(world: World, entity: int, velocity: glm.dvec3, body: Body) -> None:
    """A body that has dropped is on the ground again. Emit `Landed` if it dropped far enough."""
    if body.fallen > MIN_LANDING_FALL_BLOCKS and velocity.y <= 0:
        world.events.emit(Landed(entity, body.fallen))
    set_unchecked(body, "fallen", 0.0)


def drift(feet: glm.dvec3, velocity: glm.dvec3, body: Body, world: World, dt: float) -> None:
    """Push a body along with the fluid at its feet, towards where that fluid is shallower."""
    if body.flying:
        return
    block_at = world.blocks.at
    x, y, z = cell_at(feet)
    block = block_at(x, y, z)
    fluid = block and fluid_in(world.content, block)
    if not fluid:
        return
    downhill = glm.dvec3()
    for step in HEADINGS.values():
        neighbor = block_at(x + step[0], y, z + step[2])
        if neighbor is block:
            continue
        beside = neighbor and fluid_in(world.content, neighbor)
        if beside and beside.name == fluid.name:
            downhill += glm.dvec3(*step) * (fluid.depth - beside.depth)
    if slope := glm.length(downhill):
        velocity += downhill * (CURRENT_ACCELERATION * dt / slope)


def grip(body: Body) -> float:
    """How fast the ground, fluid or air changes a body's horizontal velocity, in 1/seconds."""
    if body.flying:
        return FLIGHT_GRIP
    if body.on_ground or body.climbing:
        return GROUND_GRIP * body.grip
    return FLUID_GRIP if body.submerged else AIR_GRIP * body.drag


def _speed_factor(body: Body, swimming: bool) -> float:
    if body.flying:
        return FLY_SPRINT_FACTOR if body.sprinting else FLY_FACTOR
    if body.sneaking:
        factor = SNEAK_FACTOR
    elif body.sprinting:
        factor = SPRINT_FACTOR
    else:
        factor = 1.0
    return factor * SWIM_FACTOR if swimming else factor


def _jump_speed(body: Body, rules: Rules, dt: float) -> float:
    """The upward speed at which a jump peaks at `rules.jump_height`: v = sqrt(2 g h)."""
    gravity = max(rules.gravity * body.weight * JUMP_GRAVITY_FACTOR, 0.0)
    # Gravity acts before the first move, which costs half a tick of it over the whole rise.
    return sqrt(2 * gravity * max(rules.jump_height * body.spring, 0.0)) + gravity * dt / 2
