"""Damage, armour and knockback."""

import esper
from pyglm import glm

from components import Body, Damaged, Damaging, Died, Equipment, Health, Player, Position, Velocity
from components.ecs import in_own_world
from components.players.player import Away
from components.voxels.grid import Point
from systems.actions.items import wear
from systems.actions.players import is_creative
from systems.core.world import World

CAUSES_REDUCED_BY_ARMOR = ("struck", "shot", "exploded", "touched")
REDUCTION_PER_ARMOR_POINT = 0.04
MAX_ARMOR_POINTS = 20
DAMAGE_PER_ARMOR_WEAR = 4
"""Each piece of armour loses one use for this many points of damage, and at least one for each hit."""
KNOCKBACK_SPEED = 6.5
KNOCKBACK_UP_SPEED = 5.5
"""Both in blocks a second."""


@in_own_world
def damage(world: World, entity: int, points: float, actor: int | None = None, cause: str = "") -> bool:
    """Take points from an entity's `Health`, less what armour stops, and return whether it was hurt.

    Creative and absent players cannot be hurt, players hurt each other only under `rules.fights`, and a
    mod can cancel the `Damaging` hook. Emits `Damaged`, and `Died` if no health is left.
    """
    health = esper.try_component(entity, Health)
    if health is None or health.points <= 0 or is_creative(entity) or esper.has_component(entity, Away):
        return False
    attacking_player = None if actor is None or actor == entity else esper.try_component(actor, Player)
    if attacking_player and esper.has_component(entity, Player) and not world.rules.fights:
        return False
    hook = Damaging(entity, points, actor=actor, cause=cause)
    if not world.allows(hook) or hook.points <= 0:
        return False
    points = hook.points
    if cause in CAUSES_REDUCED_BY_ARMOR and (equipment := esper.try_component(entity, Equipment)):
        points *= 1 - REDUCTION_PER_ARMOR_POINT * armor_points(world, equipment)
        for slot in range(len(equipment.worn.slots)):
            wear(world, entity, slot, max(int(hook.points / DAMAGE_PER_ARMOR_WEAR), 1), equipment.worn)
    lost = min(points, health.points)
    health.points -= lost
    world.events.emit(Damaged(entity, lost, actor, cause))
    if health.points <= 0:
        position = esper.try_component(entity, Position) or Position()
        world.events.emit(Died(entity, glm.dvec3(position.value), actor, cause))
    return True


def armor_points(world: World, equipment: Equipment) -> float:
    """The total `armor` of the pieces that are worn, up to `MAX_ARMOR_POINTS`."""
    pieces = (world.content.item_definition(stack.item) for stack in equipment.worn.slots if stack)
    return min(sum(piece.armor for piece in pieces), MAX_ARMOR_POINTS)


def knock_back(entity: int, direction: Point, strength: float = 1.0) -> None:
    """Push a body along the horizontal part of `direction`, and upwards if it is on the ground."""
    velocity = esper.try_component(entity, Velocity)
    body = esper.try_component(entity, Body)
    if velocity and body:
        away = glm.dvec3(direction[0], 0, direction[2])
        push = away * (KNOCKBACK_SPEED * strength / (glm.length(away) or 1))
        lift = KNOCKBACK_UP_SPEED if body.on_ground else velocity.value.y
        velocity.value = glm.dvec3(velocity.value.x / 2 + push.x, lift, velocity.value.z / 2 + push.z)
        body.on_ground = False
