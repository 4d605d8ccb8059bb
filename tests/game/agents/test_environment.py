"""The environments keep to Gymnasium's and PettingZoo's rules, and can be repeated, rewound and recorded."""

import re
import subprocess
import sys
from contextlib import closing
from copy import deepcopy

import numpy as np
import pytest

pytest.importorskip("gymnasium")

import gymnasium
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from components import BlockBroken, GameError
from game.agents import Environment, ParallelEnvironment, Task
from game.agents.tasks import TASKS, BuildPlan, ChopTree, CoverPads, CraftPickaxe, FindFood, ReachGoal
from game.testing import Sandbox
from tests.game.agents.playing import act, frozen, on_flat_land, wander
from tests.machine import ROOT, run_game
from tests.test_docs import snippets

pytestmark = pytest.mark.filterwarnings("error")
FlatFood, FlatPads = on_flat_land(FindFood), on_flat_land(CoverPads, seconds=1)


@pytest.fixture(scope="module")
def hunt():
    """Generated land with creatures in it."""
    with Environment(FindFood, obs="voxels", episodes_per_world=3) as env:
        yield env


def test_every_task_for_one_agent_is_registered():
    registered = {name for name in gymnasium.registry if name.startswith("Blockwright/")}
    assert {f"Blockwright/{name}-v0" for name in TASKS if name != "CoverPads"} <= registered
    assert "Blockwright/CoverPads-v0" not in registered


@pytest.mark.parametrize(
    ("task", "options"), [(ChopTree, {}), (BuildPlan, {"obs": "voxels", "actions": "full"})]
)
def test_gymnasiums_checker_passes_with_no_warning(task, options):
    with gymnasium.make(f"Blockwright/{task.__name__}-v0", task=on_flat_land(task), **options) as env:
        check_env(env.unwrapped)


def test_pettingzoos_checkers_pass_with_no_warning():
    made = []

    def make():
        made.append(ParallelEnvironment(FlatPads, obs="voxels"))
        return made[-1]

    parallel_api_test(make(), num_cycles=25)
    parallel_seed_test(make, num_cycles=5)
    for env in made:
        env.close()


def test_the_manuals_programs_run_with_no_display_and_never_import_pyglet(tmp_path):
    programs = snippets(ROOT / "docs" / "agents.md")
    for name, code in programs:
        (tmp_path / name.strip()).write_text(code, encoding="utf-8")
    lines = ["import runpy, sys"]
    lines += [f"runpy.run_path({name.strip()!r}, run_name='__main__')" for name, _ in programs]
    lines += ["assert not [name for name in sys.modules if name.startswith(('pyglet', 'OpenGL'))]"]
    result = subprocess.run([sys.executable, "-c", "\n".join(lines)], cwd=tmp_path, capture_output=True)
    assert result.returncode == 0, result.stderr.decode()
    assert list(tmp_path.glob("*.replay"))


def test_the_manual_lists_every_task_with_its_time_limit():
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", (ROOT / "docs" / "agents.md").read_text("utf-8"), re.M)
    assert rows == [(name, f"{task.seconds * 20:,.0f}") for name, task in TASKS.items()]


def test_without_the_extra_the_import_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "game.agents")
    with pytest.raises(ImportError, match=r'pip install "blockwright\[agents\]"'):
        import game.agents  # noqa: F401


def test_the_image_has_the_size_that_is_asked_for():
    for options, shape in (({}, (64, 64, 3)), ({"image_size": (96, 48)}, (48, 96, 3))):
        with Environment(FlatFood, **options) as env:
            assert env.reset(seed=1)[0]["image"].shape == env.observation_space["image"].shape == shape


def test_a_step_is_three_ticks_and_the_time_limit_truncates():
    with Environment(on_flat_land(ReachGoal, seconds=0.5), obs="voxels") as env:
        env.reset(seed=1)
        ticks = env.box.world.clock.ticks
        assert [env.step(0)[2:4] for _ in range(10)] == [(False, False)] * 9 + [(False, True)]
        assert env.box.world.clock.ticks == ticks + 30


def test_a_seed_gives_the_same_episodes_whatever_came_before(hunt):
    def episodes(env):
        first = frozen(env.reset(seed=1)[0]), wander(env, 30), env.box.digest()
        return first, frozen(env.reset()[0]), wander(env, 30), env.box.digest()

    hunt.reset(seed=1)
    wander(hunt, 40, seed=9)
    with deepcopy(hunt) as fresh:
        assert episodes(hunt) == episodes(fresh)
        fresh.restore(hunt.snapshot())
        assert frozen(hunt.reset()[0]) == frozen(fresh.reset()[0])
        assert (wander(hunt, 10), hunt.box.digest()) == (wander(fresh, 10), fresh.box.digest())


def test_episodes_differ_and_the_land_changes_after_its_turns_or_with_the_seed(hunt):
    def land():
        return hunt.box.world.land.column((0, 0)).tobytes()

    starts, lands = [frozen(hunt.reset(seed=1)[0])], [land()]
    for _ in range(3):
        starts.append(frozen(hunt.reset()[0]))
        lands.append(land())
    assert len(set(map(str, starts))) == 4
    assert lands[0] == lands[1] == lands[2] != lands[3]
    with Sandbox(seed=1) as box:
        assert box.world.land.column((0, 0)).tobytes() == lands[0]


