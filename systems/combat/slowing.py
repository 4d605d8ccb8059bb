"""A body that has been slowed drips for a while, and then gets its speed back."""

import esper
from pyglm import glm

from components import Body, Dead, Position
from components.entities.creature import Slowed
from systems.actions.slowing import end_slowing
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System

DRIP_COLOR = "#8fd14a"


@run_if(any_with(Slowed))
class SlowingSystem(System):
    """Counts down each `Slowed`. Writes `Body.pace` when it ends."""

    def process(self, dt: float) -> None:
        for entity, (slowed, position, body) in esper.get_components(Slowed, Position, Body):
            slowed.seconds -= dt
            if slowed.seconds <= 0 or esper.has_component(entity, Dead):
                end_slowing(entity)
            else:
                waist = position.value + glm.dvec3(0, body.height / 2, 0)
                self.world.show.particles(waist, DRIP_COLOR, 4, 1.4, 0.6, size=0.07)
