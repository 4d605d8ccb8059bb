"""Taking health away, and throwing bodies about."""

import esper
from pyglm import glm

from components import Body, Damaged, Damaging, Died, Equipment, Health, Player, Position, Velocity
from components.players.player import Away
from components.voxels.grid import Point
from systems.actions.items import wear
from systems.actions.players import is_creative
from systems.core.world import World

ARMOR_HELPS = ("struck", "shot", "exploded", "touched")
STOPPED_BY_A_POINT, MAX_ARMOR = 0.04, 20
KNOCK_SPEED, KNOCK_LIFT = 6.5, 5.5


def damage(world: World, entity: int, points: float, actor: int | None = None, cause: str = "") -> bool:
    """Hurt an entity that has `Health`, unless a mod says no. Creative players cannot be hurt."""
    health = esper.try_component(entity, Health)
    if health is None or health.points <= 0 or is_creative(entity) or esper.has_component(entity, Away):
        return False
    rival = None if actor is None or actor == entity else esper.try_component(actor, Player)
    if rival and esper.has_component(entity, Player) and not world.rules.fights:
        return False
    hook = Damaging(entity, points, actor=actor, cause=cause)
    if not world.allows(hook) or hook.points <= 0:
        return False
    points = hook.points
    if cause in ARMOR_HELPS and (equipment := esper.try_component(entity, Equipment)):
        points *= 1 - STOPPED_BY_A_POINT * armor_points(world, equipment)
        for slot in range(len(equipment.worn.slots)):
            wear(world, entity, slot, max(int(hook.points / 4), 1), equipment.worn)
    lost = min(points, health.points)
    health.points -= lost
    world.events.emit(Damaged(entity, lost, actor, cause))
    if health.points <= 0:
        position = esper.try_component(entity, Position) or Position()
        world.events.emit(Died(entity, +position.value, actor, cause))
    return True


def armor_points(world: World, equipment: Equipment) -> float:
    pieces = (world.content.item_fields(stack.item) for stack in equipment.worn.slots if stack)
    return min(sum(piece.armor for piece in pieces), MAX_ARMOR)


def knock_back(entity: int, direction: Point, strength: float = 1.0) -> None:
    """Throw a body up and away, the level way that `direction` points."""
    velocity, body = esper.try_component(entity, Velocity), esper.try_component(entity, Body)
    if velocity and body:
        away = glm.dvec3(direction[0], 0, direction[2])
        push = away * (KNOCK_SPEED * strength / (glm.length(away) or 1))
        lift = KNOCK_LIFT if body.on_ground else velocity.value.y
        velocity.value = glm.dvec3(velocity.value.x / 2 + push.x, lift, velocity.value.z / 2 + push.z)
        body.on_ground = False
