"""From velocity to position, without passing through blocks."""

from math import exp

import esper
from pyglm import glm

from components import Body, ColumnEdited, Intent, Position, Velocity
from components.grid import Box
from systems.core.boxes import body_box, overlap
from systems.core.locomotion import grip
from systems.core.sweep import move
from systems.core.system import System

STILL = glm.dvec3()
RESTING_SPEED = 0.02


class CollisionSystem(System):
    """Reads `Velocity`, blocks and `ColumnEdited`. Writes `Position`, `Velocity` and a `Body`'s contacts.

    A body with no `Intent` is slowed by friction here, and sleeps once it has come to rest.
    """

    def __init__(self) -> None:
        self.edits = self.world.events.reader(ColumnEdited)

    def process(self, dt: float) -> None:
        disturbed = [_reach_of(edit) for edit in self.edits]
        for entity, (position, velocity, body) in esper.get_components(Position, Velocity, Body):
            if body.asleep:
                untouched = velocity.value == STILL and position.value == position.previous
                if untouched and not (disturbed and _near(position.value, body, disturbed)):
                    continue
                body.asleep = False
            position.previous = position.value
            if not move(position.value, velocity.value, body, self.world.blocks, dt):
                velocity.value = STILL
            elif not esper.has_component(entity, Intent):
                _coast(position, velocity, body, dt)


def _coast(position: Position, velocity: Velocity, body: Body, dt: float) -> None:
    kept = exp(-grip(body) * dt)
    velocity.value *= glm.dvec3(kept, 1, kept)
    if body.on_ground and not body.submerged and glm.length(velocity.value) < RESTING_SPEED:
        body.asleep = True
        velocity.value, position.previous = STILL, position.value


def _reach_of(edit: ColumnEdited) -> Box:
    (x0, y0, z0), (x1, y1, z1) = edit.low, edit.high
    return x0 - 1, y0 - 1, z0 - 1, x1 + 2, y1 + 2, z1 + 2


def _near(feet: glm.dvec3, body: Body, regions: list[Box]) -> bool:
    box = body_box(feet, body)
    return any(overlap(box, region) for region in regions)
