"""The environments' speed beside Crafter's, and how the scripted agent and an idle one do at each task."""

import random
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from statistics import fmean, median
from typing import Any

import click

ROUNDS = 5
STEPS_PER_ROUND = 600
"""One whole episode of ChopTree, which a random agent does not solve."""
EPISODES = 3
IDLE_STEPS = 600
"""An idle agent is given this long at a task, except one that it might solve by waiting."""


def speed(seed: int) -> dict[str, float]:
    """Each round has a new world. The games take turns, so that the machine's drift falls on all alike."""
    import gymnasium

    from game.agents.environment import EPISODES_PER_WORLD

    games = {obs: gymnasium.make("Blockwright/ChopTree-v0", obs=obs) for obs in ("pixels", "voxels")}
    for env in games.values():  # Kernels are loaded before the clock starts, as Crafter's are.
        env.reset(seed=seed)
        _play(env, STEPS_PER_ROUND // 10, seed)
    crafter = _crafter(seed)
    seconds = defaultdict[str, list[float]](list)
    for world in range(seed + 1, seed + 1 + ROUNDS):
        for obs, env in games.items():
            seconds[f"new world with {obs}"].append(_cpu_seconds(partial(env.reset, seed=world)))
            seconds[obs].append(_cpu_seconds(partial(_play, env, STEPS_PER_ROUND, world)))
        if crafter:
            seconds["Crafter's reset"].append(_cpu_seconds(crafter.reset))
            seconds["Crafter"].append(_play_crafter(crafter, world))
        seconds["same world"] += [_cpu_seconds(games["pixels"].reset) for _ in range(EPISODES_PER_WORLD - 1)]
    for env in games.values():
        env.close()
    resets = seconds["new world with pixels"] + seconds["same world"]
    figures = {
        "Steps a second with pixels": STEPS_PER_ROUND / fmean(seconds["pixels"]),
        "Steps a second with voxels": STEPS_PER_ROUND / fmean(seconds["voxels"]),
        "A reset, on average, ms": fmean(resets) * 1000,
        "A reset in the same world, ms": median(seconds["same world"]) * 1000,
        "A reset into a new world, ms": median(seconds["new world with pixels"]) * 1000,
    }
    if crafter:
        figures["Crafter: steps a second"] = STEPS_PER_ROUND / fmean(seconds["Crafter"])
        figures["Crafter: a reset, ms"] = fmean(seconds["Crafter's reset"]) * 1000
    return figures


def tasks(seed: int) -> dict[str, float]:
    """Play every task in a few worlds."""
    from game.agents import ParallelEnvironment, ScriptedAgent
    from game.agents.tasks import TASKS, SurviveNight

    figures = {}
    for name, task in TASKS.items():
        env = ParallelEnvironment(task, obs="voxels")
        worlds = range(seed, seed + EPISODES)
        scripted = [
            _episode(env, world, lambda env, agent: ScriptedAgent(env, agent).act) for world in worlds
        ]
        limit = None if task is SurviveNight else IDLE_STEPS
        idle = [_episode(env, world, lambda env, agent: lambda: 0, limit) for world in worlds]
        env.close()
        solved = [steps for steps in scripted if steps]
        figures[f"{name}: share that the script solves"] = len(solved) / EPISODES
        figures[f"{name}: its median steps"] = median(solved or [0])
        figures[f"{name}: share solved by standing still"] = sum(map(bool, idle)) / EPISODES
    return figures


def _episode(
    env: Any, seed: int, make_policy: Callable[[Any, str], Callable[[], int]], limit: int | None = None
) -> int | None:
    """How many steps it took to solve the task, or None if it was not solved."""
    env.reset(seed=seed)
    policies = {agent: make_policy(env, agent) for agent in env.agents}
    steps = 0
    while env.agents and steps != limit:
        *_, infos = env.step({agent: policies[agent]() for agent in env.agents})
        steps += 1
    return steps if all(info["is_success"] for info in infos.values()) else None


def _play(env: Any, steps: int, seed: int) -> None:
    choose = random.Random(seed).randrange
    actions = int(env.action_space.n)
    for _ in range(steps):
        *_, terminated, _, _ = env.step(choose(actions))
        if terminated:
            env.reset()


def _crafter(seed: int) -> Any:
    if not find_spec("crafter"):
        click.echo("Crafter is not installed, so its rows are left out: pip install crafter", err=True)
        return None
    import crafter

    env = crafter.Env(seed=seed)
    env.reset()
    return env


def _play_crafter(env: Any, seed: int) -> float:
    """The CPU seconds of a round of random steps. Its agent soon dies, and the resets are not counted."""
    choose = random.Random(seed).randrange
    resetting = 0.0
    began = time.process_time()
    for _ in range(STEPS_PER_ROUND):
        _, _, is_done, _ = env.step(choose(env.action_space.n))
        if is_done:
            resetting += _cpu_seconds(env.reset)
    return time.process_time() - began - resetting


def _cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began
