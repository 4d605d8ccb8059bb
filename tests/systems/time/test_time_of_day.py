import pytest

from game.testing import Sandbox
from systems import TimeOfDaySystem


def test_a_day_is_twenty_minutes():
    with Sandbox([TimeOfDaySystem]) as box:
        box.run(seconds=50)
        assert box.world.clock.hour == pytest.approx(13)


def test_midnight_starts_the_next_day():
    with Sandbox([TimeOfDaySystem]) as box:
        box.world.rules.day_length = 4
        box.run(seconds=3)
        assert (box.world.clock.day, box.world.clock.hour) == (1, pytest.approx(6))
