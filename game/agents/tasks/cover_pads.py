"""A task that no agent can solve alone."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any

import numpy as np
from pyglm import glm

from components.voxels.grid import cell_at, middle_of, moved
from game.agents.places import offset_space, offset_to, stroll
from game.agents.task import Task
from game.testing import Sandbox

AGENTS = 2
PAD_BLOCKS = (7, 12)
"""The least and the greatest distance from the first agent to each pad."""
CANDIDATE_PLACES = 6
STANDING_BLOCKS = 0.8
"""An agent whose feet are this near to the middle of a pad is on it."""


class CoverPads(Task):
    """Two agents must stand on two red pads at the same moment, and they share the reward.

    `pads` and `partner` say where those are. Nothing says which agent is to take which pad.
    """

    seconds = 30.0
    agents = AGENTS
    spaces: Mapping[str, Any] = {"pads": offset_space(AGENTS), "partner": offset_space()}

    def set_up(self, box: Sandbox, players: Sequence[int]) -> None:
        world = box.world
        start = cell_at(box.position(players[0]))
        places = [
            stroll(world, start, world.random.uniform(*PAD_BLOCKS))[-1] for _ in range(CANDIDATE_PLACES)
        ]
        furthest = max(places, key=lambda cell: glm.distance(middle_of(cell), middle_of(places[0])))
        for cell in (places[0], furthest):
            world.blocks[cell] = "air"
            world.blocks[moved(cell, (0, -1, 0))] = "red_concrete"
        self.pads = [middle_of(places[0], 0), middle_of(furthest, 0)]
        self.players = list(players)
        self.first_distance = sum(self._distances(box))

    def observe(self, box: Sandbox, player: int) -> dict[str, Any]:
        (partner,) = (each for each in self.players if each != player)
        return {
            "pads": np.stack([offset_to(box, player, pad) for pad in self.pads]),
            "partner": offset_to(box, player, box.position(partner)),
        }

    def progress(self, box: Sandbox, player: int) -> float:
        return 1 - sum(self._distances(box)) / self.first_distance

    def is_solved(self, box: Sandbox, player: int) -> bool:
        return max(self._distances(box)) < STANDING_BLOCKS

    def _distances(self, box: Sandbox) -> list[float]:
        """How far each agent is from its pad, when the pads are shared out so that the sum is least."""
        feet = [box.position(player) for player in self.players]
        sharings = (list(map(glm.distance, feet, pads)) for pads in permutations(self.pads))
        return min(sharings, key=sum)
