"""The sounds that bodies make by themselves: steps, splashes and calls."""

from functools import partial
from math import hypot, inf

import esper
from pyglm import glm

from components import Body, Health, Landed, Player, Position, Velocity
from components.voxels.grid import cell_at
from systems.actions.creatures import species_of
from systems.core.system import System

EARSHOT_BLOCKS = 20.0
"""A creature further than this from every player is silent."""
STRIDE_BLOCKS = 2.2
SWIM_STROKE_BLOCKS = 2.6
MIN_SPLASH_SPEED = 2.5
"""Blocks a second, downwards."""
CALL_INTERVAL_SECONDS = 14.0
"""The average time between one creature's calls."""


class FootstepSystem(System):
    """Reads the living bodies near a player, and `Landed`. Emits `Sound`."""

    def __init__(self) -> None:
        self.landings = self.world.events.reader(Landed)
        self.motion: dict[int, tuple[float, float]] = {}
        """For each body: the distance since its last step, and how fast it was falling through the air."""

    def process(self, dt: float) -> None:
        world = self.world
        landed = {event.entity for event in self.landings} if self.landings.queue else ()
        player_positions = {
            entity: position.value for entity, (_, position) in esper.get_components(Player, Position)
        }
        last_motion = self.motion
        self.motion = {}
        if not player_positions:
            return  # There is nobody to hear.
        random, call_chance = world.random.random, dt / CALL_INTERVAL_SECONDS
        for entity, (_, position, velocity, body) in esper.get_components(Health, Position, Velocity, Body):
            calling = random() < call_chance
            if body.asleep and not calling and entity not in landed:
                continue
            at = position.value
            is_player = entity in player_positions
            if not is_player:
                nearest_player = min(map(partial(glm.distance, at), player_positions.values()), default=inf)
                if nearest_player >= EARSHOT_BLOCKS:
                    continue
            distance, fall_speed = last_motion.get(entity, (0.0, 0.0))
            speed = velocity.value
            distance += hypot(speed.x, speed.z, speed.y if body.climbing else 0) * dt
            volume = 1.0 if is_player else 0.5
            if body.submerged and fall_speed > MIN_SPLASH_SPEED:
                world.play("splash", at, volume)
                world.show.particles(
                    at + glm.dvec3(0, body.submerged * body.height, 0), "#cfe6ff", 18, 2.5, 0.5, size=0.07
                )
            elif body.submerged and distance > SWIM_STROKE_BLOCKS:
                distance = 0.0
                world.play("swim", at, volume)
            elif entity in landed or (distance > STRIDE_BLOCKS and (body.on_ground or body.climbing)):
                distance = 0.0
                # The sound is that of the ladder being climbed, or of the block just under the feet.
                below = 0 if body.climbing else 0.05
                ground = world.blocks.at(*cell_at(at - glm.dvec3(0, below, 0)))
                if ground and ground.outline and not body.sneaking:
                    world.play(f"step_{ground.definition.material}", at, volume)
            fall_speed = 0.0 if body.submerged else -speed.y
            self.motion[entity] = (distance, fall_speed)
            if (
                calling
                and not body.sneaking
                and (species := species_of(world, entity))
                and "call" in species.sounds
            ):
                world.play(species.sounds["call"], at)
