"""A window on macOS."""

import ctypes
from typing import Any

import pyglet
from pyglet.app import cocoa as cocoa_app
from pyglet.display.base import Screen
from pyglet.libs.darwin import cocoapy, quartzkey
from pyglet.window import key

from systems.platforms.window import PortableWindow

# macOS's key codes, which say where a key is, for the keys that pyglet names by what they type.
_PUNCTUATION = {
    key.GRAVE: quartzkey.QZ_BACKQUOTE,
    key.MINUS: quartzkey.QZ_MINUS,
    key.EQUAL: quartzkey.QZ_EQUALS,
    key.BRACKETLEFT: quartzkey.QZ_LEFTBRACKET,
    key.BRACKETRIGHT: quartzkey.QZ_RIGHTBRACKET,
    key.BACKSLASH: quartzkey.QZ_BACKSLASH,
    key.SEMICOLON: quartzkey.QZ_SEMICOLON,
    key.APOSTROPHE: quartzkey.QZ_QUOTE,
    key.COMMA: quartzkey.QZ_COMMA,
    key.PERIOD: quartzkey.QZ_PERIOD,
    key.SLASH: quartzkey.QZ_SLASH,
}
_ALPHANUMERIC = {
    ord(name): getattr(quartzkey, f"QZ_{name}") for name in "abcdefghijklmnopqrstuvwxyz0123456789"
}
KEY_CODE_OF: dict[int, int] = _PUNCTUATION | _ALPHANUMERIC
OPTION_KEYS = {key.LOPTION: key.LALT, key.ROPTION: key.RALT}
TERMINATE_CANCEL, TERMINATE_NOW = 0, 1
_cocoa: Any = cocoapy

# pyglet looks a key's code up here first, and only then at the character that it types.
quartzkey.keymap.update({code: symbol for symbol, code in KEY_CODE_OF.items()})


class CocoaWindow(PortableWindow):
    """Sizes are in points here, and a Retina screen has two pixels to each."""

    PASTE_MODIFIER = key.MOD_COMMAND
    _composing = False

    @staticmethod
    def units_per_point(screen: Screen) -> float:
        return 1.0

    def position_of(self, symbol: int) -> int | None:
        return OPTION_KEYS.get(symbol, symbol)

    def character_at(self, position: int) -> str:
        """It makes up a press of the key, which is never sent, and reads what that would type."""
        if position not in KEY_CODE_OF:
            return ""
        create = _cocoa.quartz.CGEventCreateKeyboardEvent
        create.restype, create.argtypes = ctypes.c_void_p, [ctypes.c_void_p, ctypes.c_uint16, ctypes.c_bool]
        if not (address := create(None, KEY_CODE_OF[position], True)):
            return ""
        event, length, typed = ctypes.c_void_p(address), ctypes.c_ulong(), (ctypes.c_uint16 * 1)()
        _cocoa.quartz.CGEventKeyboardGetUnicodeString(event, ctypes.c_ulong(1), ctypes.pointer(length), typed)
        _cocoa.cf.CFRelease(event)
        return chr(typed[0]) if length.value else ""

    def input_method_took_key(self) -> bool:
        """pyglet gives each key to the input method, and then reports it whether or not that used it."""
        text_view = self._nsview._textview
        was_composing, self._composing = self._composing, bool(text_view.hasMarkedText())
        if self.input_method_wanted:
            return was_composing or self._composing
        if self._composing:
            text_view.inputContext().discardMarkedText()
            text_view.setString_(text_view.empty_string)
            self._composing = False
        return False

    def capture_mouse(self, captured: bool) -> None:
        super().capture_mouse(captured)
        # Moving the pointer into the window sends no event, and pyglet drops all movement outside it.
        self._mouse_in_window |= captured

    def mouse_counts(self, dx: float, dy: float, dragging: bool) -> tuple[float, float]:
        # pyglet multiplies a plain movement by the screen's density, but not a drag.
        scale = 1 if dragging else self.scale
        return dx / scale, dy / scale

    def scroll_notches(self, scroll_x: float, scroll_y: float) -> float:
        # pyglet's y is upside down here. With Shift down, as it is while sneaking, the wheel gives x instead.
        amount = scroll_y or -scroll_x
        event = _cocoa.ObjCClass("NSApplication").sharedApplication().currentEvent()
        if event.hasPreciseScrollingDeltas():
            return amount  # A trackpad.
        # A wheel sends one event for each notch, of a size that grows from 0.1 with its speed.
        return (amount > 0) - (amount < 0)

    def set_fullscreen(self, fullscreen: bool = True, *arguments: Any, **options: Any) -> None:
        # pyglet notes the window's size in pixels, and would restore it as that many points.
        entering, points = fullscreen and not self.fullscreen, (self._width, self._height)
        super().set_fullscreen(fullscreen, *arguments, **options)
        if entering:
            self._windowed_size = points

    def on_activate(self) -> None:
        # pyglet captures the mouse again as the focus returns, even if a menu has opened since.
        if not self.captured:
            self.set_exclusive_mouse(False)


@cocoa_app._AppDelegate_Implementation._AppDelegate.method("Q@")  # type: ignore[untyped-decorator]
def applicationShouldTerminate_(delegate: object, sender: object) -> int:
    """Cmd+Q, Quit in the Dock and logging out all end the process from inside the event loop."""
    windows = [window for window in pyglet.app.windows if isinstance(window, CocoaWindow)]
    return TERMINATE_NOW if all(window.may_terminate() for window in windows) else TERMINATE_CANCEL
