"""The pose of a model, from nothing but the state that its entity is in at this moment.

The window's `AnimationSystem` eases from frame to frame. That would make a picture depend on the pictures
before it, so here limbs are put straight where they are going. Each driver has only a few values, so that
the same few poses come round again and can be cached.
"""

from math import hypot, sin
from typing import Any

from pyglm import glm

from components import Appearance, Body, Hand, Intent, Mind, Riding, Velocity
from components.content.poses import POSE_PREFIX
from components.entities.boat import Boat
from components.entities.cart import Cart
from components.entities.intent import look_angles

Drivers = tuple[tuple[str, float], ...]
"""Each driver that is not 0, with its value."""
STRIDE_RADIANS_PER_SECOND = 9.0
MIN_WALKING_SPEED = 0.3
MIN_FLYING_SPEED = 1.0
"""Both in blocks a second. Something that has no `Intent` and is this fast points the way that it goes."""
STRIDE_STEPS, LOOK_STEPS = 2, 6
"""How many values `walk` and `look` have between 0 and 1."""


def pose_of(appearance: Appearance, parts: dict[type, Any], seconds: float) -> tuple[float, Drivers]:
    """The yaw and the drivers of an entity that has some components, at a time on the world's clock."""
    drivers = {POSE_PREFIX + name: 1.0 for name in appearance.poses.split()}
    velocity = parts[Velocity].value if Velocity in parts else glm.dvec3()
    yaw = pitch = 0.0
    if Boat in parts:
        yaw = parts[Boat].heading
    elif Intent in parts and Body in parts:
        yaw, pitch = parts[Intent].yaw, parts[Intent].pitch
        drivers |= _body_drivers(parts, hypot(velocity.x, velocity.z), seconds)
    elif glm.length(velocity) > MIN_FLYING_SPEED:
        yaw, pitch = look_angles(velocity)
    elif Cart in parts and parts[Cart].shape == "east_west":
        yaw = 90.0
    drivers["look"] = round(pitch / 90 * LOOK_STEPS) / LOOK_STEPS
    return yaw, tuple([pair for pair in drivers.items() if pair[1]])


def _body_drivers(parts: dict[type, Any], speed: float, seconds: float) -> dict[str, float]:
    """A bool stands for 0 or 1."""
    body, guarding, mind, hand = parts[Body], parts[Intent].guarding, parts.get(Mind), parts.get(Hand)
    riding = Riding in parts
    in_air = body.flying or not (body.on_ground or body.submerged or body.climbing or riding)
    walking = speed > MIN_WALKING_SPEED and not (riding or body.flying)
    swing = round(sin(seconds * STRIDE_RADIANS_PER_SECOND) * STRIDE_STEPS) / STRIDE_STEPS
    return {
        "walk": swing * walking,
        "air": in_air,
        "flap": swing * in_air,
        "graze": bool(mind and mind.grazing and not mind.route),
        "aim": bool(hand and hand.engaged_for and not guarding),
        "attack": abs(swing) if hand and hand.progress else 0,
        "guard": guarding,
        "sneak": body.sneaking,
        "sit": riding,
    }
