"""Naming keys by their position, whatever the layout and whatever else is held down."""

import ctypes
import sys
from typing import Any

import pyglet
from pyglet.window import key, mouse

from game.settings.keys import KEY_NAMES, MOUSE_BUTTONS

# PC scan codes run along each row. X11's key codes are these plus 8.
_ROWS = {
    2: "1 2 3 4 5 6 7 8 9 0 minus equal",
    15: "tab q w e r t y u i o p bracketleft bracketright",
    29: "lctrl a s d f g h j k l semicolon apostrophe grave lshift backslash",
    44: "z x c v b n m comma period slash rshift num_multiply lalt space capslock",
    71: "num_7 num_8 num_9 num_subtract num_4 num_5 num_6 num_add num_1 num_2 num_3 num_0 num_decimal",
    97: "rctrl",
    100: "ralt",
}
SCAN_CODES = {name: first + offset for first, row in _ROWS.items() for offset, name in enumerate(row.split())}
X11_OFFSET = 8
_AT_SCAN_CODE = {code: name for name, code in SCAN_CODES.items()}
_SYMBOLS = {
    name: getattr(key, f"_{name}" if name.isdigit() else name.upper())
    for name in KEY_NAMES - {*MOUSE_BUTTONS}
}
_NAMES = {symbol: name for name, symbol in _SYMBOLS.items()} | {key.LOPTION: "lalt", key.ROPTION: "ralt"}
# What Windows' MapVirtualKeyW converts.
_KEY_TO_CHARACTER, _SCAN_CODE_TO_KEY, _KEY_TO_SCAN_CODE = 2, 1, 4
BUTTON_NAMES = dict(
    zip((mouse.LEFT, mouse.MIDDLE, mouse.RIGHT, mouse.MOUSE4, mouse.MOUSE5), MOUSE_BUTTONS, strict=True)
)
_LEGENDS = {
    "mouse_left": "Left click",
    "mouse_middle": "Middle click",
    "mouse_right": "Right click",
    "escape": "Esc",
    "lshift": "Left Shift",
    "rshift": "Right Shift",
    "lctrl": "Left Ctrl",
    "rctrl": "Right Ctrl",
    "lalt": "Left Alt",
    "ralt": "Right Alt",
}


def key_name(symbol: int) -> str | None:
    """A key's name. On macOS, and in a `PositionalWindow` on X11, its symbol already gives its position."""
    if sys.platform == "win32" and (symbol < 128 or symbol >> 32):
        # There pyglet reports the layout's character, or if that is not ASCII, the virtual key moved up.
        user32 = ctypes.windll.user32
        if symbol < 128 and chr(symbol).isalnum():
            virtual = ord(chr(symbol).upper())
        else:
            virtual = symbol >> 32 or user32.VkKeyScanW(symbol) & 255
        return _AT_SCAN_CODE.get(user32.MapVirtualKeyW(virtual, _KEY_TO_SCAN_CODE))
    return _NAMES.get(symbol)


class PositionalWindow(pyglet.window.Window):  # type: ignore[misc]
    """On X11 pyglet reports what a key types, so Shift+1 is "!" and a key released under Shift sticks."""

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        text, symbol = super()._event_text_symbol(event)
        name = _AT_SCAN_CODE.get(event.xkey.keycode - X11_OFFSET)
        # A key that the user has remapped, such as Caps Lock to Ctrl, keeps its new meaning.
        remapped = name == "capslock" or (name and name.startswith(("lctrl", "lalt")) and symbol in _NAMES)
        return text, _SYMBOLS[name] if name and not remapped else symbol

    def legend(self, name: str) -> str:
        """What is printed on a key: the W position reads Z on a French keyboard."""
        varies = name in SCAN_CODES and not (name.isdigit() or name.startswith("num_"))
        if varies and ord(" ") < (typed := self._character_at(SCAN_CODES[name])) < 256:
            return chr(typed).upper()
        return _LEGENDS.get(name, name.replace("_", " ").capitalize())

    def _character_at(self, scan_code: int) -> int:
        if sys.platform == "linux":
            from pyglet.libs.x11 import xlib

            return int(xlib.XKeycodeToKeysym(self._x_display, scan_code + X11_OFFSET, 0))
        if sys.platform == "win32":
            convert = ctypes.windll.user32.MapVirtualKeyW
            return int(convert(convert(scan_code, _SCAN_CODE_TO_KEY), _KEY_TO_CHARACTER)) & 0xFFFF
        return 0
