"""The replay's screen, drawn with no window."""

from contextlib import ExitStack, closing
from types import SimpleNamespace

import numpy as np
import pytest

from components import View
from game import snapshots
from game.modding.discovery import ModChoice
from game.replays.file import replays_folder
from game.replays.playback import Playback
from game.settings.file import SettingsFile
from game.world_file.library import name_of

SIZE = 320, 180
FRAME_SECONDS = 0.05


class Viewer:
    """Stands in for the application's loop and its window."""

    def __init__(self, folder, cleanup):
        from game.screens.capture.screenshot import framebuffer
        from game.screens.gamepad.labels import Labels
        from game.screens.shell import Shell
        from game.screens.ui.canvas import Canvas
        from game.screens.ui.notices import Notices
        from game.screens.ui.screen import Screen, ScreenStack
        from systems.rendering.display import Display

        settings = SettingsFile(folder / "settings.toml")
        settings.values.view_distance = 1
        self.sounds, self.entered, self.words = [], [], []
        self.stack = ScreenStack(lambda: None)
        self.stack.push(Screen())
        self.shell = Shell(
            self.stack,
            settings,
            Notices(),
            Display(*SIZE, offscreen=cleanup.enter_context(framebuffer(SIZE))),
            SimpleNamespace(play=lambda file, *_: self.sounds.append(file)),
            ModChoice(only_given=True),
            str,
            lambda: None,
            Labels(settings.values, str),
            str,
            None,
        )
        self.canvas = cleanup.enter_context(closing(Canvas()))
        self.canvas.text = lambda text, *_, **__: self.words.append(text)
        cleanup.callback(self.stack.pop_to, keep=0)

    def open(self, path):
        from game.screens.replay.opening import open_replay

        open_replay(self.shell, path, self.entered.append, lambda: None)
        self.screen = self.stack.top
        while self.screen.has_background and not self.screen.plays:
            self.screen.draw_background(0, on_top=True)
        self.frame(0)

    def frame(self, dt=FRAME_SECONDS):
        if self.screen in self.stack.screens and self.screen.has_background:
            self.screen.draw_background(dt, on_top=self.stack.top is self.screen)
        self.words.clear()
        self.canvas.begin(SIZE, 100)
        self.stack.top.draw(self.canvas, dt)

    def keys(self, keys):
        for key in keys.split():
            screen = self.stack.top
            screen.press(key, shift=False)
            self.frame()
            screen.release(key)

    def seek(self, tick):
        transport, scene = self.screen.transport, self.screen.scene
        transport.paused = True
        transport.seek(tick)
        while transport.is_seeking or scene.terrain.update(scene.camera.eye):
            assert self.screen in self.stack.screens, self.words
            self.frame(10)
        self.frame(10)

    def picture(self):
        from game.screens.capture.screenshot import read_pixels

        return np.asarray(read_pixels(SIZE), int)


@pytest.fixture
def viewer(gl, tmp_path):
    with ExitStack() as cleanup:
        yield Viewer(tmp_path, cleanup)


def test_no_way_of_watching_changes_the_replay_and_a_seek_back_shows_the_same_picture(viewer, recording):
    viewer.open(recording)
    screen = viewer.screen
    viewer.seek(10)
    dark = viewer.picture()
    viewer.seek(50)
    assert viewer.picture().mean() > dark.mean() + 10
    viewer.seek(10)
    assert np.abs(viewer.picture() - dark).mean() < 1

    viewer.seek(28)
    viewer.keys("space c")
    assert "Ann: hello" in viewer.words
    assert len([file for file in viewer.sounds if "hurt" in file.name]) == 1  # Seeks over it were silent.
    viewer.keys("c")
    assert screen.scene.camera.view is View.ISOMETRIC
    viewer.keys("w e")
    assert screen.scene.free_camera
    viewer.keys("tab f4 m tab")
    viewer.stack.top.type("gravity")
    viewer.keys("enter")
    assert {"Ann", "Velocity", "Gravity"} <= {*viewer.words}
    viewer.keys("escape")
    assert viewer.stack.top is screen
    assert not screen.playback.simulation.schedule.switched_off
    viewer.seek(100)
    assert "Inventory" in viewer.words
    viewer.keys("tab")
    assert ("Bo" in viewer.words, "Inventory" in viewer.words) == (True, False)
    viewer.seek(40)  # Before Bo came.
    assert "Ann" in viewer.words

    viewer.keys("space")
    while not screen.transport.paused:
        viewer.frame(0.25)
    with closing(Playback(recording)) as unwatched:
        unwatched.seek(unwatched.length)
        assert snapshots.digest(screen.playback.simulation) == snapshots.digest(unwatched.simulation)
    assert screen.playback.diverged_at is None


def test_the_timeline_is_dragged_and_the_moment_on_screen_becomes_a_test_or_a_world(viewer, recording):
    viewer.open(recording)
    screen = viewer.screen
    viewer.keys("space")
    y = screen._timeline.rect.middle[1]
    screen.point(600, y)
    screen.press("mouse_left", shift=False)
    screen.point(viewer.canvas.width / 2, y - 50)
    screen.release("mouse_left")
    viewer.seek(screen.transport.tick)
    viewer.keys("t t")
    tests = sorted(replays_folder().glob("*.py"))
    assert [path.name for path in tests] == ["test_night_tick_60.py", "test_night_tick_60_2.py"]
    assert "until=1.0" in tests[0].read_text()
    viewer.keys("escape")
    viewer.stack.top.edit("up")
    viewer.keys("enter")
    assert (len(viewer.stack.screens), [*map(name_of, viewer.entered)]) == (1, ["Start of night"])


def test_a_replay_without_its_mod_says_so_and_says_when_it_goes_astray(viewer, sandbox, tmp_path):
    (mod := tmp_path / "lucky.py").write_text(
        "from systems import System\n"
        "class Luck(System):\n"
        "    def process(self, dt):\n"
        "        self.world.random.random()\n"
        "def setup(mod):\n"
        "    mod.add_system(Luck)\n"
    )
    box = sandbox(generator="flat", mods=[mod])
    with box.record(tmp_path / "lucky.replay"):
        box.step(10)
    viewer.open(tmp_path / "lucky.replay")
    assert "lucky" in " ".join(viewer.words)
    assert "Open its starting world" in viewer.words
    viewer.keys("escape")
    assert "no longer matches" in " ".join(viewer.words)
    viewer.keys("escape")
    assert viewer.stack.top is viewer.screen
    assert {"Nobody", "Free camera"} <= {*viewer.words}


def test_a_file_that_is_no_recording_is_refused_in_a_dialog(viewer, tmp_path):
    (tmp_path / "a.replay").write_text("hello")
    viewer.open(tmp_path / "a.replay")
    assert (viewer.stack.top.caption, viewer.words[-1]) == ("The replay did not open", "Back")
