"""An order for entities that does not depend on their esper ids."""

import esper

from components import Position


def position_key(entity: int) -> tuple[float, float, float]:
    """A sort key for entities: from the lowest up, then by x and by z.

    Sort by this key before several entities draw from `world.random` on one tick. esper's own order follows
    entity ids, which change when a world is reloaded or a mod creates an unrelated entity, so in that order
    the same situation could play out differently.
    """
    position = esper.try_component(entity, Position) or Position()
    x, y, z = position.value
    return y, x, z
