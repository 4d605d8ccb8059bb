"""A task for several agents, as an environment of PettingZoo's parallel API."""

from os import PathLike
from typing import Any

from gymnasium import Space
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from gymnasium.utils.seeding import np_random
from pettingzoo import ParallelEnv

from components.errors import unknown
from game.agents.arena import Arena, Moment
from game.agents.environment import EPISODES_PER_WORLD, METADATA
from game.agents.interface import Interface
from game.agents.task import Task
from game.agents.tasks import TASKS
from game.testing import Sandbox

Observations = dict[str, dict[str, Any]]


class ParallelEnvironment(ParallelEnv[str, dict[str, Any], Any], EzPickle):  # type: ignore[misc]
    """Agents who all act at once, named `agent_0` and so on. The options are those of `Environment`.

    `task` is a class, or the name of a built-in one.
    """

    action_names: Any
    names: list[str]

    def __init__(
        self,
        task: type[Task] | str,
        obs: str = "pixels",
        actions: str = "discrete",
        render_mode: str | None = None,
        episodes_per_world: int = EPISODES_PER_WORLD,
        image_size: tuple[int, int] = (64, 64),
    ) -> None:
        EzPickle.__init__(self, task, obs, actions, render_mode, episodes_per_world, image_size)
        if isinstance(task, str):
            if task not in TASKS:
                raise unknown("task", task, TASKS)
            task = TASKS[task]
        self._interface = interface = Interface(task, obs, actions, render_mode, image_size)
        self._arena = Arena(task, episodes_per_world)
        self._numbers = {f"agent_{number}": number for number in range(task.agents)}
        self.metadata = METADATA | {"name": f"Blockwright/{task.__name__}-v0"}
        self.render_mode = render_mode
        self.np_random, _ = np_random()
        self.possible_agents = list(self._numbers)
        self.agents: list[str] = []
        self.observation_spaces = {agent: interface.observation_space() for agent in self._numbers}
        self.action_spaces = {agent: interface.actions.space() for agent in self._numbers}
        self.action_names = interface.actions.names
        self.names = interface.names

    @property
    def box(self) -> Sandbox:
        """The world of this episode."""
        return self._arena.box

    @property
    def players(self) -> dict[str, int]:
        """Each agent's entity."""
        return dict(zip(self.possible_agents, self._arena.players, strict=True))

    @property
    def task(self) -> Task:
        """This episode's instance of the task."""
        return self._arena.episode.task

    def observation_space(self, agent: str) -> Space[Any]:
        """What an agent observes."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        """What an agent can do."""
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, dict[str, Any]]]:
        """Begin an episode. With a `seed`, it is in the land that the game makes from that seed."""
        if seed is not None:
            self.np_random, _ = np_random(seed)
        self._arena.reset(self.np_random, seed)
        self.agents = list(self.possible_agents)
        return self._observe(), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], dict[str, dict[str, Any]]]:
        """Act for three ticks, with an action for each agent who is still playing."""
        if not self.agents:
            raise ResetNeeded("no agent is playing: call reset() first")
        for agent in self.agents:
            if agent not in actions:
                raise ValueError(f"there is no action for {agent}")
        decode = self._interface.actions.decode
        results = self._arena.step({self._numbers[agent]: decode(actions[agent]) for agent in self.agents})
        outcomes = dict(zip(self.agents, results.values(), strict=True))
        observations = self._observe()
        self.agents = [agent for agent, each in outcomes.items() if not (each.terminated or each.truncated)]
        return (
            observations,
            {agent: each.reward for agent, each in outcomes.items()},
            {agent: each.terminated for agent, each in outcomes.items()},
            {agent: each.truncated for agent, each in outcomes.items()},
            {agent: each.info for agent, each in outcomes.items()},
        )

    def render(self) -> Any:
        """What the first agent sees for `rgb_array`, or a line of text about each for `ansi`."""
        return self._interface.render(self._arena, self.render_mode)

    def snapshot(self) -> Moment:
        """Keep this moment: the world, the task, who is still playing, and the random generator."""
        return self._arena.snapshot(self.np_random, self.agents)

    def restore(self, snapshot: Moment) -> Observations:
        """Go back to a snapshot, as often as you like, and give its observations."""
        self.np_random = self._arena.restore(snapshot)
        self.agents = list(snapshot.agents)
        return self._observe()

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Write the episode so far as a recording, which `blockwright replay` shows."""
        self._arena.save_replay(path)

    def close(self) -> None:
        """Free the world."""
        self._arena.close()

    def _observe(self) -> Observations:
        return {agent: self._interface.observe(self._arena, self._numbers[agent]) for agent in self.agents}
