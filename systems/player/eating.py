"""Eating: a player who holds the use button with food in either hand eats it."""

import esper
from pyglm import glm

from components import Body, Hand, Health, Hunger, Intent, ItemUsed, Phrase
from components.players.boosts import Eaten
from components.players.survival import FULL_BAR_POINTS
from systems.actions.items import hand_with, use_up
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.physics.raycast import eye_of

MEAL_SECONDS = 1.6
"""How long use must be held to eat one item."""
BITE_SECONDS = 0.27
"""The time between chewing sounds."""


def _is_any_hand_engaged(system: System) -> bool:
    for _, (_, hand) in esper.get_components(Hunger, Hand):  # noqa: SIM110
        if hand.engaged:
            return True
    return False


@run_if(has_events, _is_any_hand_engaged)
class EatingSystem(System):
    """Reads `Hand.engaged`. Writes `Hunger`, `Health` and `Inventory`. Emits `Eaten`."""

    def __init__(self) -> None:
        self.uses = self.world.events.reader(ItemUsed, item="#food")
        """The events themselves are not needed, but `InteractionSystem` sets `Hand.engaged` only for the
        items that have a listener."""

    def process(self, dt: float) -> None:
        world = self.world
        self.uses.any()  # Empties the queue.
        for player, (hunger, hand, intent, health) in esper.get_components(Hunger, Hand, Intent, Health):
            if not hand.engaged or (item := world.content.item_definition(hand.engaged)).food is None:
                continue
            if (body := esper.try_component(player, Body)) and body.paused:
                continue
            mouth = eye_of(player) + intent.looking * 0.5 - glm.dvec3(0, 0.3, 0)
            if hunger.points >= FULL_BAR_POINTS and not (item.heals or item.boost):
                hand.engaged = None
                world.say(Phrase("You are not hungry."), player)
            elif hand.engaged_for >= MEAL_SECONDS - dt / 2:
                points, saturation = item.food
                hunger.points = min(hunger.points + points, FULL_BAR_POINTS)
                hunger.saturation = min(hunger.saturation + saturation, hunger.points)
                health.points = min(health.points + item.heals, health.maximum)
                world.events.emit(Eaten(player, hand.engaged))
                hand.engaged_for = 0.0
                inventory, slot = hand_with(player, hand.engaged)
                use_up(world, player, slot, inventory=inventory)
                world.play("gulp", mouth)
            elif hand.engaged_for // BITE_SECONDS != (hand.engaged_for + dt) // BITE_SECONDS:
                # This tick crosses a multiple of the time between bites.
                world.play("eat", mouth)
                world.show.particles(mouth, count=4, speed=0.8, seconds=0.5, size=0.035, like=hand.engaged)
