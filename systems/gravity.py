"""Things fall."""

import esper

from components import Body, Position, Velocity
from components.grid import column_at
from systems.core.locomotion import fall
from systems.core.system import System


class GravitySystem(System):
    """Reads `Body`. Writes `Velocity`, except for bodies that sleep or wait for their terrain to load."""

    def process(self, dt: float) -> None:
        loaded = self.world.blocks.chunks
        for _, (position, velocity, body) in esper.get_components(Position, Velocity, Body):
            if not body.asleep and column_at(position.value) in loaded:
                fall(velocity.value, body, self.world.rules, dt)
