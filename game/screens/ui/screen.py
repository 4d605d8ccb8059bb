"""The screen stack, a pushdown automaton of the program's states: title, play, pause, inventory and so on.

Opening a menu pushes a screen, and going back pops it. The top screen gets the input and draws the interface,
over the background of the highest screen that has one.
"""

from collections.abc import Callable, Collection, Sequence

from components.content.translations import Translations
from game.screens.gamepad.sticks import Tilt
from game.screens.ui.canvas import Canvas

Prompts = dict[str, Sequence[str]]
"""For the gamepad's legend: a word or two for each thing that can be done, and the buttons that do it."""


class Screen:
    """The base class of every screen. A subclass overrides the input and drawing hooks that it needs.

    Keys and mouse buttons arrive by name (see `game.settings.keys`), and positions in canvas units.
    """

    caption = ""
    """Shown in the window's title bar."""
    has_background = False
    """Whether `draw_background` fills the window. That picture stays behind the screens above this one."""
    captures_mouse = False
    """Whether the mouse pointer is hidden and locked, so that its movement goes to `turn`."""
    plays = False
    """Whether this is gameplay, where keys and buttons are controls and do not type or navigate."""
    keeps_world_running = False
    """Whether the world under this screen goes on ticking while the screen is on top."""
    wants_any_key = False
    """Set while a binding is being chosen: even the d-pad and the global shortcut keys arrive as presses."""
    repeating_buttons: Collection[str] = ()
    """The gamepad buttons that repeat while held on this screen, besides the d-pad."""

    @property
    def typing(self) -> bool:
        """Whether text is being entered, so that a player with a gamepad needs the on-screen keyboard."""
        return False

    @property
    def takes_line_breaks(self) -> bool:
        """Whether the text that is being entered may have several lines."""
        return False

    @property
    def takes_text(self) -> bool:
        """Whether keys type text here, so that the system's input method (IME) may compose characters."""
        return self.typing

    @property
    def translations(self) -> Sequence[Translations]:
        """The mods' catalogues, if this screen's background is a world."""
        return ()

    def draw_background(self, dt: float, on_top: bool) -> None:
        """Draw the background. This is called only on the highest screen with `has_background`."""

    def draw(self, canvas: Canvas, dt: float) -> None:
        """Draw the interface. This is called only on the top screen."""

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
        """What each gamepad button does here, for the legend along the bottom of the window."""
        return {}

    def finish_typing(self, accepted: bool) -> None:
        """The on-screen keyboard was closed: by Done if `accepted`, and otherwise by going back."""

    def lose_gamepad(self, interrupted: bool) -> None:
        """The gamepad was unplugged. Called on every screen, with `interrupted` set if it was in use."""

    def drop(self, files: list[str]) -> bool:
        """Files were dropped on the window. Called on each screen from the top, until one returns True."""
        return False

    def lose_focus(self) -> None:
        """The window is no longer the active one. No releases will come for keys that are down."""

    def become_top(self) -> None:
        """The screen has come to the top."""

    def close(self) -> None:
        """The screen has left the stack."""

    def crash(self, error: Exception) -> None:
        """An error is ending the game. The screen is closed next."""

    def may_quit(self) -> bool:
        """Whether the window may close, as the player has asked. A screen that refuses must say why."""
        return True


class ScreenStack:
    """The open screens, from the title screen at the bottom to the active one on top."""

    def __init__(self, play_click: Callable[[], None]) -> None:
        self.play_click = play_click
        """Makes the sound of a button."""
        self.screens: list[Screen] = []
        self.has_focus = True
        """Whether the window is the active one."""

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        screen.become_top()

    def pop(self) -> None:
        self.screens.pop().close()
        if self.screens:
            self.top.become_top()

    def pop_to(self, keep: int, then: Screen | None = None) -> None:
        """Close all but the lowest `keep` screens, and put `then` on top if it is given."""
        while len(self.screens) > keep:
            self.screens.pop().close()
        if then:
            self.screens.append(then)
        if self.screens:
            self.top.become_top()
