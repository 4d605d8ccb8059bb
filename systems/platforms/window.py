"""What the game needs of a window, where pyglet's behaviour differs by system.

Keys are known by position: `key.W` is the key that a US keyboard marks W, whatever it types.
"""

import pyglet
from pyglet.display.base import Screen
from pyglet.window import key

# PC scan codes run along each row of keys.
_ROWS = {
    2: "_1 _2 _3 _4 _5 _6 _7 _8 _9 _0 MINUS EQUAL",
    15: "TAB Q W E R T Y U I O P BRACKETLEFT BRACKETRIGHT",
    29: "LCTRL A S D F G H J K L SEMICOLON APOSTROPHE GRAVE LSHIFT BACKSLASH",
    44: "Z X C V B N M COMMA PERIOD SLASH RSHIFT NUM_MULTIPLY LALT SPACE CAPSLOCK",
    71: "NUM_7 NUM_8 NUM_9 NUM_SUBTRACT NUM_4 NUM_5 NUM_6 NUM_ADD NUM_1 NUM_2 NUM_3 NUM_0 NUM_DECIMAL",
    97: "RCTRL",
    100: "RALT",
}
SYMBOL_AT: dict[int, int] = {
    first + offset: getattr(key, name)
    for first, row in _ROWS.items()
    for offset, name in enumerate(row.split())
}
"""pyglet's symbol for the key at each scan code."""
SCAN_CODE_OF = {symbol: code for code, symbol in SYMBOL_AT.items()}


class PortableWindow(pyglet.window.Window):  # type: ignore[misc]
    """The base of each system's window, which overrides whatever pyglet does differently there."""

    PASTE_MODIFIER = key.MOD_CTRL
    captured = False
    """Whether the game wants the mouse captured."""
    input_method_wanted = True

    @staticmethod
    def units_per_point(screen: Screen) -> float:
        """How much larger a window must be made to look its usual size on a dense screen."""
        return screen.get_scale()

    def position_of(self, symbol: int) -> int | None:
        """The key that pyglet reported, by position."""
        return symbol

    def character_at(self, position: int) -> str:
        """What a key types on the player's layout with no modifier, or "" if that is not known."""
        return ""

    def is_paste(self, position: int | None, modifiers: int) -> bool:
        """Shortcuts go by letter and not by position, unless the layout has no Latin letters."""
        # Windows reports AltGr as Ctrl and Alt, and with V it types @ on some keyboards.
        if position is None or modifiers & (self.PASTE_MODIFIER | key.MOD_ALT) != self.PASTE_MODIFIER:
            return False
        letter = self.character_at(position)
        return letter.lower() == "v" if letter and letter.isascii() else position == key.V

    def on_activate(self) -> None:
        """The focus has come back."""

    def forget_held_keys(self) -> None:
        """The focus has gone, so no release will come for the keys that are down."""

    def whole_text(self, text: str) -> str:
        """The characters that a text event completes."""
        return text

    def mouse_counts(self, dx: float, dy: float, dragging: bool) -> tuple[float, float]:
        """A captured mouse's movement, the same on any screen and whether or not a button is held."""
        return dx, dy

    def scroll_notches(self, scroll_x: float, scroll_y: float) -> float:
        """How many notches the wheel turned down, or to the right. A trackpad gives fractions."""
        return -scroll_y or scroll_x

    def use_input_method(self, wanted: bool) -> None:
        """Switch on or off the input method that composes Chinese, Japanese or Korean from keys."""
        self.input_method_wanted = wanted

    def input_method_took_key(self) -> bool:
        """Whether the key that is being pressed went to the input method, and so is no key to the game."""
        return False

    def capture_mouse(self, captured: bool) -> None:
        """Hide the pointer and hold it in the window, or let it go."""
        self.captured = captured
        self.set_exclusive_mouse(captured)

    def may_terminate(self) -> bool:
        """The system is about to end the process, with no further frame. Save, and say whether it may."""
        return True
