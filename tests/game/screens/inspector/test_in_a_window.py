"""The inspector and the replays in the real window, by keyboard and by gamepad."""

import pytest

from tests.game.screens.gamepad.conftest import with_pad  # noqa: F401


def test_a_jump_is_stepped_through_with_gravity_off_and_then_watched_from_the_title(play, with_pad):  # noqa: F811
    game, pad = with_pad(play)
    game.reaches(still=True)
    game.keys("F4", then="Inspector")
    game.do("key", "m", "p", "Tab", "type", "grav")
    game.do("key", "Return", "Tab")
    pad.reads("Switched off: Gravity")
    paused = game.frames()
    game.do("keydown", "space", "key", "period")
    game.reaches(ticks=paused.ticks + 1)
    game.do("keyup", "space")
    pad.tap("right_shoulder")
    stepped = game.frames()
    assert stepped.ticks == paused.ticks + 2
    assert stepped.position[1] == pytest.approx(64.3, abs=0.1)
    pad.tap("right_trigger back", then="Meadow")
    pad.reads("Velocity")
    game.reaches(still=True)

    game.do("key", "F6")
    pad.reads(".replay")
    pad.tap("start dpad_up a", then="Title")
    pad.tap("dpad_up dpad_up dpad_right dpad_right a", then="Replays")
    pad.tap("a")
    game.until(lambda: pad.ask("stack.top.plays"))
    pad.tap("dpad_right " * 3)
    game.until(lambda: pad.ask("stack.top.transport.paused"))
    assert pad.ask("stack.top.playback.diverged_at") is None
    game.do("mousemove", "--window", game.window, 300, 200, "key", "Home")
    game.until(lambda: pad.ask("stack.top.playback.tick == 0"))
    game.do("mousemove", "--window", game.window, 630, 322, "click", 1)  # The end of the timeline.
    game.until(lambda: pad.ask("stack.top.playback.tick == stack.top.playback.length"))
    pad.tap("back", then="Inspector")
    pad.tap("b b", then="Replay")
    pad.tap("dpad_right dpad_right a", then="Replays")
