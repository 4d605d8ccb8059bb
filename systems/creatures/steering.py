"""Path following: turning a creature's route into the `Intent` that walks it."""

from math import atan2, degrees, hypot

import esper

from components import Body, Intent, Mind, Position
from components.checked import set_unchecked
from components.entities.creature import WAYPOINT_TIMEOUT_SECONDS
from systems.core.system import System

ARRIVAL_RADIUS_BLOCKS = 0.4
"""How near the middle of a cell a creature must come to have reached it. A wide one may stop further off."""
MAX_ARRIVAL_RISE_BLOCKS = 0.7
"""A cell that is still this far above its feet has not been reached."""
JUMP_DISTANCE_BLOCKS = 1.3
"""How near a creature comes to a higher cell before it jumps."""
SWIM_UP_DEPTH = 0.5
"""With more than this share of its height in a fluid, a creature holds jump to stay afloat."""


class SteeringSystem(System):
    """Reads `Mind.route`, and drops each cell from it on arrival.

    Writes `Intent`: to walk towards the next cell, to jump up steps and to stay afloat.
    """

    def process(self, dt: float) -> None:
        for _, (mind, intent, position, body) in esper.get_components(Mind, Intent, Position, Body):
            if not mind.route:
                # Stand still, unless `HuntingSystem` has taken over the intent for an attack.
                if not intent.attack and (body.submerged or not intent.idle):
                    intent.forward = 0
                    intent.jump = body.submerged > SWIM_UP_DEPTH
                continue

            x, y, z = mind.route[-1]
            feet = position.value
            east = x + 0.5 - feet.x
            south = z + 0.5 - feet.z
            rise = y - feet.y
            distance = hypot(east, south)
            overhang = max(body.width - 1, 0) / 2
            mind.waypoint_seconds -= dt
            if distance < ARRIVAL_RADIUS_BLOCKS + overhang and rise < MAX_ARRIVAL_RISE_BLOCKS:
                mind.route.pop()
                mind.waypoint_seconds = WAYPOINT_TIMEOUT_SECONDS
            elif mind.waypoint_seconds <= 0:
                mind.route = []
            else:
                at_step = rise > body.step_height and distance < JUMP_DISTANCE_BLOCKS
                at_bank = body.submerged > 0 and body.against_wall
                set_unchecked(intent, "yaw", degrees(atan2(east, -south)) % 360)
                set_unchecked(intent, "forward", mind.pace)
                set_unchecked(intent, "jump", at_step or at_bank or body.submerged > SWIM_UP_DEPTH)
