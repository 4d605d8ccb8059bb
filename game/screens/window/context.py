"""Getting an OpenGL 3.3 context, or one clear message about why there is none."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

import pyglet

from components import GameError
from systems.platforms.graphics import (
    DRAWS_WITH_NO_DISPLAY,
    DRIVER_ADVICE,
    LIBRARY_ADVICE,
    SOFTWARE_ADVICE,
    create_window,
    leave_out_image_decoders,
)

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

W = TypeVar("W", bound="BaseWindow")
NO_DISPLAY_ADVICE = "Run the game from a desktop. The commands serve and screenshot need no display."


class NoGraphics(GameError):
    """This machine cannot draw the game."""


@contextmanager
def starting_graphics(headless: bool) -> Iterator[None]:
    """Set pyglet's options, and turn a missing graphics library into `NoGraphics`.

    Import any module that needs pyglet's windows inside this block: pyglet reads its options on first import.
    """
    pyglet.options.shadow_window = False
    if "pyglet.window" not in sys.modules:
        pyglet.options.headless = headless
    # By default, some versions make the window half its size on a Retina screen.
    pyglet.options["dpi_scaling"] = "platform"
    # pyglet's own loop takes one of macOS's events for each frame, so input would fall behind.
    pyglet.options.osx_alt_loop = True
    # Checking for errors after every GL call nearly doubles its cost.
    pyglet.options.debug_gl = "BLOCKWRIGHT_DEBUG_GL" in os.environ
    leave_out_image_decoders()
    try:
        # Until this is imported, `from pyglet import gl` gives a stand-in, which slows every call.
        import_module("pyglet.gl")
        yield
    except ImportError as error:
        raise NoGraphics(f"A graphics library is missing: {error} {LIBRARY_ADVICE}") from None


def open_window(create: Callable[..., W], **options: Any) -> W:
    """Make a window of the class `create` with an OpenGL 3.3 core context, or raise `NoGraphics`."""
    from pyglet import gl
    from pyglet.gl.lib import MissingFunctionException
    from pyglet.window import NoSuchConfigException

    try:
        pyglet.display.get_display()
    except Exception as error:  # Each platform raises a class of its own.
        raise NoGraphics(f"There is no display to open a window on ({error}). {NO_DISPLAY_ADVICE}") from None
    config = gl.Config(  # type: ignore[abstract]
        major_version=3, minor_version=3, forward_compatible=True, depth_size=24, double_buffer=True
    )
    refusals = NoSuchConfigException, gl.ContextException, gl.ConfigException, gl.GLException
    try:
        window = create_window(create, config, **options)
    # With no driver, Windows gives a context of version 1.1, in which the window's own shader cannot be made.
    except (*refusals, MissingFunctionException):
        raise _too_old_error(_best_version()) from None
    window.switch_to()
    info = window.context.get_info()
    if not info.have_version(3, 3):
        raise _too_old_error(info.get_version_string())
    return window


@cache
def offscreen_window() -> "BaseWindow":
    """A hidden window, for its context. On Linux the context comes from EGL, and needs no display."""
    with starting_graphics(headless=DRAWS_WITH_NO_DISPLAY):
        window: BaseWindow = open_window(pyglet.window.Window, width=16, height=16, visible=False)
    return window


def _best_version() -> str:
    """The OpenGL version that the driver offers when next to nothing is required, for the error message."""
    from pyglet import gl

    with suppress(Exception):
        anything = gl.Config(major_version=2, minor_version=0)  # type: ignore[abstract]
        window = pyglet.window.Window(1, 1, visible=False, config=anything)
        window.switch_to()
    # On a very old driver, making the window fails, but only once its context is current.
    return gl.current_context.get_info().get_version_string() if gl.current_context else "none"


def _too_old_error(found: str) -> NoGraphics:
    return NoGraphics(
        f"Blockwright needs OpenGL 3.3, and this machine offers {found}. {DRIVER_ADVICE}{SOFTWARE_ADVICE}"
    )
