"""The game's window. It passes input to the top screen, with keys by name and positions in canvas units."""

from collections.abc import Callable
from typing import Any

import pyglet
from pyglet.display.base import Screen
from pyglet.window import key

from game.screens.ui.canvas import Canvas
from game.screens.ui.screen import ScreenStack
from game.screens.window.controls import ScrollAccumulator
from game.screens.window.keyboard import BUTTON_NAMES, NAMES, key_label
from systems.platforms.native import NativeWindow

MOTIONS = {
    key.MOTION_LEFT: "left",
    key.MOTION_RIGHT: "right",
    key.MOTION_UP: "up",
    key.MOTION_DOWN: "down",
    key.MOTION_BEGINNING_OF_LINE: "home",
    key.MOTION_END_OF_LINE: "end",
    key.MOTION_BACKSPACE: "backspace",
    key.MOTION_DELETE: "delete",
}
USUAL_SIZE = (1280, 720)
DESKTOP_MARGINS = (40, 100)
"""Room for the window's frame, and for a taskbar or a dock."""
SETTLING_FRAMES = 2
"""Mouse movement is ignored for this long after a capture, which moves the pointer and reports the jump."""
MODE_CHANGE_FRAMES = 5


def size_on(screen: Screen, scale: float) -> tuple[int, int]:
    """The window's first size: the usual one at a monitor's pixel density, or smaller so as to fit."""
    for side, room, margin in zip(USUAL_SIZE, (screen.width, screen.height), DESKTOP_MARGINS, strict=True):
        scale = min(scale, (room - margin) / side)
    return round(USUAL_SIZE[0] * scale), round(USUAL_SIZE[1] * scale)


class Window(NativeWindow):
    """Translates pyglet's events into calls on the top screen.

    `shortcut` sees each press first, and returns True if it used the press. `quit` asks the game to end after
    this frame, and `terminate` asks it to end now; the game may refuse either. `fail` ends the game with an
    error.
    """

    _mode_change_frames = 0
    """Counts down after a change to or from full screen."""

    def __init__(
        self,
        stack: ScreenStack,
        shortcut: Callable[[str], bool],
        quit: Callable[[], None],
        terminate: Callable[[], bool],
        fail: Callable[[BaseException], None],
        **options: Any,
    ) -> None:
        self._stack = stack
        self._shortcut = shortcut
        self._quit = quit
        self._terminate = terminate
        self._fail = fail
        self._notches = ScrollAccumulator()
        self._settling = 0
        screen = pyglet.display.get_display().get_default_screen()
        super().__init__(*size_on(screen, self.units_per_point(screen)), **options)
        self.ui = Canvas()

    def follow_screen(self) -> None:
        """Match the title bar, the mouse and the input method to the top screen. Call it once a frame."""
        top = self._stack.top
        caption = f"Blockwright - {self.ui.translate(top.caption)}"
        self.use_input_method(top.takes_text)
        self._settling = max(self._settling - 1, 0)
        self._mode_change_frames = max(self._mode_change_frames - 1, 0)
        if top.captures_mouse != self.captured:
            self._settling = SETTLING_FRAMES
            self.capture_mouse(top.captures_mouse)
        elif caption != self.caption and not self._settling:
            self.set_caption(caption)

    def legend(self, name: str) -> str:
        """What is printed on a key."""
        return key_label(self, name)

    def set_fullscreen(self, *arguments: Any, **options: Any) -> None:
        """On Windows and macOS this hides the window for a moment, which is not the player looking away.

        Windows reports the lost focus only with the next frame's events.
        """
        self._mode_change_frames = MODE_CHANGE_FRAMES
        super().set_fullscreen(*arguments, **options)

    def dispatch_event(self, *event: Any) -> None:
        """On Windows and macOS the system calls this, and would only print an error and carry on."""
        try:
            super().dispatch_event(*event)
        except Exception as error:
            self._fail(error)

    def on_resize(self, width: int, height: int) -> None:
        # The pointer is held at the old middle, which may now be outside the window.
        if self.captured:
            self.capture_mouse(False)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if self.input_method_took_key():
            return
        position = self.position_of(symbol)
        if self.is_paste(position, modifiers) and not self._stack.top.plays:
            self._stack.top.type(self.get_clipboard_text())
        elif position in NAMES:
            self._press(NAMES[position], modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if (position := self.position_of(symbol)) in NAMES:
            self._stack.top.release(NAMES[position])

    def on_text(self, text: str) -> None:
        if text := self.whole_text(text):
            self._stack.top.type(text)

    def on_text_motion(self, motion: int) -> None:
        if motion in MOTIONS:
            self._stack.top.edit(MOTIONS[motion])

    on_text_motion_select = on_text_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        if button in BUTTON_NAMES:
            self._press(BUTTON_NAMES[button], modifiers)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button in BUTTON_NAMES:
            self._stack.top.release(BUTTON_NAMES[button])

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._move(x, y, dx, dy, dragging=False)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self._move(x, y, dx, dy, dragging=True)

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        if steps := self._notches.steps(self.scroll_notches(scroll_x, scroll_y)):
            self._stack.top.scroll(steps)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        for screen in self._stack.screens[::-1]:
            if screen.drop(paths):
                return

    def on_activate(self) -> None:
        super().on_activate()
        self._stack.has_focus = True

    def on_deactivate(self) -> None:
        self.forget_held_keys()
        if self._mode_change_frames:
            return
        self._stack.has_focus = False
        if self._stack.screens:
            self._stack.top.lose_focus()

    def on_close(self) -> None:
        self._quit()

    def may_terminate(self) -> bool:
        return self._terminate()

    def _move(self, x: float, y: float, dx: float, dy: float, dragging: bool) -> None:
        if not self.captured:
            # The pointer is in the window's units, which on a dense screen may not be pixels.
            width, height = self.get_size()
            self._stack.top.point(x / width * self.ui.width, (1 - y / height) * self.ui.window_height)
        elif not self._settling:
            self._stack.top.turn(*self.mouse_counts(dx, dy, dragging))

    def _press(self, name: str, modifiers: int) -> None:
        if not self._shortcut(name):
            self._stack.top.press(name, bool(modifiers & key.MOD_SHIFT))
