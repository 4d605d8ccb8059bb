"""From intent to velocity."""

import esper

from components import Body, Dead, Intent, Mode, Player, Velocity
from systems.core.locomotion import steer
from systems.core.system import System

DOUBLE_TAP = 0.35
"""Seconds."""


class MovementSystem(System):
    """Reads `Intent`. Writes `Velocity`, and whether a `Body` sneaks, sprints or flies.

    The `Dead` lie still.
    """

    def process(self, dt: float) -> None:
        for _, (_, intent) in esper.get_components(Dead, Intent):
            intent.forward = intent.strafe = 0
            intent.jump = intent.attack = intent.use = False
        for _, (player, body, intent) in esper.get_components(Player, Body, Intent):
            _switch_flight(player, body, intent, dt)
        for _, (velocity, body, intent) in esper.get_components(Velocity, Body, Intent):
            if body.asleep:
                if intent.idle:
                    continue
                body.asleep = False
            steer(velocity.value, body, intent, self.world.rules, dt)


def _switch_flight(player: Player, body: Body, intent: Intent, dt: float) -> None:
    """A creative player takes off or drops with a double tap of jump, and lands by sinking to the ground."""
    player.since_jump += dt
    if intent.jump and not player.jump_held:
        double_tap = player.since_jump < DOUBLE_TAP
        player.since_jump = DOUBLE_TAP if double_tap else 0.0
        if double_tap and player.mode is Mode.CREATIVE:
            body.flying = not body.flying
    player.jump_held = intent.jump
    if body.on_ground and not intent.jump:
        body.flying = False
