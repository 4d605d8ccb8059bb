"""What to call a control in a hint: its key or its button, by whichever device was used last."""

from collections.abc import Callable
from enum import StrEnum

from game.settings.buttons import Pad
from game.settings.values import Settings


class Family(StrEnum):
    """The makers of gamepads, who each print other names on the same buttons."""

    XBOX = "xbox"
    PLAYSTATION = "playstation"
    NINTENDO = "nintendo"


_VENDORS = {"4c05": Family.PLAYSTATION, "7e05": Family.NINTENDO}
"""USB vendor ids, low byte first, as they stand in a GUID."""
_VENDOR_IN_GUID = slice(8, 12)
_WORDS = {
    Family.XBOX: ("xbox", "x-box", "xinput"),
    Family.PLAYSTATION: ("playstation", "dualshock", "dualsense", "sony", "ps3", "ps4", "ps5"),
    Family.NINTENDO: ("nintendo", "switch", "joy-con"),
}
_LABELS: dict[str, tuple[str, str, str]] = {  # In the order of `Family`.
    Pad.A: ("A", "Cross", "B"),
    Pad.B: ("B", "Circle", "A"),
    Pad.X: ("X", "Square", "Y"),
    Pad.Y: ("Y", "Triangle", "X"),
    Pad.LEFT_SHOULDER: ("LB", "L1", "L"),
    Pad.RIGHT_SHOULDER: ("RB", "R1", "R"),
    Pad.LEFT_TRIGGER: ("LT", "L2", "ZL"),
    Pad.RIGHT_TRIGGER: ("RT", "R2", "ZR"),
    Pad.LEFT_STICK: ("LS click", "L3", "LS click"),
    Pad.RIGHT_STICK: ("RS click", "R3", "RS click"),
    Pad.BACK: ("View button", "Share", "Minus"),
    Pad.START: ("Menu button", "Options", "Plus"),
}


def family_of(name: str, guid: str) -> Family:
    """Tell a gamepad's family by its vendor, or else its name. Most others are labelled as an Xbox pad is."""
    if family := _VENDORS.get(guid[_VENDOR_IN_GUID].lower()):
        return family
    named = (family for family, words in _WORDS.items() if any(word in name.lower() for word in words))
    return next(named, Family.XBOX)


def button_label(button: str, family: Family) -> str:
    """What a family calls a button."""
    if button in _LABELS:
        return _LABELS[button][list(Family).index(family)]
    return button.replace("dpad_", "D-pad ")


class Labels:
    """Knows which device was used last, and names controls for it. `key_label` says what a key is marked."""

    def __init__(self, settings: Settings, key_label: Callable[[str], str]) -> None:
        self._settings, self._key_label = settings, key_label
        self.on_gamepad = False
        """A gamepad was used more recently than the keyboard or the mouse."""
        self.detected_family = Family.XBOX

    @property
    def family(self) -> Family:
        """The player may overrule what was detected, since some drivers pass any pad off as an Xbox one."""
        chosen = self._settings.gamepad_labels
        return self.detected_family if chosen == "auto" else Family(chosen)

    def of_button(self, button: str) -> str:
        return button_label(button, self.family)

    def of_action(self, action: str) -> str | None:
        """An action's button while on a gamepad. Otherwise, or if it has no button, its first key."""
        if self.on_gamepad and (buttons := self._settings.buttons.get(action)):
            return self.of_button(buttons[0])
        keys = self._settings.keys.get(action)
        return self._key_label(keys[0]) if keys else None
