"""Holding use on food eats it."""

import esper
from pyglm import glm

from components import Hand, Health, Hunger, Intent, ItemUsed
from components.players.survival import FULL
from systems.actions.items import use_up
from systems.core.system import System
from systems.shared.physics.raycast import eye_of

MEAL, BITE = 1.6, 0.27
"""Seconds."""


class EatingSystem(System):
    """Reads `Hand.engaged`. Writes `Hunger`, `Health` and `Inventory`."""

    def __init__(self) -> None:
        self.uses = self.world.events.reader(ItemUsed, item="#food")
        """Listening is what makes a press on food engage the hand."""

    def process(self, dt: float) -> None:
        world = self.world
        self.uses.any()
        for player, (hunger, hand, intent, health) in esper.get_components(Hunger, Hand, Intent, Health):
            if not hand.engaged or (item := world.content.item_fields(hand.engaged)).food is None:
                continue
            mouth = eye_of(player) + intent.looking * 0.5 - glm.dvec3(0, 0.3, 0)
            if hunger.points >= FULL and not item.heals:
                hand.engaged = None
                world.say("You are not hungry.", player)
            elif hand.engaged_for >= MEAL - dt / 2:
                hunger.points = min(hunger.points + item.food[0], FULL)
                hunger.saturation = min(hunger.saturation + item.food[1], hunger.points)
                health.points = min(health.points + item.heals, health.maximum)
                hand.engaged_for = 0.0
                use_up(world, player, intent.slot)
                world.play("gulp", mouth)
            elif hand.engaged_for // BITE != (hand.engaged_for + dt) // BITE:
                world.play("eat", mouth)
                world.show.particles(mouth, count=4, speed=0.8, seconds=0.5, size=0.035, like=hand.engaged)
