"""The sounds that bodies make by themselves: steps, splashes and calls."""

from functools import partial
from math import hypot, inf

import esper
from pyglm import glm

from components import Body, Health, Landed, Player, Position, Velocity
from components.voxels.grid import cell_at
from systems.actions.creatures import species_of
from systems.core.system import System

EARSHOT = 20.0
STRIDE, STROKE = 2.2, 2.6
"""Blocks."""
SPLASH_SPEED = 2.5
CALL_SECONDS = 14.0
"""Between one creature's calls, on average."""


class FootstepSystem(System):
    """Reads the living bodies near a player, and `Landed`. Emits `Sound`."""

    def __init__(self) -> None:
        self.landings = self.world.events.reader(Landed)
        self.walked: dict[int, tuple[float, float]] = {}
        """For each body: the distance since its last step, and how fast it was falling through the air."""

    def process(self, dt: float) -> None:
        world, landed = self.world, {event.entity for event in self.landings}
        ears = {entity: position.value for entity, (_, position) in esper.get_components(Player, Position)}
        before, self.walked = self.walked, {}
        for entity, (_, position, velocity, body) in esper.get_components(Health, Position, Velocity, Body):
            at, is_player, calling = position.value, entity in ears, world.random.random() < dt / CALL_SECONDS
            if body.asleep and not calling and entity not in landed:
                continue
            if not is_player and min(map(partial(glm.distance, at), ears.values()), default=inf) >= EARSHOT:
                continue
            distance, falling = before.get(entity, (0.0, 0.0))
            speed = velocity.value
            distance += hypot(speed.x, speed.z, speed.y if body.climbing else 0) * dt
            volume = 1.0 if is_player else 0.5
            if body.submerged and falling > SPLASH_SPEED:
                world.play("splash", at, volume)
                world.show.particles(
                    at + glm.dvec3(0, body.submerged * body.height, 0), "#cfe6ff", 18, 2.5, 0.5, size=0.07
                )
            elif body.submerged and distance > STROKE:
                distance = 0.0
                world.play("swim", at, volume)
            elif entity in landed or (distance > STRIDE and (body.on_ground or body.climbing)):
                distance = 0.0
                ground = world.blocks.at(*cell_at(at - glm.dvec3(0, 0 if body.climbing else 0.05, 0)))
                if ground and ground.outline and not body.sneaking:
                    world.play(f"step_{ground.definition.material}", at, volume)
            self.walked[entity] = distance, 0.0 if body.submerged else -speed.y
            if calling and (species := species_of(world, entity)) and "call" in species.sounds:
                world.play(species.sounds["call"], at)
