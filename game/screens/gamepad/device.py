"""One gamepad: from the events of pyglet's controller to stick tilts, presses and releases."""

from typing import TYPE_CHECKING

from pyglet.math import Vec2

from game.screens.gamepad.labels import family_of
from game.screens.gamepad.sticks import CENTRED, DIRECTIONS, Tilt, direction_of
from game.settings.buttons import Pad

if TYPE_CHECKING:
    from pyglet.input import Controller

PRESS_PULL, RELEASE_PULL = 0.4, 0.25
"""Hysteresis: a trigger goes down past the first and up below the second, so a shaky pull is one press."""
LEFT_STICK_PUSHES = {f"left_stick_{direction}": direction for direction in DIRECTIONS}
RIGHT_STICK_PUSHES = {f"right_stick_{direction}": direction for direction in DIRECTIONS}
"""Pushing a stick well over is reported as a press too, under these names."""
_BUTTONS = {button.replace("_", ""): button for button in Pad}
"""Each button, by pyglet's name for it."""


class Gamepad:
    """Collects a controller's events until the next frame takes them.

    It listens, and does not read the controller's attributes, because only in the events is a stick's
    y axis up on every platform. pyglet sends them on the main thread.
    """

    def __init__(self, controller: "Controller") -> None:
        self.controller = controller
        self.family = family_of(controller.name or "", controller.guid or "")
        self.tilts: dict[str, Tilt] = {Pad.LEFT_STICK: CENTRED, Pad.RIGHT_STICK: CENTRED}
        self._directions: dict[str, str | None] = dict.fromkeys(self.tilts)
        self._trigger_rests: dict[str, float] = {}
        self._down: set[str] = set()
        self._changes: list[tuple[str, bool]] = []
        controller.push_handlers(self)

    @property
    def name(self) -> str:
        """As the player knows it. Windows only numbers its Xbox pads."""
        name = self.controller.name or "Gamepad"
        return "Gamepad" if name.startswith("XInput") else name

    def take_changes(self) -> list[tuple[str, bool]]:
        """Each button that went down (True) or up since the last call, in order."""
        changes, self._changes = self._changes, []
        return changes

    def on_button_press(self, controller: "Controller", name: str) -> None:
        # Where a pad's triggers are switches, they arrive here too.
        if name in _BUTTONS:
            self._set(_BUTTONS[name], True)

    def on_button_release(self, controller: "Controller", name: str) -> None:
        if name in _BUTTONS:
            self._set(_BUTTONS[name], False)

    def on_trigger_motion(self, controller: "Controller", name: str, value: float) -> None:
        trigger = _BUTTONS[name]
        # pyglet gives 0 to 1, but -0.5 to 0.5 if the device's own range is signed.
        rest = min(self._trigger_rests.get(trigger, 0.0), value)
        self._trigger_rests[trigger] = rest
        threshold = RELEASE_PULL if trigger in self._down else PRESS_PULL
        self._set(trigger, value - rest > threshold)

    def on_dpad_motion(self, controller: "Controller", vector: Vec2) -> None:
        for direction, (right, up) in DIRECTIONS.items():
            self._set(f"dpad_{direction}", vector.x * right + vector.y * up > 0)

    def on_stick_motion(self, controller: "Controller", name: str, vector: Vec2) -> None:
        stick = _BUTTONS[name]
        self.tilts[stick] = vector.x, vector.y
        self._directions[stick] = direction_of(self.tilts[stick], self._directions[stick])
        for direction in DIRECTIONS:
            self._set(f"{stick}_{direction}", direction == self._directions[stick])

    def _set(self, button: str, down: bool) -> None:
        if down != (button in self._down):
            self._down ^= {button}
            self._changes.append((button, down))
