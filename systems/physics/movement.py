"""From intent to velocity."""

import esper

from components import Body, Dead, Intent, Player, Velocity
from systems.core.system import System
from systems.shared.physics.locomotion import steer, switch_flight


class MovementSystem(System):
    """Reads `Intent`. Writes `Velocity`, and whether a `Body` sneaks, sprints or flies.

    The `Dead` lie still.
    """

    def process(self, dt: float) -> None:
        for _, (_, intent) in esper.get_components(Dead, Intent):
            intent.forward = intent.strafe = 0
            intent.jump = intent.attack = intent.use = False
        for _, (player, body, intent) in esper.get_components(Player, Body, Intent):
            switch_flight(player, body, intent, dt)
        for _, (velocity, body, intent) in esper.get_components(Velocity, Body, Intent):
            if body.asleep:
                if intent.idle:
                    continue
                body.asleep = False
            steer(velocity.value, body, intent, self.world.rules, dt)
