"""The first task: walking to a place."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyglm import glm

from components.voxels.grid import cell_at, middle_of, moved
from game.agents.places import offset_space, offset_to, stroll
from game.agents.task import Task
from game.testing import Sandbox

GOAL_BLOCKS = (8, 14)
"""The least and the greatest distance to the goal."""
ARRIVAL_BLOCKS = 1.6
"""This is near enough from the cell beside the pillar, even if that is a step higher or lower."""


class ReachGoal(Task):
    """Walk to a red pillar. `goal` says where its foot is."""

    seconds = 20.0
    spaces: Mapping[str, Any] = {"goal": offset_space()}

    def set_up(self, box: Sandbox, players: Sequence[int]) -> None:
        start = box.position(players[0])
        foot = stroll(box.world, cell_at(start), box.world.random.uniform(*GOAL_BLOCKS))[-1]
        box.world.blocks.fill(foot, moved(foot, (0, 2, 0)), "red_concrete")
        self.goal = middle_of(foot, 0)
        self.first_distance = glm.distance(start, self.goal)

    def observe(self, box: Sandbox, player: int) -> dict[str, Any]:
        return {"goal": offset_to(box, player, self.goal)}

    def progress(self, box: Sandbox, player: int) -> float:
        return 1 - glm.distance(box.position(player), self.goal) / self.first_distance

    def is_solved(self, box: Sandbox, player: int) -> bool:
        return glm.distance(box.position(player), self.goal) < ARRIVAL_BLOCKS
