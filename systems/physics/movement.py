"""Turning what a body wants to do, its `Intent`, into velocity."""

import esper

from components import Body, Dead, Intent, Player, Velocity
from systems.core.system import System
from systems.shared.physics.movement_steps import MOVEMENT_STEPS


class MovementSystem(System):
    """Reads `Intent`. Writes `Velocity`, and whether a `Body` sneaks, sprints or flies.

    It clears the `Intent` of anything `Dead`, and wakes a sleeping body that wants to move.
    """

    def process(self, dt: float) -> None:
        for _, (_, intent) in esper.get_components(Dead, Intent):
            intent.forward = intent.strafe = 0
            intent.jump = intent.attack = intent.use = False

        for _, (player, body, intent) in esper.get_components(Player, Body, Intent):
            if not body.paused:
                for player_step in MOVEMENT_STEPS.player:
                    player_step(player, body, intent, dt)

        rules = self.world.rules
        for intent_step in MOVEMENT_STEPS.intent:
            for _, (velocity, body, intent) in esper.get_components(Velocity, Body, Intent):
                if body.asleep:
                    # This is `intent.idle`, without the cost of a call for each creature that stands still.
                    is_idle = not (intent.forward or intent.strafe or intent.jump)
                    sinks = intent.sneak and not body.on_ground
                    if (is_idle and not sinks) or body.paused:
                        continue
                    body.asleep = False
                if not body.paused:
                    intent_step(velocity.value, body, intent, rules, dt)
