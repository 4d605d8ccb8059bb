"""The names of a gamepad's buttons, and their default bindings.

A button is named for its position: `a` is the lowest face button, whatever is printed on it.
"""

from enum import StrEnum

from game.settings.keys import CHAT, DEFAULT_BINDINGS, FULL_SCREEN, ISOMETRIC, PAUSE, VIEW
from systems.controls.input import Control


class Pad(StrEnum):
    """The buttons of a gamepad. The face buttons are in their places on an Xbox pad."""

    A = "a"
    B = "b"
    X = "x"
    Y = "y"
    LEFT_SHOULDER = "left_shoulder"
    RIGHT_SHOULDER = "right_shoulder"
    LEFT_TRIGGER = "left_trigger"
    RIGHT_TRIGGER = "right_trigger"
    LEFT_STICK = "left_stick"
    RIGHT_STICK = "right_stick"
    DPAD_UP = "dpad_up"
    DPAD_DOWN = "dpad_down"
    DPAD_LEFT = "dpad_left"
    DPAD_RIGHT = "dpad_right"
    BACK = "back"
    START = "start"


BINDABLE_BUTTONS = frozenset(button.value for button in Pad if button is not Pad.START)
"""Start always pauses, so that no binding can lock a player out of the menus."""
BUTTONS_PER_ACTION = 1
PREVIOUS_SLOT, NEXT_SLOT = "previous_slot", "next_slot"

# The d-pad's left is kept free for a mod.
_BOUND: dict[str, Pad] = {
    Control.JUMP: Pad.A,
    Control.ATTACK: Pad.RIGHT_TRIGGER,
    Control.USE: Pad.LEFT_TRIGGER,
    Control.SPRINT: Pad.LEFT_STICK,
    Control.SNEAK: Pad.RIGHT_STICK,
    Control.INVENTORY: Pad.Y,
    Control.DROP: Pad.B,
    Control.PICK: Pad.X,
    PREVIOUS_SLOT: Pad.LEFT_SHOULDER,
    NEXT_SLOT: Pad.RIGHT_SHOULDER,
    VIEW: Pad.DPAD_UP,
    ISOMETRIC: Pad.DPAD_DOWN,
    CHAT: Pad.DPAD_RIGHT,
    Control.HINTS: Pad.BACK,
}
_UNBOUND = [action for action in DEFAULT_BINDINGS if action not in (*_BOUND, PAUSE, FULL_SCREEN)]

DEFAULT_BUTTONS: dict[str, tuple[str, ...]] = {
    **{str(action): (button.value,) for action, button in _BOUND.items()},
    **dict.fromkeys(_UNBOUND, ()),
}


def rebind(bindings: dict[str, tuple[str, ...]], action: str, button: str) -> str | None:
    """Bind a button to an action.

    If another action had the button, the two swap, and that one is returned.
    """
    if button in bindings[action]:
        return None
    displaced = next((other for other, buttons in bindings.items() if button in buttons), None)
    if displaced:
        bindings[displaced] = bindings[action]
    bindings[action] = (button,)
    return displaced
