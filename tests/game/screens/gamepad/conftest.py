import sys
from functools import partial
from importlib import import_module

import pytest

from tests import forking
from tests.game.screens.gamepad.remote import RemotePad, game_with_gamepads


@pytest.fixture
def fakes(gl):
    """pyglet's input package imports its windows, so the graphics must be set up first."""
    if sys.platform == "linux":
        import_module("pyglet.window.xlib")  # It expects this, which a headless pyglet has not loaded.
    return import_module("tests.game.screens.gamepad.fakes")


@pytest.fixture
def with_pad(monkeypatch):
    """Call `play` or `launch`, and plug a gamepad into that game. Gives the game and the pad."""

    def with_pad(start, *arguments, model="XBOX", **options):
        ours, theirs = forking.context.Pipe()
        with monkeypatch.context() as patch:
            patch.setattr(forking, "_game", partial(game_with_gamepads, theirs))
            game = start(*arguments, **options)
        pad = RemotePad(game, ours)
        pad.plug(model)
        return game, pad

    return with_pad
