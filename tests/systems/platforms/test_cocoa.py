"""The game's window on pyglet's own code for macOS, with mocks in place of Cocoa itself.

Events go in through pyglet's view, as macOS would send them, and are read where the top screen gets them.
"""

import sys
from collections import deque
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import MagicMock, call, patch

import pyglet
import pytest

SHIFT, COMMAND = 1 << 17, 1 << 20
W, A, V, PERIOD, ONE, SEMICOLON, LEFT_OPTION, RETURN = 0x0D, 0x00, 0x09, 0x2F, 0x12, 0x29, 0x3A, 0x24
"""macOS's codes for the keys in these places."""
RELOADED = (
    "pyglet.window.cocoa",
    "pyglet.libs.darwin",
    "pyglet.app.cocoa",
    "systems.platforms",
    "game.screens",
)


@pytest.fixture
def mac(gl):
    cocoa = MagicMock(NSShiftKeyMask=SHIFT, NSCommandKeyMask=COMMAND, cfstring_to_string=lambda text: text)
    cocoa.NSAlphaShiftKeyMask, cocoa.NSControlKeyMask = 1 << 16, 1 << 18
    cocoa.NSAlternateKeyMask, cocoa.NSFunctionKeyMask = 1 << 19, 1 << 23
    cocoa.NSRectEncoding = cocoa.PyObjectEncoding = cocoa.NSSizeEncoding = cocoa.NSUIntegerEncoding = b""
    cocoa.ObjCSubclass.return_value.method = lambda encoding: lambda function: function
    darwin = MagicMock(cocoapy=cocoa, ObjCSubclass=cocoa.ObjCSubclass, NSLeftAlternateKeyMask=0x20)
    darwin.PyObjectEncoding, darwin.__path__ = b"", [f"{pyglet.__path__[0]}/libs/darwin"]
    darwin.__spec__ = None
    del darwin.quartzkey  # That one is real.
    for package in ("pyglet.libs", "pyglet.app", "pyglet.window", "game.screens.window.window"):
        import_module(package)

    with (
        patch.dict(sys.modules) as modules,
        patch.dict(vars(sys.modules["pyglet.app"])),
        patch.dict(vars(sys.modules["pyglet.window"])),
        patch.dict(vars(sys.modules["systems"])),
        patch.dict(vars(sys.modules["game"])),
        patch.dict(pyglet.options.__dict__, dpi_scaling="platform"),
    ):
        for name in [name for name in modules if name.startswith(RELOADED)]:
            del modules[name]
        modules |= {"pyglet.libs.darwin": darwin, "pyglet.libs.darwin.cocoapy": cocoa}
        modules |= {"pyglet.display.cocoa": MagicMock(), "pyglet.window.cocoa.pyglet_delegate": MagicMock()}
        modules["pyglet.window"].Window = import_module("pyglet.window.cocoa").CocoaWindow
        with patch("sys.platform", "darwin"), patch.dict(vars(pyglet.window)):
            pyglet.window.Window = modules["pyglet.window"].Window
            import_module("systems.platforms.native")
        yield Mac(cocoa)


class Mac:
    """A Retina Mac with the game's window open on a menu."""

    def __init__(self, cocoa):
        self.cocoa, self.screen = cocoa, MagicMock(plays=False)
        self.window = window = object.__new__(import_module("game.screens.window.window").Window)
        window._stack, window._shortcut = SimpleNamespace(top=self.screen), lambda name: False
        window._notches, window._settling = (
            import_module("game.screens.window.controls").ScrollAccumulator(),
            0,
        )
        window._event_queue, window._allow_dispatch_event, window._was_closed = deque(), True, True
        window._nswindow = MagicMock(backingScaleFactor=lambda: 2.0)
        window._mouse_in_window, window._fail = True, pytest.fail
        window._nsview = MagicMock()
        self.text_view = window._nsview._textview
        self.text_view.hasMarkedText.return_value = False
        self.view = sys.modules["pyglet.window.cocoa.pyglet_view"].PygletView_Implementation
        self.use_layout({})

    def use_layout(self, characters):
        """What each key code types."""

        def read(event, room, length, typed):
            character = characters.get(event.value - 1, "")
            length.contents.value, typed[0] = len(character), ord(character or "\0")

        self.cocoa.quartz.CGEventCreateKeyboardEvent = MagicMock(side_effect=lambda _, code, down: code + 1)
        self.cocoa.quartz.CGEventKeyboardGetUnicodeString = read

    def send(self, method, **fields):
        event = MagicMock(**{f"{name}.return_value": value for name, value in fields.items()})
        self.cocoa.ObjCClass("NSApplication").sharedApplication().currentEvent.return_value = event
        getattr(self.view, method)(MagicMock(_window=self.window), event)

    def key(self, method, code, typed, flags=0):
        self.send(
            method, keyCode=code, charactersIgnoringModifiers=typed, modifierFlags=flags, isARepeat=False
        )

    def scroll(self, x=0.0, y=0.0, trackpad=False):
        self.send("scrollWheel_", deltaX=x, deltaY=y, hasPreciseScrollingDeltas=trackpad)


@pytest.mark.parametrize(
    ("code", "typed", "flags", "name"),
    [
        (ONE, "!", SHIFT, "1"),
        (W, "z", 0, "w"),
        (A, "q", 0, "a"),
        (W, "ц", 0, "w"),
        (SEMICOLON, "m", 0, "semicolon"),
    ],
    ids=["a digit while sneaking", "French W", "French A", "Russian", "French M"],
)
def test_a_key_is_known_by_its_position(mac, code, typed, flags, name):
    mac.key("keyDown_", code, typed, flags)
    mac.key("keyUp_", code, typed)
    assert mac.screen.mock_calls == [call.press(name, bool(flags)), call.release(name)]


