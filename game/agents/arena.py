"""Playing a task's episodes in a `Sandbox`, for one agent or several.

Generating land takes far longer than restoring a snapshot. So a world is kept as it was before anyone moved,
and serves for several episodes, each with its own starting place, set-up and chance.
"""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from gymnasium.error import ResetNeeded

from components import GameError, Intent, Viewer
from components.events.queues import Reader
from components.rules import TICKS_PER_SECOND
from components.voxels.grid import cell_at, column_at, middle_of
from game.agents.actions.controls import TICKS_PER_STEP, Controls, apply
from game.agents.actions.spaces import TURN_DEGREES
from game.agents.places import stroll
from game.agents.task import Task
from game.snapshots import Snapshot
from game.testing import Sandbox
from systems import teleport

NOTHING = Controls()
SEED_LIMIT = 1 << 62
START_BLOCKS = 8
"""The furthest from the spawn point that an agent starts."""


class Land(NamedTuple):
    """A world as it is before any episode."""

    seed: int
    players: Sequence[int]
    untouched: Snapshot


@dataclass(slots=True)
class Episode:
    """All of an episode that is not in the simulation."""

    land: Land
    number: int
    """How many episodes came before it on the same land."""
    seed: int
    """The seed of `world.random`."""
    task: Task
    steps: list[Mapping[int, Controls]] = field(default_factory=list)
    """What each agent did on each step so far."""

    def copy(self) -> "Episode":
        return replace(self, task=deepcopy(self.task), steps=list(self.steps))


class Moment(NamedTuple):
    """A snapshot of an environment."""

    episode: Episode
    simulation: Snapshot
    random: np.random.Generator
    agents: Sequence[str] = ()
    """With several agents, those who are still playing."""


class Outcome(NamedTuple):
    """What came of a step for one agent."""

    reward: float
    terminated: bool
    truncated: bool
    info: dict[str, Any]


class Arena:
    """One task's running world. Agents are numbered from 0."""

    def __init__(self, task: type[Task], episodes_per_world: int = 1) -> None:
        if not isinstance(episodes_per_world, int) or episodes_per_world < 1:
            raise ValueError(f"episodes_per_world is a whole number from 1 up, not {episodes_per_world!r}")
        self.task_class = task
        self._episodes_per_world = episodes_per_world
        self._box: Sandbox | None = None
        self._episode: Episode | None = None
        self._events = Reader[object]()

    @property
    def box(self) -> Sandbox:
        if self._box is None:
            raise ResetNeeded("there is no episode yet: call reset() first")
        return self._box

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("there is no episode yet: call reset() first")
        return self._episode

    @property
    def players(self) -> Sequence[int]:
        return self.episode.land.players

    def reset(self, random: np.random.Generator, seed: int | None) -> None:
        """Begin an episode: in the world of a `seed`, or with None in this one until it has had its turns."""
        number = 0
        if seed is None and self._episode and self._episode.number + 1 < self._episodes_per_world:
            seed, number = self._episode.land.seed, self._episode.number + 1
        elif seed is None:
            seed = int(random.integers(SEED_LIMIT))
        self.begin(seed, int(random.integers(SEED_LIMIT)), number)

    def begin(self, world_seed: int, seed: int, number: int = 0) -> None:
        """Begin the episode that two seeds stand for."""
        if self._episode and self._episode.land.seed == world_seed:
            land = self._episode.land
            self.box.restore(land.untouched)
        else:
            land = self._generate(world_seed)
        self._episode = Episode(land, number, seed, self.task_class())
        box = self.box
        box.world.random.seed(seed)
        with box.simulation.active():
            for player in land.players:
                _place(box, player)
            self._episode.task.set_up(box, land.players)
        box.settle()
        self._events.queue.clear()

    def step(self, controls: Mapping[int, Controls]) -> dict[int, Outcome]:
        """Run one step. An agent that is left out does nothing, and has no outcome."""
        box, episode = self.box, self.episode
        task, players = episode.task, episode.land.players
        episode.steps.append(controls)
        is_late = len(episode.steps) * TICKS_PER_STEP >= task.seconds * TICKS_PER_SECOND
        outcomes = {}
        with box.simulation.active():
            for tick in range(TICKS_PER_STEP):
                for agent, player in enumerate(players):
                    apply(box.world, player, controls.get(agent, NOTHING), tick)
                box.simulation.schedule.tick()
            for event in self._events:
                task.notice(box, event)
            for agent in controls:
                reward = float(task.reward(box, players[agent]))
                is_over = bool(task.is_over(box, players[agent]))
                info = {"is_success": is_over and bool(task.is_solved(box, players[agent]))}
                outcomes[agent] = Outcome(reward, is_over, is_late and not is_over, info)
        return outcomes

    def snapshot(self, random: np.random.Generator, agents: Sequence[str] = ()) -> Moment:
        return Moment(self.episode.copy(), self.box.snapshot(), deepcopy(random), tuple(agents))

    def restore(self, moment: Moment) -> np.random.Generator:
        """Go back to a moment, even one in another world, and give a copy of its random generator."""
        if not isinstance(moment, Moment):
            raise TypeError(
                f"restore takes what an environment's snapshot() gave, not {type(moment).__name__}"
            )
        if type(moment.episode.task) is not self.task_class:
            taken = type(moment.episode.task).__name__
            raise ValueError(
                f"this snapshot is of {taken}, and the environment plays {self.task_class.__name__}"
            )
        if not self._episode or self._episode.land.seed != moment.episode.land.seed:
            self._open(moment.episode.land.seed)
        self.box.restore(moment.simulation)
        self._events.queue.clear()
        self._episode = moment.episode.copy()
        return deepcopy(moment.random)

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Record the episode by playing it again in a second world, so that stepping never pays for it."""
        episode = self.episode
        with closing(Arena(self.task_class)) as again, TemporaryDirectory() as folder:
            again.begin(episode.land.seed, episode.seed)
            with again.box.record(draft := Path(folder, Path(path).name)):
                for controls in episode.steps:
                    again.step(controls)
            if again.box.digest() != self.box.digest():
                raise GameError(
                    "this episode cannot be saved, because its actions did not lead to the same state again: "
                    "the world was changed between steps, or chance was taken from outside world.random"
                )
            shutil.move(draft, path)

    def close(self) -> None:
        if self._box:
            self._box.close()
        self._box = self._episode = None

    def _open(self, seed: int) -> Sandbox:
        self.close()
        task = self.task_class
        self._box = Sandbox(
            mods=task.mods, seed=seed, generator=task.generator, weather=True, keep_events=False
        )
        self._box.simulation.schedule.is_timed = False
        self._events = self._box.world.events.reader(object)
        return self._box

    def _generate(self, seed: int) -> Land:
        box = self._open(seed)
        players = [box.add_player(name=f"agent_{agent}") for agent in range(self.task_class.agents)]
        for player in players:
            box.get(player, Viewer).distance = self.task_class.view_distance
        box.settle()
        box.step()  # The players join, and the systems learn of the land.
        return Land(seed, players, box.snapshot())


def _place(box: Sandbox, player: int) -> None:
    """Stand a player anywhere in the spawn point's column, round which the land is already loaded."""
    world = box.world
    home = column_at(world.spawn_point)
    walk = stroll(world, cell_at(world.spawn_point), START_BLOCKS)
    places = [feet for cell in walk if column_at(feet := middle_of(cell, 0)) == home]
    teleport(player, world.random.choice(places))
    box.get(player, Intent).yaw = world.random.randrange(round(360 / TURN_DEGREES)) * TURN_DEGREES
