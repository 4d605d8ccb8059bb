"""A mount runs and jumps better under a rider. `ReinsSystem` and `RidingSystem` do the riding itself."""

import esper

from components import Body
from components.entities.kept import Kept
from systems.actions.animals import is_saddled, kept_animals, postpone_stroll, ridden_mounts, set_gait
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System


@run_if(any_with(Kept))
class MountSystem(System):
    """Reads `Riding`. Writes the `Body` and `Mind` of a mount.

    With no rider it has its own gait, so it cannot jump out of a pen. Saddled, it waits where it is left.
    """

    def process(self, dt: float) -> None:
        if not esper.get_component(Kept):
            return
        ridden = ridden_mounts(self.world)
        for entity, _, species, keeping, _ in kept_animals(self.world):
            if not keeping.mount:
                continue
            body = esper.component_for_entity(entity, Body)
            set_gait(body, species, keeping.mount if entity in ridden else None)
            if is_saddled(entity):
                postpone_stroll(entity)
