"""The settings screen. Each change applies at once, and is written when the screen closes."""

from collections.abc import Callable, Sequence

from components import GameError
from components.voxels.grid import SIZE
from game.screens.menus.gamepad import GamepadMenu
from game.screens.menus.key_bindings import BindingsMenu
from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT
from game.screens.ui.menu import Menu, Row, ask
from game.screens.ui.widgets import Button, Slider, Text, choice
from game.settings.values import limits

FRAME_CAPS = (30, 45, 60, 75, 90, 120, 144, 165, 240, 360, 0)


class SettingsMenu(Menu):
    """Graphics and sound on the left, and controls on the right."""

    width = 380.0

    def __init__(self, shell: Shell) -> None:
        self._shell, values = shell, shell.settings.values

        def slider(name: str, words: str | Callable[[float], str], step: int | Sequence[int] = 5) -> Slider:
            meta = limits(name)
            stops = range(int(meta.ge or 0), int(meta.le or 0) + 1, step) if isinstance(step, int) else step
            return Slider(words.format if isinstance(words, str) else words, values, name, stops)

        keys = Button("Keys…", lambda: self.stack.push(BindingsMenu(shell)))
        rows: list[Row] = [
            *([Text(problem, ALERT)] for problem in shell.settings.problems),
            [
                slider("view_distance", "View distance: {}", 1),
                slider("sensitivity", "Mouse sensitivity: {}%", 10),
            ],
            [slider("field_of_view", "Field of view: {}°"), choice("Inverted mouse", values, "invert_look")],
            [slider("brightness", "Brightness: {}%"), choice("Auto-jump", values, "auto_jump")],
            [
                slider("frame_cap", lambda cap: f"Frame cap: {cap or 'None'}", FRAME_CAPS),
                choice("Sneak", values, "toggle_sneak", ((False, "Hold"), (True, "Toggle"))),
            ],
            [
                choice("Vsync", values, "vsync"),
                choice("Sprint", values, "toggle_sprint", ((False, "Hold"), (True, "Toggle"))),
            ],
            [choice("Full screen", values, "full_screen"), choice("View bobbing", values, "view_bobbing")],
            [
                Button(lambda: f"Interface size: {values.ui_scale}%", self._resize),
                slider("volume", "Volume: {}%"),
            ],
            [
                slider(
                    "detail_distance", lambda columns: f"Finest shading within {columns * SIZE:.0f} blocks", 1
                )
            ],
        ]
        footer = [
            [
                keys,
                Button("Gamepad…", lambda: self.stack.push(GamepadMenu(shell))),
                Button("Reset all", self._confirm_reset),
                Button("Keep these" if shell.settings.safe_mode else "Done", self._done, main=True),
            ]
        ]
        super().__init__(shell.stack, "Settings", rows, footer)

    def close(self) -> None:
        try:
            self._shell.settings.store()
        except GameError as error:
            self._shell.notices.show(f"{error} These changes last only until you quit.", warning=True)

    def _done(self) -> None:
        if self._shell.settings.safe_mode:
            self._shell.settings.keep_all_but_keys()
        self.back()

    def _resize(self) -> None:
        """A button and not a slider, which would move under the pointer as it was dragged."""
        values = self._shell.settings.values
        values.ui_scale = next((size for size in (75, 100, 125, 150) if size > values.ui_scale), 50)

    def _confirm_reset(self) -> None:
        question = "Every setting, key and button goes back to its default."
        ask(
            self.stack, "Reset all settings?", question, {"Cancel": None, "Reset": self._shell.settings.reset}
        )
