"""Taking health away."""

import esper

from components import Damaged, Health, Mode, Player
from systems.core.world import World


def damage(world: World, entity: int, points: float) -> None:
    """Hurt an entity that has `Health`. Creative players cannot be hurt."""
    health, player = esper.try_component(entity, Health), esper.try_component(entity, Player)
    if health is None or (player and player.mode is Mode.CREATIVE):
        return
    lost = min(points, health.points)
    if lost > 0:
        health.points -= lost
        world.events.emit(Damaged(entity, lost))
