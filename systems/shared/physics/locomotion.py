"""How an intent and gravity change a body's velocity. Plain functions, so that they can be replayed."""

from math import cos, exp, hypot, radians, sin, sqrt

from pyglm import glm

from components import Body, Intent, Mode, Player, Rules
from components.checked import assign

# Speeds, as multiples of the walking speed.
SPRINT, SNEAK, SWIM, FLY, FLY_SPRINT, FLY_CLIMB = 1.3, 0.3, 0.5, 2.5, 5.0, 1.75
# How fast a velocity closes on the one that is wanted, in e-foldings a second.
GROUND_GRIP, AIR_GRIP, FLUID_GRIP, FLIGHT_GRIP = 12.1, 1.9, 4.5, 6.0
AIR_DRAG = 32 / 78.4
"""Under the usual gravity, this balances it at the top speed of 78.4 blocks a second."""
LEAP_GRAVITY = 0.8
"""A jump rises under lighter gravity than it falls, which gives it 0.6 s in the air."""
SWIM_STROKE = 18.0
"""Blocks a second squared, up or down."""
CLIMB_SPEED, SLIDE_SPEED = 2.35, 3.0
WADING_DEPTH = 0.3
"""The share of a body's height that is under water when it starts to swim."""
DOUBLE_TAP = 0.35
"""Seconds."""


def steer(velocity: glm.dvec3, body: Body, intent: Intent, rules: Rules, dt: float) -> None:
    """Walk, sprint, sneak, jump, swim or fly for one tick."""
    swimming = body.submerged > WADING_DEPTH and not body.flying
    sneaking = intent.sneak and not body.flying and not swimming
    sprinting = intent.sprint and intent.forward > 0 and not (sneaking or body.winded)
    if sneaking != body.sneaking or sprinting != body.sprinting:
        body.sneaking, body.sprinting = sneaking, sprinting

    (east, south), speed = walk_direction(intent), rules.walk_speed * body.pace * _pace(body, swimming)
    closing = 1 - exp(-grip(body) * dt)
    velocity.x += (east * speed - velocity.x) * closing
    velocity.z += (south * speed - velocity.z) * closing

    climb = intent.jump - intent.sneak
    if body.flying:
        velocity.y += (climb * rules.walk_speed * FLY_CLIMB - velocity.y) * closing
    elif body.climbing:
        rising = intent.jump or (body.against_wall and not intent.idle)
        velocity.y = CLIMB_SPEED if rising else 0.0 if sneaking else -SLIDE_SPEED
    elif swimming and not (intent.jump and body.against_wall and body.submerged < 0.7):
        velocity.y += climb * SWIM_STROKE * dt
    elif intent.jump and (body.on_ground or (body.submerged and body.against_wall)):
        velocity.y = max(velocity.y, _jump_speed(body, rules, dt))
        body.leaping = True


def switch_flight(player: Player, body: Body, intent: Intent, dt: float) -> None:
    """A creative player takes off or drops with a double tap of jump, and lands by sinking to the ground."""
    assign(player, "since_jump", player.since_jump + dt)
    if intent.jump and not player.jump_held:
        double_tap = player.since_jump < DOUBLE_TAP
        player.since_jump = DOUBLE_TAP if double_tap else 0.0
        if double_tap and player.mode is Mode.CREATIVE:
            body.flying = not body.flying
    if player.jump_held != intent.jump:
        player.jump_held = intent.jump
    if body.flying and body.on_ground and not intent.jump:
        body.flying = False


def walk_direction(intent: Intent) -> tuple[float, float]:
    """How far east and south an intent leads. It is no longer than 1, so that a diagonal is no faster."""
    yaw, forward, strafe = radians(intent.yaw), intent.forward, intent.strafe
    length = hypot(forward, strafe)
    if length > 1:
        forward, strafe = forward / length, strafe / length
    return sin(yaw) * forward + cos(yaw) * strafe, sin(yaw) * strafe - cos(yaw) * forward


def fall(velocity: glm.dvec3, body: Body, rules: Rules, dt: float) -> None:
    """Apply one tick of gravity, buoyancy and drag."""
    if body.leaping and velocity.y <= 0:
        body.leaping = False
    if body.flying or body.climbing:
        return
    gravity = rules.gravity * body.weight
    if body.leaping:
        velocity.y -= gravity * LEAP_GRAVITY * dt
        return
    depth = 1.0 if body.submerged > 0.5 else body.submerged * 2
    drag = AIR_DRAG + (FLUID_GRIP - AIR_DRAG) * depth
    velocity.y -= (gravity * (1 - body.buoyancy * depth) + drag * velocity.y) * dt


def grip(body: Body) -> float:
    """How fast whatever a body is on, or in, changes its level speed."""
    if body.flying:
        return FLIGHT_GRIP
    if body.on_ground or body.climbing:
        return GROUND_GRIP * body.grip
    return FLUID_GRIP if body.submerged else AIR_GRIP * body.drag


def _pace(body: Body, swimming: bool) -> float:
    if body.flying:
        return FLY_SPRINT if body.sprinting else FLY
    pace = SNEAK if body.sneaking else SPRINT if body.sprinting else 1.0
    return pace * SWIM if swimming else pace


def _jump_speed(body: Body, rules: Rules, dt: float) -> float:
    gravity = max(rules.gravity * body.weight * LEAP_GRAVITY, 0.0)
    # Gravity acts before the first move, which costs half a tick of it over the whole rise.
    return sqrt(2 * gravity * max(rules.jump_height, 0.0)) + gravity * dt / 2
