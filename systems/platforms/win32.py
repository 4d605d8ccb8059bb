"""A window on Windows."""

import ctypes
import sys

from pyglet.libs.win32 import constants
from pyglet.window.win32 import Win32EventHandler

from systems.platforms.window import SCAN_CODE_OF, SYMBOL_AT, PortableWindow

assert sys.platform == "win32"

# What MapVirtualKeyW converts.
SCAN_CODE_TO_KEY, KEY_TO_CHARACTER, KEY_TO_SCAN_CODE = 1, 2, 4
IACE_DEFAULT = 0x10
"""Tells ImmAssociateContextEx to give a window back its usual input context."""
HIGH_SURROGATES = range(0xD800, 0xDC00)
_user32, _imm32 = ctypes.WinDLL("user32"), ctypes.WinDLL("imm32")


class Win32Window(PortableWindow):
    """pyglet reports keys by the layout's characters, and text in halves of UTF-16."""

    _high_surrogate = ""

    def position_of(self, symbol: int) -> int | None:
        # pyglet gives the layout's character, or if that is not ASCII, the virtual key moved up 32 bits.
        if symbol >> 32:
            virtual_key = symbol >> 32
        elif symbol >= 128:
            return symbol  # A key that types nothing, such as an arrow.
        elif chr(symbol).isalnum():
            virtual_key = ord(chr(symbol).upper())
        else:
            virtual_key = _user32.VkKeyScanW(symbol) & 0xFF
        return SYMBOL_AT.get(_user32.MapVirtualKeyW(virtual_key, KEY_TO_SCAN_CODE))

    def character_at(self, position: int) -> str:
        virtual_key = _user32.MapVirtualKeyW(SCAN_CODE_OF.get(position, 0), SCAN_CODE_TO_KEY)
        character = _user32.MapVirtualKeyW(virtual_key, KEY_TO_CHARACTER) & 0xFFFF
        return chr(character) if character else ""

    def whole_text(self, text: str) -> str:
        """A character past U+FFFF, such as an emoji, comes as two events of one surrogate each."""
        if ord(text[-1]) in HIGH_SURROGATES:
            self._high_surrogate = text[-1]
            return text[:-1]
        text, self._high_surrogate = self._high_surrogate + text, ""
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")

    def mouse_counts(self, dx: float, dy: float, dragging: bool) -> tuple[float, float]:
        # pyglet multiplies a drag by the screen's density, but not a plain movement.
        scale = self.scale if dragging else 1
        return dx / scale, dy / scale

    def use_input_method(self, wanted: bool) -> None:
        """While a window has an input context, an input method takes its letter keys for itself."""
        if wanted != self.input_method_wanted:
            super().use_input_method(wanted)
            for handle in (self._hwnd, self._view_hwnd):
                _imm32.ImmAssociateContextEx(ctypes.c_void_p(handle), None, IACE_DEFAULT if wanted else 0)

    def set_vsync(self, vsync: bool) -> None:
        # Unless it is full screen, pyglet leaves the swap interval at 0, and expects its own loop to wait.
        super().set_vsync(vsync)
        self.context.set_vsync(vsync)

    def draw(self, dt: float) -> None:
        """Do nothing. While the window is dragged pyglet calls this, and would show an undrawn buffer."""

    @Win32EventHandler(constants.WM_ENDSESSION)
    def _event_end_session(self, message: int, ending: int, reason: int) -> int:
        """The user is signing out or shutting down, and the process ends once this returns."""
        if ending:
            self.may_terminate()
        return 0
