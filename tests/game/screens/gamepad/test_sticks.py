from math import atan2, hypot

import pytest

from game.screens.gamepad.isometric_pointer import MAX_BLOCKS, steered
from game.screens.gamepad.key_repeat import KeyRepeat
from game.screens.gamepad.sticks import direction_of, with_response_curve, without_dead_zone


def test_the_dead_zone_is_a_circle():
    assert without_dead_zone((0.14, 0.14), 0.2) == (0, 0)
    assert min(without_dead_zone((0.15, 0.15), 0.2)) > 0
    assert without_dead_zone((0, 0), 0) == (0, 0)


def test_past_the_dead_zone_a_tilt_runs_smoothly_from_nothing_to_one():
    lengths = [without_dead_zone((0, tilt), 0.2)[1] for tilt in (0.201, 0.575, 0.95, 1)]
    assert lengths == pytest.approx([0, 0.5, 1, 1], abs=0.002)
    assert hypot(*without_dead_zone((1, 1), 0.2)) == pytest.approx(1)


def test_neither_the_dead_zone_nor_the_response_curve_bends_a_direction():
    assert atan2(*with_response_curve(without_dead_zone((0.1, -0.6), 0.2))) == pytest.approx(atan2(0.1, -0.6))


def test_the_response_curve_slows_small_tilts_and_leaves_a_full_one():
    assert with_response_curve((-0.5, 0)) == (-0.25, 0)
    assert with_response_curve((0.6, 0.8)) == pytest.approx((0.6, 0.8))


def test_a_stick_keeps_its_direction_until_it_is_well_back():
    direction, seen = None, []
    for tilt in ((0.5, 0), (0.6, 0), (0.5, 0), (0.6, 0.7), (0.2, 0.9), (0, 0.3)):
        seen.append(direction := direction_of(tilt, direction))
    assert seen == [None, "right", "right", "right", "up", None]


@pytest.mark.parametrize("frames_a_second", [30, 144])
def test_a_held_button_repeats_after_a_delay_at_the_same_rate_on_any_screen(frames_a_second):
    repeat = KeyRepeat()
    repeat.press("down")
    frames = [repeat.advance(1 / frames_a_second) for _ in range(2 * frames_a_second)]
    assert frames.index("down") / frames_a_second == pytest.approx(0.4, abs=0.04)
    assert frames.count("down") == 18


def test_only_the_last_button_repeats_and_only_its_own_release_stops_it():
    repeat = KeyRepeat()
    repeat.press("down")
    repeat.press("left")
    repeat.release("down")
    assert repeat.advance(5) == "left"
    repeat.release("left")
    assert repeat.advance(5) is None


def test_the_isometric_pointer_stays_near_the_player_and_on_the_screen():
    assert steered((0, 0), (1, 0), zoom=12, dt=9) == pytest.approx((MAX_BLOCKS / 12, 0))
    assert -1 < steered((0, 0), (0, -1), zoom=4, dt=9)[1] < -0.9
