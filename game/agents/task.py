"""`Task`: what an agent is asked to do."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from gymnasium import Space

from components import Health
from game.modding.discovery import ModSource
from game.testing import Sandbox


class Task:
    """A set-up, a reward and an end. Subclass it, and give the class to `register`.

    Each episode has a new instance. Keep what it must remember in its attributes, which a snapshot copies,
    and do not keep the `box`. A rule of the world, such as a new block or system, belongs in a mod.
    """

    seconds: float = 60.0
    """The game time after which an episode is truncated."""
    agents: int = 1
    mods: Sequence[ModSource] = ()
    generator: str = "default"
    view_distance: int = 1
    """How far the land streams round each agent, in columns. One more column than this is lit."""
    crafts: Sequence[str] = ()
    smelts: Sequence[str] = ()
    holds: Sequence[str] = ()
    """Items or `#tags`. Each of these three adds a discrete action, such as `craft stick`."""
    spaces: Mapping[str, Space[Any]] = {}
    """The space of each value that `observe` gives."""

    def set_up(self, box: Sandbox, players: Sequence[int]) -> None:
        """Arrange the world, in which the players already stand. Take chance from `box.world.random`."""

    def notice(self, box: Sandbox, event: object) -> None:
        """Hear of each event of a step, such as a `BlockBroken`, before the step is rewarded."""

    def observe(self, box: Sandbox, player: int) -> dict[str, Any]:
        """What an agent is told besides what it sees and carries, such as where its goal is."""
        return {}

    def is_solved(self, box: Sandbox, player: int) -> bool:
        """Whether an agent has done what was asked."""
        return False

    def is_over(self, box: Sandbox, player: int) -> bool:
        """Whether an agent's episode has terminated. By default: once it is solved, or they have died."""
        return self.is_solved(box, player) or box.get(player, Health).points <= 0

    def progress(self, box: Sandbox, player: int) -> float:
        """How far an agent has come, from 0 at the start towards 1. The default `reward` follows it."""
        return 0.0

    def reward(self, box: Sandbox, player: int) -> float:
        """The reward for the step just taken. By default it is the change in `progress`, with 1 for solved.

        This is potential-based shaping. Undoing something costs what doing it earned, so no loop pays.
        """
        progress = 1.0 if self.is_solved(box, player) else self.progress(box, player)
        before = self._rewarded.get(player, 0.0)
        self._rewarded[player] = progress
        return progress - before

    @cached_property
    def _rewarded(self) -> dict[int, float]:
        """The sum of each player's rewards so far."""
        return {}
