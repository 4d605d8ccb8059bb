"""Reading an entity into the form that snapshots are made from: sampled components and a quantised pose."""

import struct
from typing import Any, NamedTuple

from pyglm import glm

from components import (
    Appearance,
    Body,
    Dead,
    DroppedItem,
    Hand,
    Intent,
    Inventory,
    ItemStack,
    Mind,
    Position,
    Riding,
    Velocity,
)
from components.entities.intent import look_angles
from game.network.protocol.messages import POSE_ROW, UNITS_PER_BLOCK, UNITS_PER_TURN, EntityFlags
from game.network.protocol.replication import ACTOR
from game.network.protocol.replicator import Samples

MIN_FLYING_SPEED = 1
"""Blocks a second. Above it, a model with no will of its own, such as an arrow, points the way it moves."""
# The flags as plain ints, which are many times quicker to combine than the members of an enum.
ON_GROUND, SUBMERGED, CLIMBING, FLYING, SNEAKING, RIDING, DEAD, GRAZING, AIMING = [*map(int, EntityFlags)]


class EntityState(NamedTuple):
    """One entity at one moment, worked out once for all guests."""

    id: int
    """Its stable id."""
    at: glm.dvec3
    view_range: float
    """Blocks. Guests who are further away are not told of it."""
    samples: Samples
    held_item: str | None
    row: bytes
    """A packed `POSE_ROW`."""
    dropped_stack: ItemStack | None
    """If it is a dropped item, its stack: a quick way to tell that one at rest has changed."""


def read_state(
    stable_id: int, components: dict[type, Any], view_range: float, samples: Samples
) -> EntityState | None:
    """None for an entity so far outside the world that its position does not fit in a row."""
    yaw = pitch = 0.0
    flags = 0
    held_item = None
    if components.keys() >= ACTOR:
        intent = components[Intent]
        yaw, pitch = intent.yaw, intent.pitch
        flags = _actor_flags(components)
        if Inventory in components and (stack := components[Inventory].slots[intent.slot]):
            held_item = stack.item
    elif Appearance in components and Velocity in components:
        velocity = components[Velocity].value
        if glm.length(velocity) > MIN_FLYING_SPEED:
            yaw, pitch = look_angles(velocity)
            flags = FLYING
    at = glm.dvec3(components[Position].value)
    try:
        row = POSE_ROW.pack(
            stable_id,
            round(at.x * UNITS_PER_BLOCK),
            round(at.z * UNITS_PER_BLOCK),
            round(at.y * UNITS_PER_BLOCK),
            round(yaw * UNITS_PER_TURN / 360) % UNITS_PER_TURN,
            round(min(max(pitch, -90), 90)),
            flags,
        )
    except (struct.error, ValueError, OverflowError):
        return None
    dropped_stack = components[DroppedItem].stack if DroppedItem in components else None
    return EntityState(stable_id, at, view_range, samples, held_item, row, dropped_stack)


def _actor_flags(components: dict[type, Any]) -> int:
    """The `EntityFlags` of a player or a creature."""
    body = components[Body]
    mind = components.get(Mind)
    hand = components.get(Hand)
    flags = 0
    if body.on_ground:
        flags |= ON_GROUND
    if body.submerged > 0:
        flags |= SUBMERGED
    if body.climbing:
        flags |= CLIMBING
    if body.flying:
        flags |= FLYING
    if body.sneaking:
        flags |= SNEAKING
    if Riding in components:
        flags |= RIDING
    if Dead in components:
        flags |= DEAD
    if mind and mind.grazing and not mind.route:
        flags |= GRAZING
    if hand and hand.engaged_for:
        flags |= AIMING
    return flags
