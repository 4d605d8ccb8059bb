"""The built-in tasks, from the easiest to the hardest, and last the one for several agents."""

from game.agents.task import Task
from game.agents.tasks.build_plan import BuildPlan
from game.agents.tasks.chop_tree import ChopTree
from game.agents.tasks.cover_pads import CoverPads
from game.agents.tasks.find_food import FindFood
from game.agents.tasks.reach_goal import ReachGoal
from game.agents.tasks.survive_night import SurviveNight
from game.agents.tasks.tech_tree import CraftPickaxe, FindDiamond, SmeltIron

__all__ = [
    "TASKS",
    "BuildPlan",
    "ChopTree",
    "CoverPads",
    "CraftPickaxe",
    "FindDiamond",
    "FindFood",
    "ReachGoal",
    "SmeltIron",
    "SurviveNight",
]

TASKS: dict[str, type[Task]] = {
    task.__name__: task
    for task in (
        ReachGoal,
        ChopTree,
        FindFood,
        CraftPickaxe,
        BuildPlan,
        SurviveNight,
        SmeltIron,
        FindDiamond,
        CoverPads,
    )
}
