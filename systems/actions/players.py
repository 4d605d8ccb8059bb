"""What a player is made of."""

import esper
from pyglm import glm

from components import Body, Hand, Health, Intent, Inventory, Mode, Player, Position, Velocity, Viewer
from systems.core.world import Point


def add_player(at: Point, mode: Mode, view_distance: int) -> int:
    """Create a player with empty pockets."""
    return esper.create_entity(
        Player(mode), Position(glm.dvec3(*at)), Velocity(), Body(), Intent(), Hand(), Inventory(), Health(),
        Viewer(view_distance),
    )


def teleport(entity: int, to: Point) -> None:
    """Put a body somewhere, at rest, without its being drawn on the way."""
    position = esper.component_for_entity(entity, Position)
    position.value, position.previous = glm.dvec3(*to), glm.dvec3(*to)
    esper.component_for_entity(entity, Velocity).value = glm.dvec3()
    esper.component_for_entity(entity, Body).asleep = False
