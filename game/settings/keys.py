"""The names of keys and mouse buttons, and their default bindings.

A binding maps an action, such as "jump", to the keys that trigger it. The actions that move a player are in
`Control`, and those that concern the interface are here. A key is named for its position: `w` is the key that
a US keyboard marks W, whatever it types.
"""

from string import ascii_lowercase, digits

from systems.controls.input import SLOT_CONTROLS, Control

PAUSE = "pause"
DEBUG_OVERLAY = "figures"
SCREENSHOT = "screenshot"
FULL_SCREEN = "full_screen"
VIEW = "view"
ISOMETRIC = "isometric"
CHAT = "chat"
COMMAND = "command"
PLAYERS = "players"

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
    VIEW: ("f5",),
    ISOMETRIC: ("i",),
    CHAT: ("t",),
    COMMAND: ("slash",),
    PLAYERS: ("tab",),
    FULL_SCREEN: ("f11",),
}

_TITLES = {
    Control.ATTACK.value: "Break, attack",
    Control.USE.value: "Place, use",
    Control.PICK.value: "Pick block",
}


def action_title(action: str) -> str:
    """What the menus call an action."""
    return _TITLES.get(action, action.replace("_", " ").replace(":", ": ").capitalize())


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
