import subprocess
import sys

from tests.machine import ROOT

PROGRAM = """
import sys
import game.cli
from game.screens.window.context import starting_graphics
from systems.platforms.graphics import DRAWS_WITH_NO_DISPLAY

with starting_graphics(headless=DRAWS_WITH_NO_DISPLAY):
    import game.screens.app
print(*sys.modules)
"""
SLOW_AND_UNNEEDED = {
    "websockets",
    "game.network.protocol.messages",
    "pyglet.font",
    "pyglet.media",
    "gymnasium",
}


def test_opening_the_window_imports_nothing_that_playing_alone_does_not_need(gl):
    imported = set(subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=ROOT, text=True).split())
    assert "game.screens.play.playing" in imported
    assert not imported & SLOW_AND_UNNEEDED
