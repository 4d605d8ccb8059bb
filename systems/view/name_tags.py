"""Other players' names, over their heads."""

import esper
from pyglm import glm

from components import Body, Camera, Player, Position
from systems.core.system import System

SIGHT, ABOVE = 64.0, 0.45


class NameTagSystem(System):
    """Reads each `Player` near a `Camera`, and shows their name unless they sneak."""

    def process(self, dt: float) -> None:
        for viewer, camera in esper.get_component(Camera) if self.world.rules.name_tags else ():
            for entity, (player, position, body) in esper.get_components(Player, Position, Body):
                at = position.between_ticks(self.world.clock.fraction) + glm.dvec3(0, body.height + ABOVE, 0)
                if entity != viewer and not body.sneaking and glm.distance(at, camera.eye) < SIGHT:
                    self.world.show.label(at, player.name, to=viewer)