def test_option_is_alt(mac):
    mac.key("flagsChanged_", LEFT_OPTION, "", 0x20)
    assert mac.screen.mock_calls == [call.press("lalt", False)]


@pytest.mark.parametrize(
    ("layout", "pasting", "other"),
    [
        ({V: "v", PERIOD: "."}, V, PERIOD),
        ({V: "k", PERIOD: "v"}, PERIOD, V),
        ({V: "м", PERIOD: "ю"}, V, PERIOD),
    ],
    ids=["US", "Dvorak", "Russian"],
)
def test_command_and_the_key_marked_v_pastes(mac, layout, pasting, other):
    mac.use_layout(layout)
    mac.window.get_clipboard_text = lambda: "pasted"
    mac.key("keyDown_", other, layout[other], COMMAND)
    mac.screen.type.assert_not_called()
    mac.key("keyDown_", pasting, layout[pasting], COMMAND)
    mac.screen.type.assert_called_once_with("pasted")


def test_a_key_is_shown_as_the_layout_marks_it(mac):
    mac.use_layout({W: "z", A: "ф"})
    assert [mac.window.legend(name) for name in ("w", "a", "d", "space")] == ["Z", "A", "D", "Space"]


def test_each_slow_click_of_the_wheel_is_one_step_in_its_own_direction(mac):
    mac.scroll(y=-0.1)
    mac.scroll(y=-0.1)
    mac.scroll(y=4.5)
    mac.scroll(x=-0.1)  # Shift is down.
    assert mac.screen.mock_calls == [call.scroll(1), call.scroll(1), call.scroll(-1), call.scroll(1)]


def test_a_trackpad_adds_up_its_fractions(mac):
    for _ in range(9):
        mac.scroll(y=-0.25, trackpad=True)
    assert mac.screen.mock_calls == [call.scroll(1)] * 2


def test_the_mouse_turns_as_far_with_a_button_held(mac):
    mac.window.captured = True
    mac.send("mouseMoved_", deltaX=10, deltaY=4)
    mac.send("mouseDragged_", deltaX=10, deltaY=4, modifierFlags=0)
    assert mac.screen.mock_calls == [call.turn(10, -4)] * 2


def test_leaving_full_screen_gives_the_window_its_old_size(mac):
    window = mac.window
    window._width, window._height, window._screen = 1280, 720, MagicMock(width=1440, height=900)
    window.get_framebuffer_size = lambda: (2 * window._width, 2 * window._height)
    window._recreate = window.get_location = window.set_location = MagicMock()
    window.set_fullscreen(True)
    assert (window._width, window._height) == (1440, 900)
    window.set_fullscreen(False)
    assert (window._width, window._height) == (1280, 720)


def test_a_menu_keeps_its_pointer_when_the_focus_comes_back(mac):
    mac.window._mouse_exclusive = True  # As pyglet's delegate has just set it.
    mac.window.dispatch_event("on_activate")
    assert not mac.window._mouse_exclusive


@pytest.mark.parametrize(("saved", "reply"), [(True, 1), (False, 0)])
def test_quitting_from_the_menu_goes_ahead_only_once_the_game_has_saved(mac, saved, reply):
    mac.window._terminate = MagicMock(return_value=saved)
    with patch.object(pyglet.app, "windows", [mac.window]):
        assert sys.modules["systems.platforms.cocoa"].applicationShouldTerminate_(None, None) == reply
    mac.window._terminate.assert_called_once()


def test_the_enter_that_confirms_a_composition_does_not_also_send_the_line(mac):
    for code, typed, composing in ((A, "a", True), (RETURN, "\r", False)):
        mac.text_view.hasMarkedText.return_value = composing
        mac.key("keyDown_", code, typed)
    mac.screen.press.assert_not_called()
    mac.key("keyDown_", RETURN, "\r")
    mac.screen.press.assert_called_once_with("enter", False)


def test_in_play_a_key_walks_and_what_the_input_method_made_of_it_is_dropped(mac):
    mac.window.use_input_method(False)
    mac.text_view.hasMarkedText.return_value = True
    mac.key("keyDown_", W, "w")
    mac.screen.press.assert_called_once_with("w", False)
    mac.text_view.inputContext().discardMarkedText.assert_called_once()


def test_a_mouse_that_is_captured_from_outside_the_window_turns_the_view(mac):
    mac.window._mouse_in_window, mac.window.set_exclusive_mouse = False, MagicMock()
    mac.window.capture_mouse(True)
    mac.send("mouseMoved_", deltaX=10, deltaY=0)
    mac.screen.turn.assert_called_once_with(10, 0)


def test_an_error_in_a_key_handler_reaches_the_game_and_not_cocoa(mac):
    mac.window._fail, mac.screen.press.side_effect = MagicMock(), (error := ValueError())
    mac.key("keyDown_", W, "w")
    mac.window._fail.assert_called_once_with(error)


def test_a_gamepad_is_retained_so_that_closing_it_after_it_is_unplugged_is_safe(mac):
    open_controller, controller = import_module("systems.platforms.gamepads").open_controller, MagicMock()
    with patch("sys.platform", "darwin"):
        open_controller(controller)
    mac.cocoa.cf.CFRetain.assert_called_once_with(controller.device.device.device_ref)
