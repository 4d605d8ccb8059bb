"""A task for one agent, as a Gymnasium environment."""

from os import PathLike
from typing import Any

import gymnasium
from gymnasium.utils import EzPickle

from components.rules import TICKS_PER_SECOND
from game.agents.actions.controls import TICKS_PER_STEP
from game.agents.arena import Arena, Moment
from game.agents.interface import RENDER_MODES, Interface
from game.agents.task import Task
from game.testing import Sandbox

EPISODES_PER_WORLD = 64
METADATA = {"render_modes": RENDER_MODES, "render_fps": TICKS_PER_SECOND // TICKS_PER_STEP}


class Environment(gymnasium.Env[dict[str, Any], Any], EzPickle):
    """One agent at a `task`. One step is three ticks.

    `obs` is `pixels` or `voxels`, and `actions` is `discrete` or `full`.
    `image_size` is a width and a height, in pixels.
    A reset with no seed moves to a new world only after every `episodes_per_world`.
    """

    metadata = METADATA
    action_names: Any
    """The name of each discrete action. With the full actions, the items of `craft` and of `smelt`."""
    names: list[str]
    """The name of each id in an observation."""

    def __init__(
        self,
        task: type[Task],
        obs: str = "pixels",
        actions: str = "discrete",
        render_mode: str | None = None,
        episodes_per_world: int = EPISODES_PER_WORLD,
        image_size: tuple[int, int] = (64, 64),
    ) -> None:
        # A pickled or copied environment is a new one with these options, which shares no world with this.
        EzPickle.__init__(self, task, obs, actions, render_mode, episodes_per_world, image_size)
        self._interface = Interface(task, obs, actions, render_mode, image_size)
        if task.agents != 1:
            raise ValueError(f"{task.__name__} is for {task.agents} agents: use ParallelEnvironment")
        self._arena = Arena(task, episodes_per_world)
        self.metadata = dict(METADATA)  # A vector environment writes to it.
        self.render_mode = render_mode
        self.observation_space = self._interface.observation_space()
        self.action_space = self._interface.actions.space()
        self.action_names = self._interface.actions.names
        self.names = self._interface.names

    @property
    def box(self) -> Sandbox:
        """The world of this episode."""
        return self._arena.box

    @property
    def player(self) -> int:
        """The agent's entity."""
        return self._arena.players[0]

    @property
    def task(self) -> Task:
        """This episode's instance of the task."""
        return self._arena.episode.task

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Begin an episode. With a `seed`, it is in the land that the game makes from that seed."""
        super().reset(seed=seed)
        self._arena.reset(self.np_random, seed)
        return self._interface.observe(self._arena, 0), {}

    def step(self, action: Any) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        """Act for three ticks. The info's `is_success` says whether the task has been solved."""
        outcomes = self._arena.step({0: self._interface.actions.decode(action)})
        return self._interface.observe(self._arena, 0), *outcomes[0]

    def render(self) -> Any:
        """A picture of 256 x 256 for `rgb_array`, or a line of text for `ansi`."""
        return self._interface.render(self._arena, self.render_mode)

    def snapshot(self) -> Moment:
        """Keep this moment: the world, the task, the count of steps and the random generator."""
        return self._arena.snapshot(self.np_random)

    def restore(self, snapshot: Moment) -> dict[str, Any]:
        """Go back to a snapshot, as often as you like, and give its observation."""
        self.np_random = self._arena.restore(snapshot)
        return self._interface.observe(self._arena, 0)

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Write the episode so far as a recording, which `blockwright replay` shows."""
        self._arena.save_replay(path)

    def close(self) -> None:
        """Free the world."""
        self._arena.close()


def register(task: type[Task]) -> str:
    """Let `gymnasium.make` find a task for one agent. Its id, which this gives, is `Blockwright/CLASS-v0`."""
    name = f"Blockwright/{task.__name__}-v0"
    # There is no `max_episode_steps`, since a wrapper's count of steps would not be in a snapshot.
    gymnasium.register(name, "game.agents.environment:Environment", kwargs={"task": task})
    return name
