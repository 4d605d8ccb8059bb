"""What gamepad input needs to know of the window: its focus, and when the keyboard or the mouse is used."""

from typing import TYPE_CHECKING

from game.screens.gamepad.labels import Labels
from game.screens.ui.screen import ScreenStack

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

MIN_MOTIONS, MAX_MOTION_GAP_SECONDS = 4, 0.3
"""So many movements in a row are a hand on the mouse. Capturing or freeing the pointer makes fewer."""


class WindowWatcher:
    """A pyglet event handler for the window.

    It clears `Labels.on_gamepad` when keys or the mouse are used.
    """

    def __init__(self, stack: ScreenStack, labels: Labels) -> None:
        self._stack, self._labels = stack, labels
        self.focused = True
        self._motions = 0
        self._seconds_still = 0.0
        self._pointer_hidden = False

    def advance(self, dt: float) -> None:
        self._seconds_still += dt
        if self._seconds_still > MAX_MOTION_GAP_SECONDS:
            self._motions = 0

    def hide_pointer_if_unused(self, window: "BaseWindow") -> None:
        """The mouse's arrow would hang over the menus while a gamepad is in use."""
        if self._pointer_hidden != self._labels.on_gamepad:
            self._pointer_hidden = self._labels.on_gamepad
            window.set_mouse_visible(not self._pointer_hidden)

    def on_activate(self) -> None:
        self.focused = True

    def on_deactivate(self) -> None:
        self.focused = False

    def on_key_press(self, *_: object) -> None:
        self._labels.on_gamepad = False

    on_mouse_press = on_mouse_scroll = on_key_press

    def on_mouse_motion(self, *_: object) -> bool:
        """Gives True to keep a stray movement from a menu, where it would move the gamepad's focus."""
        self._motions += 1
        self._seconds_still = 0.0
        if self._motions >= MIN_MOTIONS:
            self._labels.on_gamepad = False
        return self._labels.on_gamepad and not self._stack.top.captures_mouse
