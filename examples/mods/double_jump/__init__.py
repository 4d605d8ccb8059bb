"""Press jump again in mid-air to jump once more. One system, and one component to remember with."""

from dataclasses import dataclass

import esper

from components import Body, Intent, Player, Velocity
from game import Mod
from systems import MovementSystem, System


@dataclass
class AirJump:
    ready: bool = False
    was_jumping: bool = False


class DoubleJump(System):
    def process(self, dt: float) -> None:
        for player, (_, intent, body, velocity) in esper.get_components(Player, Intent, Body, Velocity):
            if not esper.has_component(player, AirJump):
                esper.add_component(player, AirJump())
            state = esper.component_for_entity(player, AirJump)
            if body.on_ground:
                state.ready = True
            elif state.ready and intent.jump and not state.was_jumping:
                velocity.value.y, state.ready = 10, False
            state.was_jumping = intent.jump


def setup(mod: Mod) -> None:
    mod.add_system(DoubleJump, after=MovementSystem)
