"""From velocity to position, without passing through blocks."""

from math import exp

import esper
from pyglm import glm

from components import Body, Intent, Landed, Player, Position, Velocity
from components.checked import assign
from components.ecs import components_by_type
from components.events.builtin import ColumnEdited
from components.voxels.grid import Box
from systems.core.queries import awake_bodies, invalidate_sleepers, sleeping_bodies
from systems.core.system import System
from systems.shared.physics.locomotion import grip
from systems.shared.physics.swept_aabb import move

STILL = glm.dvec3()
RESTING_SPEED = 0.02
STUMBLE = 0.5
SLEEPERS_PER_TICK, LONGEST_NAP = 128, 30
"""Where more items than this lie about, they take turns to notice a push, at most this many ticks late."""


class CollisionSystem(System):
    """Reads `Velocity`, blocks and `ColumnEdited`. Writes `Position`, `Velocity` and a `Body`'s contacts.

    Emits `Landed`. A body with no `Intent` is slowed by friction here. Any but a player's
    sleeps once it has come to rest.
    """

    def __init__(self) -> None:
        self.edits = self.world.events.reader(ColumnEdited)

    def process(self, dt: float) -> None:
        world, disturbed = self.world, [_reach_of(edit) for edit in self.edits]
        sleepers = sleeping_bodies()
        turns = 1 if disturbed else min(len(sleepers) // SLEEPERS_PER_TICK + 1, LONGEST_NAP)
        for _, (position, velocity, body) in sleepers[world.clock.ticks % turns :: turns]:
            if not body.asleep or _roused(position, velocity, body, disturbed):
                body.asleep = False
                invalidate_sleepers()
        for entity, (position, velocity, body) in awake_bodies():
            if body.asleep:
                if not _roused(position, velocity, body, disturbed):
                    continue
                body.asleep = False
            assign(position, "previous", +position.value)
            if not move(position.value, velocity.value, body, world.blocks, dt):
                velocity.value = STILL
                continue
            if body.fallen and body.on_ground:
                if body.fallen > STUMBLE and velocity.value.y <= 0:
                    world.events.emit(Landed(entity, body.fallen))
                assign(body, "fallen", 0.0)
            if (intent := components_by_type(entity).get(Intent)) is None:
                kept = exp(-grip(body) * dt)
                velocity.value.x *= kept
                velocity.value.z *= kept
            resting = body.on_ground and not body.submerged and glm.length(velocity.value) < RESTING_SPEED
            if resting and (intent is None or (intent.idle and not esper.has_component(entity, Player))):
                body.asleep = True
                velocity.value, position.previous = STILL, position.value
                if intent is None:
                    invalidate_sleepers()


def _reach_of(edit: ColumnEdited) -> Box:
    (x0, y0, z0), (x1, y1, z1) = edit.low, edit.high
    return x0 - 1, y0 - 1, z0 - 1, x1 + 2, y1 + 2, z1 + 2


def _roused(position: Position, velocity: Velocity, body: Body, regions: list[Box]) -> bool:
    """Whether a sleeping body has been pushed or moved, or is in one of the regions that have changed."""
    feet = position.value
    if velocity.value != STILL or feet != position.previous:
        return True
    for x0, y0, z0, x1, y1, z1 in regions:
        half = body.width / 2
        if (
            x0 - half < feet.x < x1 + half
            and z0 - half < feet.z < z1 + half
            and y0 - body.height < feet.y < y1
        ):
            return True
    return False
