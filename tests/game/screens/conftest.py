"""The real game in a real window, on a private X server, driven by xdotool."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import ImageGrab

from components import Rules
from game.world_file.file import WorldFile
from game.world_file.library import path_for
from game.world_file.records import Header
from tests.forking import start_game
from tests.machine import lacking

PROBE = Path(__file__).with_name("probe.py")
UNICODE_KEYSYMS = 0x1000000
SMALL = 640, 360
"""Half the usual size each way. Drawing is most of what these tests wait for."""
CORNER = 3, 3
"""A place for the pointer that is inside every new window, and on no button."""
TIMEOUT_SECONDS = 60
"""Seconds. Only a failure waits this long, or a first launch that has to compile."""


@pytest.fixture
def display(gl):
    if missing := [tool for tool in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(tool)]:
        lacking(f"{' and '.join(missing)} not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2560x1440x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


class Game:
    """Drives one running game: sends it keys and clicks, and waits on the state that `probe.py` reports."""

    def __init__(self, display, folder, start, small=True):
        """`start` is given the environment and a file for all output, and gives the game's process."""
        self.display, self.report, self.log = display, folder / "probe.json", folder / "output.txt"
        self.env = os.environ | {"DISPLAY": display, "PROBE": str(self.report), "LANG": "C.UTF-8"}
        others = self.windows()
        self.report.unlink(missing_ok=True)
        if not others:
            self._prepare_desktop()
        self.process = start(self.env, self.log)
        [self.window] = self.until(lambda: self.windows() - others)
        if small:
            self.do("windowsize", "--sync", self.window, *SMALL)
        self.do("windowfocus", self.window)
        if others:  # Until now, another game may have held the pointer.
            self.do("mousemove", *CORNER)

    def _prepare_desktop(self):
        """Park the pointer and clear the focus now, because a world can open before its window is found.

        A later move would turn the view. And with no window manager the focus at first follows the pointer,
        so the window would lose it for a moment on being given it, and the game would pause.
        """
        from Xlib import X
        from Xlib.display import Display

        server = Display(self.display)
        server.screen().root.warp_pointer(*CORNER)
        server.set_input_focus(X.NONE, X.RevertToNone, X.CurrentTime)
        server.sync()
        server.close()

    def run(self, *command):
        return subprocess.run(
            [*map(str, command)], env=self.env, capture_output=True, text=True
        ).stdout.strip()

    def windows(self):
        return set(self.do("search", "--name", "^Blockwright - ").split())

    def do(self, *words):
        return self.run("xdotool", *words)

    def until(self, condition):
        """Poll `condition` until it gives something true, and return that."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (result := condition()):
            assert self.process.is_alive(), self.log.read_text()
            assert time.monotonic() < deadline, (self.report.exists() and self.state, self.log.read_text())
            time.sleep(0.05)
        return result

    def shows(self, caption):
        """Wait until the window's title names the screen `caption`."""
        self.until(lambda: self.do("getwindowname", self.window) == f"Blockwright - {caption}")

    def enters(self, world):
        """Wait until a world with the probe is being played, and takes the mouse's movements.

        It ignores them for a few frames after the window has been resized.
        """
        self.shows(world)
        self.until(self.report.exists)
        self.frames()

    def keys(self, keys, then):
        """Press the space-separated keys, and wait for the screen whose caption is `then`."""
        self.do("key", *keys.split())
        self.shows(then)

    @property
    def state(self):
        return SimpleNamespace(**json.loads(self.report.read_text()))

    def reaches(self, **wanted):
        """Wait until the state that the probe reports has these values."""
        self.until(lambda: all(getattr(self.state, name) == value for name, value in wanted.items()))

    def frames(self, count=5):
        """Let the game take in whatever has been sent."""
        target = self.state.frames + count
        self.until(lambda: self.state.frames >= target)
        return self.state

    def stage(self, code):
        """Run a line inside the game, with `world`, `player` and the public names."""
        self.report.with_suffix(".next").write_text(code)
        self.report.with_suffix(".next").replace(self.report.with_suffix(".py"))
        self.until(lambda: not self.report.with_suffix(".py").exists())
        self.frames(3)

    def picture(self):
        place = dict(
            line.split("=") for line in self.do("getwindowgeometry", "--shell", self.window).splitlines()
        )
        x, y, width, height = (int(place[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display).convert("RGB")

    def type_unusual(self, text):
        """Type letters that the keyboard lacks. xdotool would lend each a key too briefly for a busy game."""
        from Xlib.display import Display

        server = Display(self.display)
        first, last = server.display.info.min_keycode, server.display.info.max_keycode
        mapping = server.get_keyboard_mapping(first, last - first + 1)
        spare = [first + number for number, symbols in enumerate(mapping) if not any(symbols)][-len(text) :]
        for keycode, letter in zip(spare, text, strict=True):
            keysym = ord(letter) if ord(letter) < 256 else UNICODE_KEYSYMS + ord(letter)
            server.change_keyboard_mapping(keycode, [(keysym, keysym)])
        server.sync()
        server.close()
        self.do("key", *spare)

    def close_window(self):
        """What a window manager sends when the close button is clicked."""
        from Xlib.display import Display
        from Xlib.protocol.event import ClientMessage

        server = Display(self.display)
        window = server.create_resource_object("window", int(self.window))
        data = (32, [server.intern_atom("WM_DELETE_WINDOW"), 0, 0, 0, 0])
        window.send_event(
            ClientMessage(window=window, client_type=server.intern_atom("WM_PROTOCOLS"), data=data)
        )
        server.sync()
        server.close()

    def ends(self, status=0):
        """Wait for the process to exit with `status`, and return its output."""
        self.process.join(TIMEOUT_SECONDS)
        assert self.process.exitcode == status, self.log.read_text()
        return self.log.read_text()


@pytest.fixture
def launch(display, home, tmp_path):
    games = []
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text("view_distance = 2\nframe_cap = 30\n")

    def launch(*arguments, afresh=False, **options):
        def start(env, log):
            return start_game(arguments, env, log, log, afresh)

        (folder := tmp_path / f"game {len(games)}").mkdir()
        games.append(Game(display, folder, start, **options))
        return games[-1]

    yield launch
    for game in games:
        game.process.kill()
        game.process.join()


@pytest.fixture
def play(launch):
    """Start a game in a flat world called Meadow, with the probe."""

    def play(*arguments, **options):
        if not path_for("Meadow").exists():
            WorldFile.create(
                path_for("Meadow"), Header(seed=1, generator="flat", rules=Rules(spawning=False))
            )
        game = launch("play", "Meadow", "--mod", PROBE, *arguments, **options)
        game.enters("Meadow")
        return game

    return play
