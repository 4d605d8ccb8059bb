"""From a creature's route to its intent."""

from math import atan2, degrees, hypot

import esper

from components import Body, Intent, Mind, Position
from components.checked import assign
from components.entities.creature import PATIENCE
from systems.core.system import System

ARRIVED = 0.4
HOP_FROM = 1.3
"""How near a step it jumps."""


class SteeringSystem(System):
    """Reads `Mind.route`. Writes `Intent`: towards the next cell, jumping up steps and swimming."""

    def process(self, dt: float) -> None:
        for _, (mind, intent, position, body) in esper.get_components(Mind, Intent, Position, Body):
            if not mind.route:
                if not intent.attack and (body.submerged or not intent.idle):
                    intent.forward, intent.jump = 0, body.submerged > 0.5
                continue
            (x, y, z), feet = mind.route[-1], position.value
            east, south = x + 0.5 - feet.x, z + 0.5 - feet.z
            distance = hypot(east, south)
            mind.patience -= dt
            if distance < ARRIVED + max(body.width - 1, 0) / 2 and y - feet.y < 0.7:
                mind.route.pop()
                mind.patience = PATIENCE
            elif mind.patience <= 0:
                mind.route = []
            else:
                assign(intent, "yaw", degrees(atan2(east, -south)) % 360)
                assign(intent, "forward", mind.pace)
                hop = y - feet.y > body.step_height and distance < HOP_FROM
                assign(
                    intent, "jump", hop or body.submerged > 0.5 or (body.submerged > 0 and body.against_wall)
                )
