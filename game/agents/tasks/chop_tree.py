"""Getting wood, as every game of this kind begins."""

from collections.abc import Sequence
from functools import partial

from pyglm import glm

from components import BlockBroken, Hand, Inventory
from components.voxels.grid import cell_at, middle_of
from game.agents.task import Task
from game.agents.tasks.trees import logs_near
from game.testing import Sandbox

CLOSE_BLOCKS = 1.5
"""Coming nearer to a trunk than this earns no more."""
MAX_TRUNKS = 8
APPROACH_SHARE, DIGGING_SHARE = 0.3, 0.5
"""The shares of the reward for walking up to a tree and for cutting a log. The rest is for picking it up."""


class ChopTree(Task):
    """Get one log, with bare hands. That takes three seconds of attacking without a break."""

    seconds = 30.0

    def set_up(self, box: Sandbox, players: Sequence[int]) -> None:
        logs = logs_near(box.world, cell_at(box.position(players[0])))
        places = list(dict.fromkeys((x, z) for x, _, z in logs))[:MAX_TRUNKS]
        self.trunks = [middle_of((x, 0, z)).xz for x, z in places]
        self.first_distance = self._distance(box, players[0])
        self.has_cut = False

    def notice(self, box: Sandbox, event: object) -> None:
        if isinstance(event, BlockBroken) and event.block in box.world.content.named("#log"):
            self.has_cut = True

    def progress(self, box: Sandbox, player: int) -> float:
        hand = box.get(player, Hand)
        cutting = hand.progress if hand.digging in box.world.content.named("#log") else 0.0
        dug = 1.0 if self.has_cut else cutting
        approach = 1 - self._distance(box, player) / self.first_distance
        return APPROACH_SHARE * approach + DIGGING_SHARE * dug

    def is_solved(self, box: Sandbox, player: int) -> bool:
        carried = [stack.item for stack in filter(None, box.get(player, Inventory).slots)]
        return not box.world.content.named("#log").isdisjoint(carried)

    def _distance(self, box: Sandbox, player: int) -> float:
        feet = box.position(player).xz
        return max(min(map(partial(glm.distance, feet), self.trunks)), CLOSE_BLOCKS)
