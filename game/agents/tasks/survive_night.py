"""Staying alive from dusk to dawn."""

from collections.abc import Sequence

from components import Difficulty, Health
from components.rules import DAWN_HOUR
from game.agents.task import Task
from game.testing import Sandbox

EVENING_HOUR = 18.0
"""Night falls some forty seconds after this."""
NIGHT_HOURS = 24 + DAWN_HOUR - EVENING_HOUR
LASTING_SHARE = 0.5
"""The share of the reward that is earned as the night passes. The rest comes at dawn."""


class SurviveNight(Task):
    """Start at sunset with nothing, in a hard world, and be alive at dawn, some ten minutes later."""

    seconds = 600.0
    holds = ("dirt", "sand", "#log")

    def set_up(self, box: Sandbox, players: Sequence[int]) -> None:
        box.world.rules.difficulty = Difficulty.HARD
        box.world.clock.hour = EVENING_HOUR

    def progress(self, box: Sandbox, player: int) -> float:
        return LASTING_SHARE * _hours_passed(box) / NIGHT_HOURS

    def is_solved(self, box: Sandbox, player: int) -> bool:
        return _hours_passed(box) >= NIGHT_HOURS and box.get(player, Health).points > 0


def _hours_passed(box: Sandbox) -> float:
    clock = box.world.clock
    return clock.day * 24 + clock.hour - EVENING_HOUR
