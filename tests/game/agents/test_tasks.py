"""Each task can be solved, and pays for nothing less. The benchmark `tasks` plays the long ones whole."""

from contextlib import closing

import pytest

pytest.importorskip("gymnasium")

from components import Health, Intent
from components.voxels.grid import cell_at, moved
from game.agents import Environment, ParallelEnvironment, ScriptedAgent
from game.agents.places import offset_to
from game.agents.tasks import (
    TASKS,
    BuildPlan,
    ChopTree,
    CoverPads,
    CraftPickaxe,
    FindDiamond,
    FindFood,
    ReachGoal,
    SurviveNight,
)
from systems import teleport
from tests.game.agents.playing import act, on_flat_land


def play_by_script(env):
    """Each agent's total reward, and whether all of them succeeded."""
    agents = {name: ScriptedAgent(env, name) for name in env.agents}
    totals = dict.fromkeys(agents, 0)
    while env.agents:
        observations, rewards, _, _, infos = env.step({name: agents[name].act() for name in env.agents})
        totals = {name: total + rewards[name] for name, total in totals.items()}
    assert all(observations[name] in env.observation_space(name) for name in agents)
    return list(totals.values()), all(info["is_success"] for info in infos.values())


@pytest.mark.long
@pytest.mark.parametrize(
    "task",
    [ChopTree, *map(on_flat_land, (ReachGoal, FindFood, CraftPickaxe, BuildPlan, CoverPads))],
    ids=lambda task: task.__name__,
)
def test_the_scripted_agent_solves_a_task_and_its_rewards_add_up_to_one(task):
    with closing(ParallelEnvironment(task, obs="voxels")) as env:
        env.reset(seed=1)
        assert play_by_script(env) == (pytest.approx([1] * task.agents), True)


@pytest.mark.parametrize("name", TASKS)
def test_standing_still_earns_nothing_at_first(name):
    with closing(ParallelEnvironment(on_flat_land(TASKS[name]), obs="voxels")) as env:
        env.reset(seed=2)
        for _ in range(3):
            _, rewards, terminations, _, _ = env.step(dict.fromkeys(env.agents, 0))
            assert rewards["agent_0"] == pytest.approx(0, abs=1e-4)
            assert not terminations["agent_0"]


def test_starting_to_chop_and_stopping_earns_nothing():
    with Environment(on_flat_land(ChopTree), obs="voxels") as env:
        env.reset(seed=1)
        env.box.act(env.player, yaw=0)
        env.box.blocks[moved(cell_at(env.box.position(env.player)), (0, 1, -1))] = "oak_log"
        rewards = [act(env, name)[1] for name in ["attack"] * 10 + ["wait"]]
        assert min(rewards[:-1]) > 0
        assert sum(rewards) == pytest.approx(0)


def test_a_milestone_pays_once_and_only_the_last_ends_the_task():
    with Environment(on_flat_land(FindDiamond), obs="voxels") as env:
        env.reset(seed=1)
        results = []
        for item in ("oak_log", "birch_log", "iron_pickaxe", "diamond"):
            env.box.give(env.player, item)
            results.append(act(env, "wait")[1:3])
            env.box.inventory(env.player).remove(item)
            act(env, "wait")
        share = pytest.approx(1 / 12)
        assert results == [(share, False), (0, False), (share, False), (pytest.approx(10 / 12), True)]


def test_filling_the_whole_plot_does_not_pass_for_the_plan():
    with Environment(on_flat_land(BuildPlan), obs="voxels") as env:
        env.reset(seed=1)
        env.box.blocks.fill(
            moved(env.task.middle, (-1, 0, -1)), moved(env.task.middle, (1, 1, 1)), "oak_planks"
        )
        _, reward, terminated, _, _ = act(env, "wait")
        assert (reward < 0, terminated) == (True, False)


@pytest.mark.parametrize("health", [20, 0])
def test_dawn_is_a_success_only_for_the_living(health):
    with Environment(on_flat_land(SurviveNight), obs="voxels") as env:
        env.reset(seed=1)
        env.box.world.clock.day, env.box.world.clock.hour = 1, 5.7
        assert not act(env, "wait")[2]
        env.box.world.clock.hour, env.box.get(env.player, Health).points = 5.8, health
        assert act(env, "wait")[2:] == (True, False, {"is_success": health > 0})


def test_two_agents_on_one_pad_have_not_covered_both():
    with closing(ParallelEnvironment(on_flat_land(CoverPads), obs="voxels")) as env:
        env.reset(seed=1)
        with env.box.simulation.active():
            for player in env.players.values():
                teleport(player, env.task.pads[0])
        assert not any(env.step(dict.fromkeys(env.agents, 0))[2].values())


def test_an_offset_is_right_up_and_ahead_of_the_way_that_the_player_faces(meadow, settler):
    meadow.get(settler, Intent).yaw = 90
    east_and_south = meadow.position(settler) + (500, 2, 3)  # noqa: RUF005
    assert offset_to(meadow, settler, east_and_south).tolist() == pytest.approx([3, 2, 64])
