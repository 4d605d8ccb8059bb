"""Hunger: effort makes a player hungry. A nearly full hunger bar heals, and an empty one does damage.

Effort adds up as `exhaustion`. Each time that reaches a threshold, it costs one point of `saturation`, a
hidden reserve from recent meals, or one point of the hunger bar once the reserve is gone.
"""

from math import hypot

import esper

from components import BlockBroken, Body, Difficulty, Health, Hunger, Position
from components.checked import set_unchecked
from components.players.survival import FULL_BAR_POINTS
from systems.actions.health import damage
from systems.actions.players import is_creative
from systems.core.system import System
from systems.shared.difficulty import challenge

EXHAUSTION_PER_BLOCK_SPRINTED = 0.1
EXHAUSTION_PER_JUMP = 0.05
EXHAUSTION_PER_BLOCK_DUG = 0.005
EXHAUSTION_PER_POINT_HEALED = 6.0
EXHAUSTION_PER_HUNGER_POINT = 4.0
MIN_POINTS_TO_HEAL = 18
WINDED_AT_POINTS = 6
"""A player with this many hunger points or fewer cannot sprint."""
HEALTH_INTERVAL_SECONDS = 4.0
"""The time for each point of healing or starving."""


class HungerSystem(System):
    """Reads `Body`, `Position` and `BlockBroken`. Writes `Hunger`, `Health` and `Body.winded`."""

    def __init__(self) -> None:
        self.broken = self.world.events.reader(BlockBroken)
        self.leaping: set[int] = set()
        """The players who were in a jump on the last tick, so that each jump is counted once."""

    def process(self, dt: float) -> None:
        diggers = [event.actor for event in self.broken if event.cause == "dug"] if self.broken.queue else []
        was_leaping, self.leaping = self.leaping, set()
        for player, (hunger, health, body, position) in esper.get_components(Hunger, Health, Body, Position):
            if health.points <= 0:
                continue
            if is_creative(player):
                if hunger.points != FULL_BAR_POINTS or body.winded:
                    hunger.points = FULL_BAR_POINTS
                    body.winded = False
                continue
            effort = EXHAUSTION_PER_BLOCK_DUG * diggers.count(player) if diggers else 0.0
            if body.sprinting:
                moved = position.value - position.previous
                effort += EXHAUSTION_PER_BLOCK_SPRINTED * hypot(moved.x, moved.z)
            if body.leaping:
                self.leaping.add(player)
                if player not in was_leaping:
                    effort += EXHAUSTION_PER_JUMP
            if effort:
                hunger.exhaustion += effort
            if self.world.rules.difficulty is Difficulty.PEACEFUL:
                hunger.points = FULL_BAR_POINTS
                hunger.exhaustion = 0
            while hunger.exhaustion >= EXHAUSTION_PER_HUNGER_POINT:
                hunger.exhaustion -= EXHAUSTION_PER_HUNGER_POINT
                if hunger.saturation > 0:
                    hunger.saturation = max(hunger.saturation - 1, 0)
                else:
                    hunger.points = max(hunger.points - 1, 0)
            if body.winded != (hunger.points <= WINDED_AT_POINTS):
                set_unchecked(body, "winded", not body.winded)
            if health.points < health.maximum or hunger.points <= 0 or hunger.timer:
                self._heal_or_starve(player, hunger, health, dt)

    def _heal_or_starve(self, player: int, hunger: Hunger, health: Health, dt: float) -> None:
        healing = hunger.points >= MIN_POINTS_TO_HEAL and health.points < health.maximum
        starving = hunger.points <= 0 and health.points > challenge(self.world.rules).starves_to
        set_unchecked(hunger, "timer", hunger.timer + dt if healing or starving else 0.0)
        if hunger.timer < HEALTH_INTERVAL_SECONDS - dt / 2:
            return
        hunger.timer = 0
        if healing:
            health.points = min(health.points + 1, health.maximum)
            hunger.exhaustion += EXHAUSTION_PER_POINT_HEALED
        else:
            damage(self.world, player, 1, cause="starved")