def test_a_snapshot_brings_back_the_world_the_task_and_the_generator_even_from_another_world():
    def future(env):
        return wander(env, 25), env.box.digest(), frozen(env.reset()[0])

    with Environment(on_flat_land(CraftPickaxe, seconds=1.5), obs="voxels", episodes_per_world=1) as env:
        env.reset(seed=1)
        env.box.give(env.player, "oak_log")
        observation, reward, *_ = act(env, *["wait"] * 4, "forward")
        snapshot = env.snapshot()
        assert act(env, "craft #planks")[1] == pytest.approx(0.2)
        expected = future(env)
        for _ in range(2):
            assert frozen(env.restore(snapshot)) == frozen(observation)
            assert act(env, "craft #planks")[1] == pytest.approx(0.2)
            assert future(env) == expected
        assert (reward, [step[3] for step in expected[0]].index(True)) == (0, 23)


def test_a_restored_episode_is_saved_as_a_replay_that_passes_its_check(hunt, tmp_path):
    hunt.reset(seed=1)
    wander(hunt, 20)
    snapshot = hunt.snapshot()
    wander(hunt, 10, seed=1)
    hunt.restore(snapshot)
    wander(hunt, 10, seed=2)
    hunt.save_replay(path := tmp_path / "hunt.replay")
    assert run_game("replay", path, "--check").returncode == 0
    with Sandbox.replay(path) as box:
        assert box.position(box.player()) == hunt.box.position(hunt.player)
        assert box.world.clock == hunt.box.world.clock


def test_an_episode_that_was_tampered_with_is_not_saved_and_an_older_file_is_kept(tmp_path):
    (path := tmp_path / "old.replay").write_text("old")
    with Environment(FlatFood, obs="voxels") as env:
        env.reset(seed=1)
        env.box.give(env.player, "bread")
        with pytest.raises(GameError, match="changed between steps"):
            env.save_replay(path)
    assert [(each.name, each.read_text()) for each in tmp_path.glob("*.*")] == [("old.replay", "old")]


def test_vector_environments_agree_in_this_process_and_in_spawned_ones():
    def results(mode, **options):
        envs = gymnasium.make_vec("Blockwright/ReachGoal-v0", 1, mode, vector_kwargs=options, obs="voxels")
        with closing(envs):
            envs.reset(seed=3)
            return [(frozen(step[0]), step[1].tolist()) for step in map(envs.step, np.arange(10)[:, None])]

    assert results("sync") == results("async", context="spawn")


def test_environments_in_one_process_do_not_disturb_each_other():
    envs = gymnasium.vector.SyncVectorEnv(
        [lambda: Environment(on_flat_land(FindFood, seconds=0.25), "voxels")] * 2
    )
    with closing(envs):
        envs.reset(seed=[4, 4])
        for step in range(12):  # This goes through two automatic resets.
            observations, *_ = envs.step([step % 6] * 2)
            assert all((batch[0] == batch[1]).all() for batch in observations.values())


def test_an_agent_who_dies_leaves_and_the_other_plays_on():
    with closing(ParallelEnvironment(FlatPads, obs="voxels")) as env:
        env.reset(seed=1)
        snapshot = env.snapshot()
        env.box.damage(env.players["agent_0"], 20)
        assert env.step({"agent_0": 0, "agent_1": 0})[2] == {"agent_0": True, "agent_1": False}
        assert list(env.step({"agent_1": 0})[0]) == env.agents == ["agent_1"]
        assert list(env.restore(snapshot)) == env.agents == ["agent_0", "agent_1"]
        with pytest.raises(ValueError, match="no action for agent_0"):
            env.step({"agent_1": 0})


def test_a_task_notices_each_event_of_its_own_episode_once():
    class Weeding(Task):
        generator = "flat"

        def set_up(self, box, players):
            self.broken = []

        def notice(self, box, event):
            if isinstance(event, BlockBroken):
                self.broken.append(event.block)

    with Environment(Weeding, obs="voxels", render_mode="ansi") as env:
        env.reset(seed=1)
        act(env, *["down"] * 3, *["attack"] * 20, *["wait"] * 3)
        assert env.task.broken == ["grass_block"]
        assert "health 20" in env.render()
        env.reset()
        act(env, "wait")
        assert env.task.broken == []


@pytest.mark.parametrize(
    ("task", "options", "message"),
    [
        (ChopTree, {"obs": "rgb"}, 'obs is "pixels" or "voxels"'),
        (ChopTree, {"actions": "all"}, 'actions is "discrete" or "full"'),
        (ChopTree, {"render_mode": "rgb"}, "render mode"),
        (ChopTree, {"episodes_per_world": 0}, "from 1 up"),
        (ChopTree(), {}, "subclass of Task"),
        (CoverPads, {}, "use ParallelEnvironment"),
        (on_flat_land(ChopTree, crafts=["stik"]), {}, 'did you mean "stick"'),
        (on_flat_land(ChopTree, holds=["#lgo"]), {}, "which no item has"),
        (on_flat_land(ChopTree, spaces={"items": None}), {}, "that name is taken"),
    ],
)
def test_a_wrong_option_is_refused_with_its_cause(task, options, message):
    with pytest.raises((TypeError, ValueError, GameError), match=message):
        Environment(task, **{"obs": "voxels"} | options)


def test_calls_at_the_wrong_time_or_with_the_wrong_snapshot_are_refused(hunt):
    hunt.reset(seed=1)
    env = Environment(ChopTree, obs="voxels")
    for call in (lambda: env.step(0), env.snapshot):
        with pytest.raises(ResetNeeded):
            call()
    with pytest.raises(ValueError, match="snapshot is of FindFood"):
        env.restore(hunt.snapshot())
    with pytest.raises(TypeError, match="snapshot"):
        hunt.restore(hunt.box.snapshot())
