"""Moving bodies by their velocities without passing through blocks, and letting still ones sleep.

The move itself is a swept AABB: see systems/shared/physics/swept_aabb.py.

A *sleeping body* is one that has come to rest, so that the physics systems can skip it. It wakes when
something writes its velocity or its position, when a block near it changes, or when it stops flying
or floating.
"""

from math import exp

import esper
from pyglm import glm

from components import Body, Player, Position, Velocity
from components.checked import set_unchecked
from components.events.builtin import ColumnEdited
from components.voxels.grid import Box
from systems.core.queries import Bodies, awake_bodies, bodies_by_sleep, invalidate_sleepers
from systems.core.system import System
from systems.shared.physics.locomotion import end_fall, grip
from systems.shared.physics.movement_steps import MOVEMENT_STEPS

ZERO_VELOCITY = glm.dvec3()
SLEEP_SPEED = 0.02
"""Blocks a second. A body that is held up and is slower than this is at rest."""
SLEEPERS_CHECKED_PER_TICK = 128
"""When there are more sleeping bodies than this, they take turns to be checked for a push."""
MAX_WAKE_DELAY_TICKS = 30
"""However many there are, each is checked at least this often."""


class CollisionSystem(System):
    """Reads `Velocity`, blocks and `ColumnEdited`. Writes `Position`, `Velocity` and a `Body`'s contacts.

    Emits `Landed`. A body with no `Intent` is slowed by friction here. Any body but a player's
    sleeps once it has come to rest.
    """

    def __init__(self) -> None:
        self.edits = self.world.events.reader(ColumnEdited)

    def process(self, dt: float) -> None:
        edited_regions = [_region_around(edit) for edit in self.edits] if self.edits.queue else []
        awake, sleeping, intents = bodies_by_sleep()
        if sleeping:
            self._wake_sleepers(sleeping, edited_regions)
            awake = awake_bodies()

        world = self.world
        move = MOVEMENT_STEPS.collision
        for entity, (position, velocity, body) in awake:
            # A creature stays in this list even while it sleeps.
            if body.asleep:
                if (
                    velocity.value == ZERO_VELOCITY
                    and position.value == position.previous
                    and (body.on_ground or body.guided or _is_held_up(body))
                    and not (edited_regions and _overlaps_any(position.value, body, edited_regions))
                ):
                    continue
                body.asleep = False

            set_unchecked(position, "previous", +position.value)  # Unary plus copies a glm vector.
            if body.paused or body.guided:
                continue
            if not move(position.value, velocity.value, body, world.blocks, dt):
                continue

            if body.fallen and body.on_ground:
                end_fall(world, entity, velocity.value, body)

            # A body with an `Intent` has had its friction from `MovementSystem`.
            intent = intents.get(entity)
            if intent is None:
                share_kept = exp(-grip(body) * dt)
                velocity.value.x *= share_kept
                velocity.value.z *= share_kept

            if glm.length(velocity.value) >= SLEEP_SPEED or not _is_held_up(body):
                continue
            if intent is None:
                _fall_asleep(position, velocity, body)
                invalidate_sleepers()
            elif (
                intent.idle
                and (body.on_ground or not intent.sneak)
                and not esper.has_component(entity, Player)
            ):
                _fall_asleep(position, velocity, body)

    def _wake_sleepers(self, sleepers: Bodies, edited_regions: list[Box]) -> None:
        """Check this tick's share of the sleeping bodies, or all of them if any block has changed."""
        if not edited_regions:
            turns = min(len(sleepers) // SLEEPERS_CHECKED_PER_TICK + 1, MAX_WAKE_DELAY_TICKS)
            this_turn = self.world.clock.ticks % turns
            sleepers = sleepers[this_turn::turns]
        for _, (position, velocity, body) in sleepers:
            is_still = (
                body.asleep
                and velocity.value == ZERO_VELOCITY
                and position.value == position.previous
                and (body.on_ground or body.guided or _is_held_up(body))
            )
            if not is_still or (edited_regions and _overlaps_any(position.value, body, edited_regions)):
                body.asleep = False
                invalidate_sleepers()


def _is_held_up(body: Body) -> bool:
    """Whether it would stay where it is: on dry ground, hovering, or deep in water that exactly bears it."""
    if body.submerged:
        return body.submerged == 1 and body.buoyancy == 1
    return body.on_ground or body.flying


def _fall_asleep(position: Position, velocity: Velocity, body: Body) -> None:
    """Leave a body exactly still, so that any later write to it shows."""
    body.asleep = True
    velocity.value = ZERO_VELOCITY
    position.previous = position.value


def _region_around(edit: ColumnEdited) -> Box:
    """The box of the edited cells, with a margin of one block."""
    x0, y0, z0 = edit.low
    x1, y1, z1 = edit.high
    return x0 - 1, y0 - 1, z0 - 1, x1 + 2, y1 + 2, z1 + 2


def _overlaps_any(feet: glm.dvec3, body: Body, regions: list[Box]) -> bool:
    half = body.width / 2
    x = feet.x
    for x0, y0, z0, x1, y1, z1 in regions:
        if x0 - half < x < x1 + half and z0 - half < feet.z < z1 + half and y0 - body.height < feet.y < y1:
            return True
    return False
