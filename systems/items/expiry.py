"""Despawning: dropped items and the bodies of dead creatures are deleted after a time."""

import esper

from components import DroppedItem, Position
from components.checked import set_unchecked
from components.entities.creature import Remains
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System


@run_if(any_with(DroppedItem, Remains))
class ExpirySystem(System):
    """Counts down each `DroppedItem` and each dead creature's `Remains`, and deletes the entity at 0."""

    def process(self, dt: float) -> None:
        for entity, item in esper.get_component(DroppedItem):
            set_unchecked(item, "seconds_left", item.seconds_left - dt)
            if item.seconds_left <= 0:
                esper.delete_entity(entity)
        for entity, (remains, position) in esper.get_components(Remains, Position):
            remains.seconds_left -= dt
            if remains.seconds_left <= 0:
                esper.delete_entity(entity)
                self.world.show.puff(position.value)
