"""Other players' names, over their heads."""

import esper
from pyglm import glm

from components import Body, Camera, Player, Position
from systems.core.system import System

MAX_DISTANCE_BLOCKS = 64.0
ABOVE_HEAD_BLOCKS = 0.45


class NameTagSystem(System):
    """Reads each `Player` near a `Camera`, and shows their name unless they sneak."""

    def process(self, dt: float) -> None:
        if not self.world.rules.name_tags:
            return
        for viewer, camera in esper.get_component(Camera):
            for entity, (player, position, body) in esper.get_components(Player, Position, Body):
                feet = position.between_ticks(self.world.clock.fraction)
                at = feet + glm.dvec3(0, body.height + ABOVE_HEAD_BLOCKS, 0)
                if (
                    entity != viewer
                    and not body.sneaking
                    and glm.distance(at, camera.eye) < MAX_DISTANCE_BLOCKS
                ):
                    self.world.show.label(at, player.name, to=viewer)
