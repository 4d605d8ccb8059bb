"""Hunting and eating."""

from collections.abc import Sequence

from components import Hunger, Inventory
from components.players.boosts import Eaten
from components.voxels.grid import cell_at, middle_of
from game.agents.places import stroll
from game.agents.task import Task
from game.testing import Sandbox

HUNGRY_POINTS = 8
ANIMALS = 3
ANIMAL_BLOCKS = (5, 10)
"""The least and the greatest distance to each animal."""


class FindFood(Task):
    """Start hungry, with a sword and some animals nearby, and eat something. Having food is half of it."""

    seconds = 90.0
    holds = ("stone_sword", "#food")

    def set_up(self, box: Sandbox, players: Sequence[int]) -> None:
        (player,) = players
        box.give(player, "stone_sword")
        box.get(player, Hunger).points = HUNGRY_POINTS
        for _ in range(ANIMALS):
            walk = stroll(box.world, cell_at(box.position(player)), box.world.random.uniform(*ANIMAL_BLOCKS))
            box.spawn("snuffler", at=middle_of(walk[-1], 0))
        self.has_eaten = False

    def notice(self, box: Sandbox, event: object) -> None:
        if isinstance(event, Eaten):
            self.has_eaten = True

    def progress(self, box: Sandbox, player: int) -> float:
        food = box.world.content.named("#food")
        return 0.5 * any(stack.item in food for stack in filter(None, box.get(player, Inventory).slots))

    def is_solved(self, box: Sandbox, player: int) -> bool:
        return self.has_eaten
