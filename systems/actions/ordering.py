"""An order for entities that does not depend on their esper ids."""

import esper

from components import Position


def position_key(entity: int) -> tuple[float, float, float, int]:
    """A sort key for entities: from the lowest up, then by x, by z and by age.

    Sort by this key before several entities draw from `world.random` on one tick. A query's order is that of
    age, which changes when a world is reloaded, so in that order one situation could play out differently.
    """
    position = esper.try_component(entity, Position) or Position()
    x, y, z = position.value
    return y, x, z, entity
