"""The loaded creatures that come and go by themselves."""

from typing import NamedTuple

import esper
from pyglm import glm

from components import Creature, Kind, Position
from components.content.creatures import Species
from systems.core.world import World


class Counted(NamedTuple):
    """A creature that counts against the caps on spawning."""

    entity: int
    species: Species
    at: glm.dvec3


def census(world: World) -> list[Counted]:
    """Every creature of a known species that is not persistent.

    They are oldest first, so that random draws do not depend on esper's order.
    """
    counted = []
    for entity, (creature, kind, position) in esper.get_components(Creature, Kind, Position):
        species = world.content.creatures.get(kind.name)
        if species and not (species.persistent or creature.persistent):
            counted.append(Counted(entity, species, position.value))
    return counted
