"""Flowing fluids carry bodies along."""

from systems.core.queries import awake_bodies
from systems.core.system import System
from systems.shared.physics.movement_steps import MOVEMENT_STEPS


class CurrentSystem(System):
    """Reads `Body` and the fluid at its feet. Writes `Velocity`, towards where the fluid is shallower."""

    def process(self, dt: float) -> None:
        world = self.world
        for step in MOVEMENT_STEPS.current:
            for _, (position, velocity, body) in awake_bodies():
                if body.submerged and not body.paused:
                    step(position.value, velocity.value, body, world, dt)
