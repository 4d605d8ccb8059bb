"""What a projectile hits.

A fast arrow could pass right through a body between two ticks (tunnelling), so bodies are found by a
raycast along the whole of its last move. Blocks stop it as they stop any other body.
"""

import esper
from pyglm import glm

from components import Body, Health, ItemStack, Position, Projectile, ProjectileHit, Velocity
from systems.actions.health import damage, knock_back
from systems.actions.items import drop
from systems.core.system import System
from systems.shared.physics.raycast import entity_along, with_mount

KNOCKBACK_STRENGTH = 0.6
MIN_SPEED_IN_FLUID = 2.0
"""Blocks a second. A projectile that a fluid has slowed below this has stopped."""


class ProjectileSystem(System):
    """Deletes each `Projectile` at the first body or block that it hits.

    Reads the move that `CollisionSystem` has just made. Writes the victim's `Health` and `Velocity`. Emits
    `ProjectileHit`.
    """

    def process(self, dt: float) -> None:
        world = self.world
        projectiles = esper.get_components(Projectile, Position, Velocity, Body)
        for entity, (shot, position, velocity, body) in sorted(projectiles):
            flown = position.value - position.previous
            distance = glm.length(flown)
            shooter = None if shot.shooter is None else world.find(shot.shooter)
            victim = None
            if distance:
                direction = flown / distance
                ignored = with_mount(world, shooter)
                victim = entity_along(world.blocks, position.previous, direction, distance, ignored, [Health])
            hit_ceiling = flown.y > 0 and velocity.value.y == 0
            stopped_in_fluid = body.submerged and glm.length(velocity.value) < MIN_SPEED_IN_FLUID
            if victim is not None:
                if damage(world, victim, shot.damage, shooter, "shot"):
                    knock_back(victim, flown, KNOCKBACK_STRENGTH)
            elif body.on_ground or body.against_wall or hit_ceiling or stopped_in_fluid:
                missile = world.content.projectiles.get(shot.kind)
                if shot.recoverable and missile and missile.item:
                    drop(world, ItemStack(missile.item), position.previous, cause="shot")
            else:
                continue  # Still in flight.
            esper.delete_entity(entity)
            world.events.emit(ProjectileHit(glm.dvec3(position.value), shooter, victim))
            world.play("arrow_hit", position.value)
