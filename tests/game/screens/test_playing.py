import os
import signal
import time

import esper
import numpy as np
import pytest
from PIL import Image

from components import Intent, Player
from game.engine.warm_up import KERNELS
from game.testing import Sandbox
from game.world_file.library import path_for
from tests.game.screens.conftest import PROBE
from tests.machine import refusal, run_game

SLOW_LAND = """
import time
from pathlib import Path

def fill(column):
    while (column.x, column.z) == (-16, -16) and not Path(__file__).with_suffix(".go").exists():
        time.sleep(0.01)
    column.blocks[:, :64, :] = column.id("stone")

def setup(mod):
    mod.add_generator("land", fill)
"""
"""A mod whose world goes on loading until a file appears beside it."""


def place_a_torch(game):
    for pitch in (-22.5, -45):  # One move would leave the window.
        game.do("mousemove_relative", 0, 150)
        game.reaches(pitch=pytest.approx(pitch))
    game.do("click", 3)
    return tuple(game.until(lambda: game.state.placed)[0][:3])


def test_a_player_walks_looks_breaks_a_block_picks_it_up_and_places_it(play):
    game = play(afresh=True, small=False)
    game.do("keydown", "w")
    game.until(lambda: game.state.position[2] < -2)
    game.do("keyup", "w", "mousemove_relative", 300, 0, "mousemove_relative", 0, 300)
    game.reaches(yaw=pytest.approx(45), pitch=pytest.approx(-45), still=True)
    game.do("mousemove_relative", 0, 300, "mousedown", 1)
    [broken] = game.until(lambda: game.state.broken)[:1]
    game.do("mouseup", 1)
    assert broken[1::2] == [63, "grass_block"]
    game.until(lambda: game.state.hotbar[1] and game.state.hotbar[1][0] == "dirt")
    game.do("key", "2", "keydown", "space", "mousedown", 3)
    assert game.until(lambda: game.state.placed)[0][3] == "dirt"
    game.do("keyup", "space", "mouseup", 3, "click", 5)
    game.reaches(slot=2)
    game.close_window()
    assert game.ends() == ""


def test_keys_work_by_position_on_a_french_keyboard_and_under_shift(play):
    game = play()
    game.run("setxkbmap", "fr")
    assert "+fr" in game.run("setxkbmap", "-print")
    game.do("keydown", 25, "keydown", 38, "key", 12)  # The keys at W, A and 3, which now type z, q and ".
    game.reaches(forward=1, strafe=-1, slot=2)
    game.do("keydown", 50, "keyup", 25, "keyup", 38, "key", 11)
    game.reaches(forward=0, strafe=0, slot=1, sneak=True)
    game.do("keydown", 10, "keyup", 50, "keyup", 10, "key", 13)
    game.reaches(slot=3, sneak=False)
    game.do("keydown", 50, "key", 10)
    game.reaches(slot=0)


def test_losing_focus_pauses_and_no_key_sticks_or_is_swallowed(play):
    game = play()
    game.do("keydown", "w")
    game.reaches(forward=1)
    game.do("windowfocus", game.do("search", "--maxdepth", 0, "--name", ""))
    game.shows("Paused")
    game.do("keyup", "w", "windowfocus", game.window)
    game.keys("Escape", then="Meadow")
    game.reaches(forward=0)
    game.do("keydown", "w")
    game.reaches(forward=1)


@pytest.mark.parametrize(("comes_back", "screen"), [(True, "Meadow"), (False, "Paused")])
def test_a_world_opens_paused_only_if_the_player_is_still_away(launch, tmp_path, comes_back, screen):
    slow = tmp_path / "slow.py"
    slow.write_text(SLOW_LAND)
    assert run_game("new", "Meadow", "--mod", slow, "--generator", "slow:land").returncode == 0
    game = launch("play", "Meadow", "--mod", PROBE, "--mod", slow)
    game.shows("Loading")
    game.do("windowfocus", "--sync", game.do("search", "--maxdepth", 0, "--name", ""))
    if comes_back:
        game.do("windowfocus", "--sync", game.window)
    slow.with_suffix(".go").touch()
    game.until(game.report.exists)
    game.frames()
    game.shows(screen)


