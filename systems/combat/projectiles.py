"""What an arrow hits."""

import esper
from pyglm import glm

from components import Body, Health, ItemStack, Position, Projectile, ProjectileHit, Velocity
from systems.actions.health import damage, knock_back
from systems.actions.items import drop
from systems.core.system import System
from systems.shared.physics.raycast import entity_along, with_mount

KNOCK = 0.6
SPENT = 2.0
"""Blocks a second. Water has stopped one that is slower than this."""


class ProjectileSystem(System):
    """Reads where `CollisionSystem` has moved each `Projectile`. Ends it at the first body or block."""

    def process(self, dt: float) -> None:
        world = self.world
        for entity, (shot, position, velocity, body) in sorted(
            esper.get_components(Projectile, Position, Velocity, Body)
        ):
            flown = position.value - position.previous
            distance, shooter = glm.length(flown), None if shot.shooter is None else world.find(shot.shooter)
            ignored = with_mount(world, shooter)
            victim = (
                entity_along(world.blocks, position.previous, flown / distance, distance, ignored, [Health])
                if distance
                else None
            )
            under_a_ceiling = not velocity.value.y and flown.y > 0
            spent = body.submerged and glm.length(velocity.value) < SPENT
            if victim is not None:
                if damage(world, victim, shot.damage, shooter, "shot"):
                    knock_back(victim, flown, KNOCK)
            elif body.on_ground or body.against_wall or under_a_ceiling or spent:
                missile = world.content.projectiles.get(shot.kind)
                if shot.recoverable and missile and missile.item:
                    drop(world, ItemStack(missile.item), position.previous, cause="shot")
            else:
                continue
            esper.delete_entity(entity)
            world.events.emit(ProjectileHit(+position.value, shooter, victim))
            world.play("arrow_hit", position.value)
