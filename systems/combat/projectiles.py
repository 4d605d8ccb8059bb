"""What a projectile hits.

A fast arrow could pass right through a body between two ticks (tunnelling), so bodies are found by a
raycast along the whole of its last move. Blocks stop it as they stop any other body.
"""

import esper
from pyglm import glm

from components import Body, Health, ItemStack, Position, Projectile, ProjectileHit, Velocity
from components.content.enchantments import GLINT_COLOR
from components.entities.enchanted_shot import EnchantedShot
from components.rules import TICK
from systems.actions.health import damage, knock_back
from systems.actions.items import drop, give
from systems.actions.players import is_out_of_play
from systems.actions.shields import is_parrying, shield_towards
from systems.actions.slowing import slow
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System
from systems.shared.physics.raycast import entity_along, eye_of, with_mount

KNOCKBACK_STRENGTH = 0.6
PARRIED_SPEED = 36.0
"""Blocks a second."""
LOOK_BACK_BLOCKS = 8.0
MIN_SPEED_IN_FLUID = 2.0
"""Blocks a second. A projectile that a fluid has slowed below this has stopped."""


@run_if(any_with(Projectile))
class ProjectileSystem(System):
    """Deletes each `Projectile` at the first body or block that it hits, unless it pierces or is parried.

    Reads the move that `CollisionSystem` has just made. Writes the victim's `Health` and `Velocity`. Emits
    `ProjectileHit`.
    """

    def process(self, dt: float) -> None:
        world = self.world
        projectiles = esper.get_components(Projectile, Position, Velocity, Body)
        for entity, (shot, position, velocity, body) in sorted(projectiles):
            flown = position.value - position.previous
            shooter = None if shot.shooter is None else world.find(shot.shooter)
            magic = esper.try_component(entity, EnchantedShot) or EnchantedShot()
            victim = self._hit_bodies(shot, position, shooter, magic)
            if victim is not None and self._is_parried(victim, position):
                self._send_back(shot, position, velocity, body, victim, shooter)
                continue
            hit_ceiling = flown.y > 0 and velocity.value.y == 0
            stopped_in_fluid = body.submerged and glm.length(velocity.value) < MIN_SPEED_IN_FLUID
            if victim is None and not (
                body.on_ground or body.against_wall or hit_ceiling or stopped_in_fluid
            ):
                continue  # Still in flight.
            missile = world.content.projectiles.get(shot.kind)
            if shot.recoverable and missile and missile.item:
                if magic.returns and shooter is not None and not is_out_of_play(shooter):
                    self._give_back(missile.item, position, shooter)
                elif victim is None:
                    drop(world, ItemStack(missile.item), position.previous, cause="shot")
            esper.delete_entity(entity)
            self._announce_hit(position, shooter, victim)

    def _hit_bodies(
        self, shot: Projectile, position: Position, shooter: int | None, magic: EnchantedShot
    ) -> int | None:
        """Hurt the bodies along a shot's last move, and return the one that stopped it, if any did."""
        world = self.world
        flown = position.value - position.previous
        if not (distance := glm.length(flown)):
            return None
        while True:
            ignored = (*with_mount(world, shooter), *map(world.find, magic.pierced))
            victim = entity_along(
                world.blocks, position.previous, flown / distance, distance, ignored, [Health]
            )
            if victim is None:
                return None
            if not damage(world, victim, shot.damage, shooter, "shot", source=_came_from(position)):
                return victim
            knock_back(victim, flown, KNOCKBACK_STRENGTH)
            if missile := world.content.projectiles.get(shot.kind):
                slow(victim, missile.slows)
            if len(magic.pierced) >= magic.pierces:
                return victim
            magic.pierced.append(world.identify(victim))
            self._announce_hit(position, shooter, victim)

    def _is_parried(self, victim: int, position: Position) -> bool:
        world = self.world
        return is_parrying(world, victim) and shield_towards(world, victim, _came_from(position)) is not None

    def _send_back(
        self,
        shot: Projectile,
        position: Position,
        velocity: Velocity,
        body: Body,
        defender: int,
        shooter: int | None,
    ) -> None:
        """Make a shot the defender's own, and aim it at whoever shot it, allowing for its fall."""
        start = position.previous
        target = _came_from(position)
        if shooter is not None and esper.has_components(shooter, Position, Body):
            target = eye_of(shooter)
        seconds = max(glm.distance(start, target) / PARRIED_SPEED, TICK)
        lift = glm.dvec3(0, self.world.rules.gravity * body.weight * seconds / 2, 0)
        position.value = glm.dvec3(start)
        velocity.value = (target - start) / seconds + lift
        shot.shooter = self.world.identify(defender)

    def _give_back(self, item: str, position: Position, shooter: int) -> None:
        self.world.show.particles(position.value, GLINT_COLOR, 8, 1.0, 0.4, size=0.05, weight=0)
        self.world.play("pickup", eye_of(shooter))
        give(self.world, shooter, item)

    def _announce_hit(self, position: Position, shooter: int | None, victim: int | None) -> None:
        self.world.events.emit(ProjectileHit(glm.dvec3(position.value), shooter, victim))
        self.world.play("arrow_hit", position.value)


def _came_from(position: Position) -> glm.dvec3:
    """A point some way back along a shot's line of flight."""
    return position.previous - glm.normalize(position.value - position.previous) * LOOK_BACK_BLOCKS
