"""How an intent and gravity change a body's velocity. Plain functions, so that they can be replayed."""

from math import exp, sqrt

from pyglm import glm

from components import Body, Intent, Rules
from components.intent import look_direction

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
WADING_DEPTH = 0.3
"""The share of a body's height that is under water when it starts to swim."""


def steer(velocity: glm.dvec3, body: Body, intent: Intent, rules: Rules, dt: float) -> None:
    """Walk, sprint, sneak, jump, swim or fly for one tick."""
    swimming = body.submerged > WADING_DEPTH and not body.flying
    body.sneaking = intent.sneak and not body.flying and not swimming
    body.sprinting = intent.sprint and intent.forward > 0 and not body.sneaking

    wish = walk_direction(intent) * (rules.walk_speed * _pace(body, swimming))
    closing = 1 - exp(-grip(body) * dt)
    velocity.x += (wish.x - velocity.x) * closing
    velocity.z += (wish.z - velocity.z) * closing

    climb = intent.jump - intent.sneak
    if body.flying:
        velocity.y += (climb * rules.walk_speed * FLY_CLIMB - velocity.y) * closing
    elif swimming and not (intent.jump and body.against_wall and body.submerged < 0.7):
        velocity.y += climb * SWIM_STROKE * dt
    elif intent.jump and (body.on_ground or (body.submerged and body.against_wall)):
        velocity.y = max(velocity.y, _jump_speed(body, rules, dt))
        body.leaping = True


def walk_direction(intent: Intent) -> glm.dvec3:
    """The level way that an intent leads, no longer than 1, so that a diagonal is no faster."""
    ahead = look_direction(intent.yaw, 0.0)
    way = ahead * intent.forward + glm.dvec3(-ahead.z, 0, ahead.x) * intent.strafe
    return way / max(1.0, glm.length(way))


def fall(velocity: glm.dvec3, body: Body, rules: Rules, dt: float) -> None:
    """Apply one tick of gravity, buoyancy and drag."""
    body.leaping = body.leaping and velocity.y > 0
    if body.flying:
        return
    gravity = rules.gravity * body.weight
    if body.leaping:
        velocity.y -= gravity * LEAP_GRAVITY * dt
        return
    depth = min(body.submerged * 2, 1.0)
    drag = AIR_DRAG + (FLUID_GRIP - AIR_DRAG) * depth
    velocity.y -= (gravity * (1 - body.buoyancy * depth) + drag * velocity.y) * dt


def grip(body: Body) -> float:
    """How fast whatever a body is on, or in, changes its level speed."""
    if body.flying:
        return FLIGHT_GRIP
    if body.on_ground:
        return GROUND_GRIP * body.grip
    return FLUID_GRIP if body.submerged else AIR_GRIP


def _pace(body: Body, swimming: bool) -> float:
    if body.flying:
        return FLY_SPRINT if body.sprinting else FLY
    pace = SNEAK if body.sneaking else SPRINT if body.sprinting else 1.0
    return pace * SWIM if swimming else pace


def _jump_speed(body: Body, rules: Rules, dt: float) -> float:
    gravity = max(rules.gravity * body.weight * LEAP_GRAVITY, 0.0)
    # Gravity acts before the first move, which costs half a tick of it over the whole rise.
    return sqrt(2 * gravity * max(rules.jump_height, 0.0)) + gravity * dt / 2
