"""Screens, and the stack that holds them. The top one gets all input."""

from collections.abc import Callable, Collection, Sequence

from game.screens.gamepad.sticks import Tilt
from game.screens.ui.canvas import Canvas

Prompts = dict[str, Sequence[str]]
"""What can be done with a gamepad, in a word or two, and the buttons that do it."""


class Screen:
    """One state of the program. Keys and mouse buttons arrive by name, and positions in canvas units."""

    caption = ""
    """Shown in the window's title bar."""
    has_scenery = False
    """It fills the window with a picture, which stays behind the screens above it."""
    captures_mouse = False
    plays = False
    """Keys are controls on it, and not typing."""
    keeps_world_running = False
    wants_any_key = False
    """Even the keys for full screen and screenshots come to it, and so does the d-pad."""
    repeating_buttons: Collection[str] = ()
    """The gamepad's buttons that have key repeat on it, besides the d-pad."""

    @property
    def typing(self) -> bool:
        """Whether it is taking text, so that a player with a gamepad needs the on-screen keyboard."""
        return False

    @property
    def takes_text(self) -> bool:
        """Whether keys type on it, so that an input method may compose characters from them."""
        return self.typing

    def draw_scenery(self, dt: float, on_top: bool) -> None:
        """Draw the picture. Only the highest screen that has one is asked."""

    def draw(self, canvas: Canvas, dt: float) -> None:
        """Draw the interface. Only the top screen is asked."""

    def press(self, key: str, shift: bool) -> None:
        """A key or mouse button went down."""

    def release(self, key: str) -> None:
        """A key or mouse button came up."""

    def type(self, text: str) -> None:
        """Text was typed or pasted."""

    def edit(self, motion: str) -> None:
        """An arrow, home, end, backspace or delete. Unlike `press`, it repeats while held."""

    def point(self, x: float, y: float) -> None:
        """The pointer moved."""

    def turn(self, right: float, up: float) -> None:
        """The captured mouse moved, in its own units."""

    def scroll(self, steps: int) -> None:
        """The wheel or trackpad moved down by whole steps."""

    def press_button(self, button: str) -> None:
        """A gamepad's button went down."""

    def release_button(self, button: str) -> None:
        """A gamepad's button came up."""

    def navigate(self, direction: str) -> None:
        """The d-pad or the left stick went left, right, up or down. It repeats while held."""

    def move_sticks(self, left: Tilt, right: Tilt, dt: float) -> None:
        """Where a gamepad's sticks are on this frame, with no dead zone."""

    def prompts(self) -> Prompts:
        """What the legend shows while a gamepad is in use."""
        return {}

    def finish_typing(self, accepted: bool) -> None:
        """The on-screen keyboard was closed: by Done if `accepted`, and otherwise by going back."""

    def lose_gamepad(self, interrupted: bool) -> None:
        """The gamepad is unplugged. Every screen is told. If `interrupted`, it was being played with."""

    def drop(self, files: list[str]) -> bool:
        """Files were dropped on the window. Every screen is told, the highest first, until one says True."""
        return False

    def lose_focus(self) -> None:
        """The window is no longer the active one. No releases will come for keys that are down."""

    def uncover(self) -> None:
        """The screen has come to the top."""

    def close(self) -> None:
        """The screen has left the stack."""

    def may_quit(self) -> bool:
        """The player asked to close the window. A screen that says no must tell them why."""
        return True


class ScreenStack:
    """The open screens, the title lowest."""

    def __init__(self, click: Callable[[], None]) -> None:
        self.click = click
        """Makes the sound of a button."""
        self.screens: list[Screen] = []

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        screen.uncover()

    def pop(self) -> None:
        self.screens.pop().close()
        if self.screens:
            self.top.uncover()

    def unwind(self, keep: int, then: Screen | None = None) -> None:
        """Close all but the lowest `keep` screens, and put `then` on top if it is given."""
        while len(self.screens) > keep:
            self.screens.pop().close()
        if then:
            self.screens.append(then)
        if self.screens:
            self.top.uncover()
