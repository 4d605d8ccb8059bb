"""Three tasks that climb the tech tree from bare hands, each further than the last."""

from collections.abc import Sequence

from components import Inventory
from components.voxels.grid import cell_at
from game.agents.task import Task
from game.agents.tasks.trees import logs_near
from game.testing import Sandbox

MORNING_HOUR = 7.0


class Obtain(Task):
    """Get the last of `milestones`. Each of them earns an equal share, the first time that it is carried."""

    milestones: Sequence[str] = ()

    def set_up(self, box: Sandbox, players: Sequence[int]) -> None:
        box.world.clock.hour = MORNING_HOUR
        logs_near(box.world, cell_at(box.position(players[0])))
        self.reached: set[str] = set()

    def progress(self, box: Sandbox, player: int) -> float:
        carried = _carried(box, player)
        self.reached.update(each for each in self.milestones if carried & box.world.content.named(each))
        return len(self.reached) / len(self.milestones)

    def is_solved(self, box: Sandbox, player: int) -> bool:
        return bool(_carried(box, player) & box.world.content.named(self.milestones[-1]))


class CraftPickaxe(Obtain):
    """Chop wood, make a crafting table, put it down, and make a wooden pickaxe at it."""

    seconds = 180.0
    crafts: Sequence[str] = ("#planks", "stick", "crafting_table", "wooden_pickaxe")
    holds: Sequence[str] = ("crafting_table",)
    milestones: Sequence[str] = ("#log", *crafts)


class SmeltIron(CraftPickaxe):
    """Go on to stone tools and a furnace, dig down to iron ore, and smelt an ingot."""

    seconds = 600.0
    crafts: Sequence[str] = (*CraftPickaxe.crafts, "stone_pickaxe", "furnace")
    smelts = ("iron_ore",)
    holds: Sequence[str] = (*CraftPickaxe.holds, "wooden_pickaxe", "stone_pickaxe", "furnace")
    milestones: Sequence[str] = (
        *CraftPickaxe.milestones,
        "#rough_stone",
        "stone_pickaxe",
        "furnace",
        "iron_ore",
        "iron_ingot",
    )


class FindDiamond(SmeltIron):
    """Go on to an iron pickaxe, and mine a diamond near the bottom of the world."""

    seconds = 1800.0
    crafts = (*SmeltIron.crafts, "iron_pickaxe", "torch")
    holds = (*SmeltIron.holds, "iron_pickaxe", "torch", "#rough_stone", "#food")
    milestones = (*SmeltIron.milestones, "iron_pickaxe", "diamond")


def _carried(box: Sandbox, player: int) -> set[str]:
    return {stack.item for stack in filter(None, box.get(player, Inventory).slots)}
