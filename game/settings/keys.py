"""The names of keys and mouse buttons, and their default bindings.

A binding maps an action, such as "jump", to the keys that trigger it. The actions that move a player are in
`Control`, and those that concern the interface are here. A key is named for its position: `w` is the key that
a US keyboard marks W, whatever it types.
"""

from string import ascii_lowercase, digits

from components import Phrase
from systems.controls.input import SLOT_CONTROLS, Control

PAUSE = "pause"
DEBUG_OVERLAY = "figures"
INSPECTOR = "inspector"
KEEP_REPLAY = "keep_replay"
SCREENSHOT = "screenshot"
FULL_SCREEN = "full_screen"
VIEW = "view"
ISOMETRIC = "isometric"
CHAT = "chat"
COMMAND = "command"
PLAYERS = "players"
ADVANCEMENTS = "advancements"

MOUSE_BUTTONS = ("mouse_left", "mouse_middle", "mouse_right", "mouse_back", "mouse_forward")
KEY_NAMES = frozenset(
    [
        *ascii_lowercase,
        *digits,
        *MOUSE_BUTTONS,
        *(f"f{number}" for number in range(1, 13)),
        *(f"num_{name}" for name in (*digits, "add", "subtract", "multiply", "divide", "decimal", "enter")),
        *("space", "tab", "enter", "escape", "backspace", "capslock"),
        *("lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt"),
        *("up", "down", "left", "right", "insert", "delete", "home", "end", "pageup", "pagedown"),
        *("grave", "minus", "equal", "bracketleft", "bracketright", "backslash"),
        *("semicolon", "apostrophe", "comma", "period", "slash"),
    ]
)
KEYS_PER_ACTION = 2

DEFAULT_BINDINGS: dict[str, tuple[str, ...]] = {
    Control.FORWARD.value: ("w",),
    Control.BACK.value: ("s",),
    Control.LEFT.value: ("a",),
    Control.RIGHT.value: ("d",),
    Control.JUMP.value: ("space",),
    Control.SPRINT.value: ("lctrl",),
    Control.SNEAK.value: ("lshift",),
    Control.ATTACK.value: ("mouse_left", "r"),
    Control.USE.value: ("mouse_right", "f"),
    Control.PICK.value: ("mouse_middle", "g"),
    Control.INVENTORY.value: ("e",),
    Control.DROP.value: ("q",),
    Control.SWAP_HANDS.value: ("c",),
    Control.HINTS.value: ("h",),
    Control.FIRST_CORNER.value: ("bracketleft",),
    Control.SECOND_CORNER.value: ("bracketright",),
    Control.LOOK_LEFT.value: ("left", "z"),
    Control.LOOK_RIGHT.value: ("right", "x"),
    Control.LOOK_UP.value: ("up", "equal"),
    Control.LOOK_DOWN.value: ("down", "minus"),
    **{control: (str(number),) for number, control in enumerate(SLOT_CONTROLS, start=1)},
    PAUSE: ("escape",),
    SCREENSHOT: ("f2",),
    DEBUG_OVERLAY: ("f3",),
    INSPECTOR: ("f4",),
    VIEW: ("f5",),
    KEEP_REPLAY: ("f6",),
    ISOMETRIC: ("i",),
    CHAT: ("t",),
    COMMAND: ("slash",),
    PLAYERS: ("tab",),
    ADVANCEMENTS: ("l",),
    FULL_SCREEN: ("f11",),
}

_ACTION_TITLES: dict[str, str] = {
    Control.ATTACK: Phrase("Break, attack"),
    Control.USE: Phrase("Place, use"),
    Control.PICK: Phrase("Pick block"),
    Control.BACK: Phrase("Backward"),
}
_KEY_TITLES = {
    "mouse_left": Phrase("Left click"),
    "mouse_middle": Phrase("Middle click"),
    "mouse_right": Phrase("Right click"),
    "mouse_back": Phrase("Mouse back"),
    "mouse_forward": Phrase("Mouse forward"),
    "bracketleft": "[",
    "bracketright": "]",
    "escape": Phrase("Esc"),
    "lshift": Phrase("Left Shift"),
    "rshift": Phrase("Right Shift"),
    "lctrl": Phrase("Left Ctrl"),
    "rctrl": Phrase("Right Ctrl"),
    "lalt": Phrase("Left Alt"),
    "ralt": Phrase("Right Alt"),
    "space": Phrase("Space"),
    "enter": Phrase("Enter"),
    "backspace": Phrase("Backspace"),
    "up": Phrase("Up arrow"),
    "down": Phrase("Down arrow"),
    "left": Phrase("Left arrow"),
    "right": Phrase("Right arrow"),
}


def action_title(action: str) -> str:
    """What menus call an action. Most are named after themselves, which is their key in a catalogue."""
    if action in SLOT_CONTROLS:
        return Phrase("Slot {number}", number=SLOT_CONTROLS.index(action) + 1)
    return _ACTION_TITLES.get(action) or Phrase(action.replace("_", " ").replace(":", ": ").capitalize())


def key_title(key: str) -> str:
    """What the menus call a key, unless the keyboard's layout has a character for it."""
    return _KEY_TITLES.get(key) or key.replace("_", " ").capitalize()


def actions_of(bindings: dict[str, tuple[str, ...]], key: str) -> set[str]:
    """The actions that a key or a button is bound to."""
    return {action for action, keys in bindings.items() if key in keys}


def clashes(bindings: dict[str, tuple[str, ...]]) -> dict[str, list[str]]:
    """The keys that are bound to more than one action, with those actions."""
    users: dict[str, list[str]] = {}
    for action, keys in bindings.items():
        for key in dict.fromkeys(keys):  # An action that lists a key twice does not clash with itself.
            users.setdefault(key, []).append(action)
    return {key: actions for key, actions in users.items() if len(actions) > 1}
