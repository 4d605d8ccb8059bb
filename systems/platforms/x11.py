"""A window on Linux."""

from typing import Any

from pyglet.libs.x11 import xlib
from pyglet.window import key

from systems.platforms.window import SCAN_CODE_OF, SYMBOL_AT, PortableWindow

KEY_CODE_OFFSET = 8
"""X11's key codes are the PC's scan codes plus this."""
LAST_LATIN_KEYSYM = 0xFF
"""Up to here, X11's symbol for a character is its code point."""


class X11Window(PortableWindow):
    """pyglet reports what a key types, so Shift+1 would be "!", and would stick if Shift came up first."""

    def character_at(self, position: int) -> str:
        if position not in SCAN_CODE_OF:
            return ""
        keysym = xlib.XKeycodeToKeysym(self._x_display, SCAN_CODE_OF[position] + KEY_CODE_OFFSET, 0)
        return chr(keysym) if 0 < keysym <= LAST_LATIN_KEYSYM else ""

    def capture_mouse(self, captured: bool) -> None:
        super().capture_mouse(captured)
        self.on_mouse_leave(0, 0)

    def on_mouse_leave(self, x: float, y: float) -> None:
        # X11 reports a capture as the pointer leaving, and pyglet would then drop its first movement.
        if self.captured:
            self._mouse_in_window = True

    def forget_held_keys(self) -> None:
        # pyglet would take the next press of a key that was down for a repeat, and swallow it.
        self.pressed_keys.clear()

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        text, symbol = super()._event_text_symbol(event)
        position = SYMBOL_AT.get(event.xkey.keycode - KEY_CODE_OFFSET)
        # A key that the user has remapped, such as Caps Lock to Ctrl, keeps its new meaning.
        remapped = position == key.CAPSLOCK or (position in (key.LCTRL, key.LALT) and symbol in SCAN_CODE_OF)
        return text, symbol if position is None or remapped else position
