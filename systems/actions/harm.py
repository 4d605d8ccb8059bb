"""Taking health away."""

import esper

from components import Damaged, Damaging, Died, Health, Mode, Player, Position
from systems.core.world import World


def damage(world: World, entity: int, points: float, actor: int | None = None, cause: str = "") -> None:
    """Hurt an entity that has `Health`, unless a mod says no. Creative players cannot be hurt."""
    health, player = esper.try_component(entity, Health), esper.try_component(entity, Player)
    if health is None or health.points <= 0 or (player and player.mode is Mode.CREATIVE):
        return
    hook = Damaging(entity, points, actor=actor, cause=cause)
    if not world.allows(hook) or hook.points <= 0:
        return
    lost = min(hook.points, health.points)
    health.points -= lost
    world.events.emit(Damaged(entity, lost))
    if health.points <= 0:
        position = esper.try_component(entity, Position) or Position()
        world.events.emit(Died(entity, +position.value, actor, cause))
