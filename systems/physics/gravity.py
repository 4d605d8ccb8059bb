"""Things fall."""

from components.voxels.grid import column_at
from systems.core.queries import awake_bodies
from systems.core.system import System
from systems.shared.physics.locomotion import fall


class GravitySystem(System):
    """Reads `Body`. Writes `Velocity`, except for bodies that sleep or wait for their terrain to load."""

    def process(self, dt: float) -> None:
        loaded = self.world.blocks.chunks
        for _, (position, velocity, body) in awake_bodies():
            if not body.asleep and (body.on_ground or column_at(position.value) in loaded):
                fall(velocity.value, body, self.world.rules, dt)
