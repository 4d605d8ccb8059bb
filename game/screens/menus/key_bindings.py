"""Choosing the keys."""

from functools import partial

from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT, CREAM, GOLD, MUTED, Canvas
from game.screens.ui.menu import Menu, Row
from game.screens.ui.screen import Prompts
from game.screens.ui.widgets import Button, Text
from game.settings.buttons import Pad
from game.settings.keys import KEYS_PER_ACTION, action_title, clashes


class BindingsMenu(Menu):
    """A row for each action. A key that does two things is shown in red, and named below."""

    width = 380.0

    def __init__(self, shell: Shell) -> None:
        self._settings, self._legend = shell.settings.values, shell.legend
        self._defaults = shell.settings.default_keys
        self._listening: tuple[str, int] | None = None
        self._just_bound = False
        self._buttons = {
            (action, index): Button("", partial(self._listen, action, index))
            for action in self._defaults
            for index in range(KEYS_PER_ACTION)
        }
        rows: list[Row] = [
            [
                Text(action_title(action), align="left"),
                *(self._buttons[action, i] for i in range(KEYS_PER_ACTION)),
            ]
            for action in self._defaults
        ]
        self._status = Text("")
        buttons = [Button("Default keys", self._reset), Button("Done", self.back, main=True)]
        super().__init__(shell.stack, "Keys", rows, [[self._status], buttons])

    def draw(self, canvas: Canvas, dt: float) -> None:
        clashing, self._just_bound = (
            clashes({action: self._keys_of(action) for action in self._defaults}),
            False,
        )
        for (action, index), button in self._buttons.items():
            key = (*self._keys_of(action), "", "")[index]
            button.words, button.color = self._legend(key) or "-", ALERT if key in clashing else CREAM
            if (action, index) == self._listening:
                button.words, button.color = "Press a key", GOLD
        self._status.words, self._status.color = "Keys work by position, on any keyboard layout.", MUTED
        if self._listening:
            self._status.words = "Press a key or a mouse button. Esc leaves it empty."
        elif clashing:
            uses = (
                f"{self._legend(key)} is both {' and '.join(map(action_title, a))}."
                for key, a in clashing.items()
            )
            self._status.words, self._status.color = " ".join(list(uses)[:2]), ALERT
        super().draw(canvas, dt)

    def press(self, key: str, shift: bool) -> None:
        if self._listening is None:
            super().press(key, shift)
            return
        (action, index), self._listening, self._just_bound = self._listening, None, True
        self.wants_any_key = False
        keys = [*self._keys_of(action), "", ""]
        keys[index] = "" if key == "escape" else key
        self._settings.keys[action] = tuple(dict.fromkeys(filter(None, keys)))

    def edit(self, motion: str) -> None:
        # An arrow key that has just been bound must not also move the focus.
        if not self._just_bound:
            super().edit(motion)

    def press_button(self, button: str) -> None:
        if self._listening is None:
            super().press_button(button)
        elif button in (Pad.B, Pad.START):
            self._listening, self.wants_any_key = None, False

    def prompts(self) -> Prompts:
        return {"Cancel": [Pad.B]} if self._listening else super().prompts()

    def _keys_of(self, action: str) -> tuple[str, ...]:
        """A mod's action is gone if the mod has been removed since this screen opened."""
        return self._settings.keys.get(action, self._defaults[action])

    def _listen(self, action: str, index: int) -> None:
        self._listening, self.wants_any_key = (action, index), True

    def _reset(self) -> None:
        self._settings.keys.update(self._defaults)