def test_a_pause_really_pauses_and_the_view_does_not_jump_after_it(play):
    game = play()
    game.do("windowsize", game.window, 901, 555)
    game.frames(8)
    game.keys("Escape", then="Paused")
    paused = game.frames()
    game.do("mousemove", "--window", game.window, 20, 30)
    assert game.frames(10).ticks == paused.ticks
    game.keys("Escape", then="Meadow")
    resumed = game.frames()
    assert (resumed.yaw, resumed.pitch, resumed.ticks > paused.ticks) == (0, 0, True)
    game.do("mousemove_relative", 100, 0)
    game.reaches(yaw=pytest.approx(15), pitch=0)


def test_settings_and_keys_apply_at_once_and_are_kept(play, home):
    game = play()
    game.keys("Escape", then="Paused")
    game.keys("Down Return", then="Settings")
    game.do("key", "Right", "Down", "Right", "Right")
    game.reaches(distance=3, field_of_view=80)
    game.keys("Up Up Return", then="Keys")
    game.keys("Return k Escape", then="Settings")
    game.keys("Escape Escape", then="Meadow")
    game.do("keydown", "k")
    game.reaches(forward=1)
    text = (home / "settings.toml").read_text()
    assert all(line in text for line in ("view_distance = 3", "field_of_view = 80", 'forward = ["k"]'))


def test_f2_saves_what_is_on_screen_and_f11_fills_the_screen(play, home):
    game = play(small=False)
    game.do("key", "F3", "F2")
    game.frames()
    [shot] = (home / "screenshots").iterdir()
    pixels = np.asarray(Image.open(shot), int)
    assert (pixels.shape, pixels[600, 100].argmax(), pixels[200, 640].argmax()) == ((720, 1280, 3), 1, 2)
    assert pixels[8, 1270].sum() < pixels[8, 900].sum() * 0.7  # The debug overlay's dark backing.
    game.do("key", "F11")
    game.frames(6)
    game.do("key", "F2")
    game.frames(3)
    assert sorted(Image.open(shot).size for shot in (home / "screenshots").iterdir()) == [
        (1280, 720),
        (2560, 1440),
    ]


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "leave"])
def test_every_way_out_saves(play, ending):
    game = play()
    cell = place_a_torch(game)
    if ending == "leave":
        game.keys("Escape", then="Paused")
        game.keys("Up Return", then="Title")
        game.do("key", "Up", "Right", "Return")
    else:
        os.kill(game.process.pid, getattr(signal, ending))
    assert game.ends() == ""
    with Sandbox([], world=path_for("Meadow")) as box:
        [(player, _)] = esper.get_component(Player)
        assert (box.blocks[cell], box.count(player, "torch")) == ("torch", 31)
        assert box.get(player, Intent).pitch == pytest.approx(-45)


def test_a_killed_game_loses_at_most_ten_seconds(play):
    game = play()
    cell = place_a_torch(game)
    time.sleep(10)
    game.process.kill()
    game.ends(-9)
    with Sandbox([], world=path_for("Meadow")) as box:
        assert box.blocks[cell] == "torch"


def test_a_crash_saves_the_world_and_says_where_its_log_is(play, home, tmp_path):
    (tmp_path / "sabotage.py").write_text(
        "from game.screens.hud.debug_overlay import DebugOverlay\n"
        "def setup(mod):\n    DebugOverlay.draw = lambda *_, **__: 1 / 0\n"
    )
    game = play("--mod", tmp_path / "sabotage.py")
    cell = place_a_torch(game)
    game.do("key", "F3")
    message = game.ends(1)
    [log] = (home / "logs").glob("crash*")
    assert (str(log) in message, "Traceback" in message) == (True, False)
    for fact in (
        "ZeroDivisionError",
        "pyglet 2.",
        "OpenGL",
        "texture layers",
        "2560 x 1440",
        f"{len(KERNELS)} ready",
        "Sound",
    ):
        assert fact in log.read_text()
    with Sandbox([], world=path_for("Meadow")) as box:
        assert box.blocks[cell] == "torch"


def test_closing_the_window_when_the_save_fails_asks_first(play):
    import resource

    game = play()
    cell = place_a_torch(game)
    resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    game.close_window()
    game.shows("Not saved")
    resource.prlimit(game.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    game.do("key", "Right", "Return")
    game.ends()
    with Sandbox([], world=path_for("Meadow")) as box:
        assert box.blocks[cell] == "torch"


def test_old_opengl_in_a_window_is_one_message_with_both_versions(display):
    message = refusal(run_game(DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1"))
    assert "needs OpenGL 3.3, and this machine offers 2.1" in message
