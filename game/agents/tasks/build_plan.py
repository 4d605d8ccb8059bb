"""Building a shape that is different in each episode."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from components.chunk import AIR
from components.voxels.grid import Cell, cell_at, middle_of, moved
from game.agents.places import offset_space, offset_to
from game.agents.task import Task
from game.testing import Sandbox

PLOT_SIDE = 3
PLAN_HEIGHT = 2
STACKS = 4
"""How many cells of the plot are built on."""
YARD_REACH_BLOCKS = 4
"""The ground is levelled this far round the middle of the plot."""
HEADROOM_BLOCKS = 5
MATERIAL = "oak_planks"


class BuildPlan(Task):
    """Stack planks on a white plot of 3 x 3, exactly as `plan` shows. `goal` says where its middle is.

    `plan` has the height of each stack, indexed [z, x], so north is at the top. Each block in the right place
    earns a share, and each other block on the plot costs as much.
    """

    seconds = 120.0
    holds = (MATERIAL,)
    spaces: Mapping[str, Any] = {
        "plan": Box(0, PLAN_HEIGHT, (PLOT_SIDE, PLOT_SIDE), np.uint8),
        "goal": offset_space(),
    }

    def set_up(self, box: Sandbox, players: Sequence[int]) -> None:
        (player,) = players
        blocks, random = box.world.blocks, box.world.random
        self.middle = moved(cell_at(box.position(player)), (0, 0, -3))

        def fill(reach: int, lowest: int, highest: int, block: str) -> None:
            blocks.fill(
                moved(self.middle, (-reach, lowest, -reach)),
                moved(self.middle, (reach, highest, reach)),
                block,
            )

        fill(YARD_REACH_BLOCKS, 0, HEADROOM_BLOCKS, "air")
        fill(YARD_REACH_BLOCKS, -1, -1, "stone_bricks")
        fill(PLOT_SIDE // 2, -1, -1, "white_concrete")
        self.plan = np.zeros((PLOT_SIDE, PLOT_SIDE), np.uint8)
        for place in random.sample(range(self.plan.size), STACKS):
            self.plan.flat[place] = random.randint(1, PLAN_HEIGHT)
        self.wanted: dict[Cell, bool] = {
            moved(self.middle, (x - 1, y, z - 1)): bool(y < self.plan[z, x])
            for y, z, x in product(range(PLAN_HEIGHT + 1), range(PLOT_SIDE), range(PLOT_SIDE))
        }
        """For each cell over the plot, lowest first, whether it is to have a block."""
        box.give(player, MATERIAL, 2 * STACKS * PLAN_HEIGHT)

    def observe(self, box: Sandbox, player: int) -> dict[str, Any]:
        return {"plan": self.plan.copy(), "goal": offset_to(box, player, middle_of(self.middle, 0))}

    def progress(self, box: Sandbox, player: int) -> float:
        score = 0
        for cell, is_wanted in self.wanted.items():
            block = box.world.blocks.at(*cell)
            if block and block.id != AIR:
                score += 1 if is_wanted and block.name == MATERIAL else -1
        return score / sum(self.wanted.values())

    def is_solved(self, box: Sandbox, player: int) -> bool:
        return self.progress(box, player) == 1
