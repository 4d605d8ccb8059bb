"""Path following: turning a creature's route into the `Intent` that walks, climbs, swims or flies it."""

from math import atan2, degrees, hypot

import esper
from pyglm import glm

from components import Body, Intent, Kind, Mind, Position, Velocity
from components.checked import set_unchecked
from components.entities.creature import WAYPOINT_TIMEOUT_SECONDS
from systems.core.system import System
from systems.shared.physics.locomotion import WADING_DEPTH
from systems.shared.physics.piloting import halt, head_for

ARRIVAL_RADIUS_BLOCKS = 0.4
"""How near the middle of a cell a creature must come to have reached it. A wide one may stop further off."""
MAX_ARRIVAL_RISE_BLOCKS = 0.7
"""A cell that is still this far above its feet has not been reached."""
JUMP_DISTANCE_BLOCKS = 1.3
"""How near a creature comes to a higher cell before it jumps."""
SWIM_UP_DEPTH = 0.5
"""With more than this share of its height in a fluid, a creature holds jump to stay afloat."""
PASSING_RADIUS_BLOCKS = 0.9
"""How near a swimmer or a flier comes to a cell before it turns to the next, which rounds off its corners."""
FLOPPING_PACE = 0.2
FLOPPING_TURN_DEGREES = 47


class SteeringSystem(System):
    """Reads `Mind.route`, and drops each cell from it on arrival.

    Writes `Intent`: to head for the next cell, to jump up steps and to stay afloat.
    """

    def process(self, dt: float) -> None:
        creatures = self.world.content.creatures
        for entity, (mind, intent, position, body) in esper.get_components(Mind, Intent, Position, Body):
            # This asks for `intent.idle`, without the cost of a call for each creature that stands still.
            if body.asleep and not (mind.route or intent.forward or intent.strafe or intent.jump):
                continue
            kind = esper.try_component(entity, Kind)
            species = creatures.get(kind.name) if kind else None
            if species and species.moves in ("swims", "flies"):
                if velocity := esper.try_component(entity, Velocity):
                    _swim_or_fly(mind, intent, position.value, velocity.value, body, species.speed, dt)
            elif mind.route:
                _walk(mind, intent, position.value, body, dt)
            # Stand still, unless `HuntingSystem` has taken over the intent for an attack.
            elif not intent.attack and (body.submerged or not intent.idle):
                intent.forward = 0
                intent.jump = body.submerged > SWIM_UP_DEPTH


def _walk(mind: Mind, intent: Intent, feet: glm.dvec3, body: Body, dt: float) -> None:
    """A climber needs nothing more, since pressing against a wall takes it up."""
    x, y, z = mind.route[-1]
    east = x + 0.5 - feet.x
    south = z + 0.5 - feet.z
    rise = y - feet.y
    distance = hypot(east, south)
    overhang = max(body.width - 1, 0) / 2
    # Climbing a tall wall is one step of the route, so it is given time for each block.
    mind.waypoint_seconds -= dt / 2 if body.clings and body.climbing else dt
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


def _swim_or_fly(
    mind: Mind, intent: Intent, feet: glm.dvec3, velocity: glm.dvec3, body: Body, speed: float, dt: float
) -> None:
    if not body.flying and body.submerged <= WADING_DEPTH:
        _flop(mind, intent, body)
        return
    mind.waypoint_seconds -= dt
    if mind.waypoint_seconds <= 0:
        mind.route = []
    # The body keeps to the middle of the cells that it fills, clear of floors and ceilings.
    origin = feet - glm.dvec3(0.5, -body.height % 1 / 2, 0.5)
    radius = ARRIVAL_RADIUS_BLOCKS if body.against_wall else PASSING_RADIUS_BLOCKS
    while mind.route and glm.distance(origin, glm.dvec3(mind.route[-1])) < radius:
        mind.route.pop()
        mind.waypoint_seconds = WAYPOINT_TIMEOUT_SECONDS
    if mind.route:
        head_for(glm.dvec3(mind.route[-1]) - origin, mind.pace, speed * mind.pace, intent, body, velocity)
    elif not (intent.attack or mind.lurking):
        halt(intent)
        # A flier that has fallen into water rises out of it.
        set_unchecked(intent, "jump", body.flying and body.submerged > 0)


def _flop(mind: Mind, intent: Intent, body: Body) -> None:
    """A swimmer out of water hops about, which may take it back in."""
    mind.route = []
    halt(intent)
    if body.on_ground:
        intent.yaw = (intent.yaw + FLOPPING_TURN_DEGREES) % 360
        intent.jump = True
    else:
        intent.forward = FLOPPING_PACE
