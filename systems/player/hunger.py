"""Effort makes a player hungry. A full stomach heals, and an empty one hurts."""

from collections import Counter
from math import hypot

import esper

from components import BlockBroken, Body, Difficulty, Health, Hunger, Position
from components.checked import assign
from components.players.survival import FULL
from systems.actions.health import damage
from systems.actions.players import is_creative
from systems.core.system import System

# Exhaustion: for each block sprinted, each jump, each block dug, and each point healed.
SPRINTING, JUMPING, DIGGING, HEALING = 0.1, 0.05, 0.005, 6.0
EXHAUSTION_FOR_A_POINT = 4.0
HEALS_FROM, WINDED_AT = 18, 6
PERIOD = 4.0
"""Seconds for each point of healing or starving."""


class HungerSystem(System):
    """Reads `Body`, `Position` and `BlockBroken`. Writes `Hunger`, `Health` and `Body.winded`."""

    def __init__(self) -> None:
        self.broken = self.world.events.reader(BlockBroken)
        self.leaping: set[int] = set()

    def process(self, dt: float) -> None:
        dug = Counter(event.actor for event in self.broken if event.cause == "dug")
        before, self.leaping = self.leaping, set()
        for player, (hunger, health, body, position) in esper.get_components(Hunger, Health, Body, Position):
            if health.points <= 0:
                continue
            if is_creative(player):
                if hunger.points != FULL or body.winded:
                    hunger.points, body.winded = FULL, False
                continue
            if body.leaping:
                self.leaping.add(player)
            moved = position.value - position.previous
            effort = SPRINTING * hypot(moved.x, moved.z) * body.sprinting + DIGGING * dug[player]
            if effort := effort + JUMPING * (body.leaping and player not in before):
                hunger.exhaustion += effort
            if self.world.rules.difficulty is Difficulty.PEACEFUL:
                hunger.points, hunger.exhaustion = FULL, 0
            while hunger.exhaustion >= EXHAUSTION_FOR_A_POINT:
                hunger.exhaustion -= EXHAUSTION_FOR_A_POINT
                if hunger.saturation > 0:
                    hunger.saturation = max(hunger.saturation - 1, 0)
                else:
                    hunger.points = max(hunger.points - 1, 0)
            assign(body, "winded", hunger.points <= WINDED_AT)
            self._heal_or_starve(player, hunger, health, dt)

    def _heal_or_starve(self, player: int, hunger: Hunger, health: Health, dt: float) -> None:
        healing = hunger.points >= HEALS_FROM and health.points < health.maximum
        assign(hunger, "timer", hunger.timer + dt if healing or hunger.points <= 0 else 0.0)
        if hunger.timer < PERIOD - dt / 2:
            return
        hunger.timer = 0
        if healing:
            health.points = min(health.points + 1, health.maximum)
            hunger.exhaustion += HEALING
        else:
            damage(self.world, player, 1, cause="starved")
