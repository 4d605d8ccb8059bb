"""The settings screen. Each change applies at once, and is written when the screen closes."""

from components import GameError
from components.voxels.grid import SIZE
from game.screens.menus.options.gamepad import GamepadMenu
from game.screens.menus.options.key_bindings import KeyBindingsMenu
from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT
from game.screens.ui.dialog import show_dialog
from game.screens.ui.menu import Menu, Row
from game.screens.ui.widgets import Button, Slider, Text, cycle_button
from game.settings.values import allowed_values

FRAME_CAPS = (30, 45, 60, 75, 90, 120, 144, 165, 240, 360, 0)
UI_SCALES = (50, 75, 100, 125, 150)
HOLD_OR_TOGGLE = ((False, "Hold"), (True, "Toggle"))


class SettingsMenu(Menu):
    """Graphics and sound on the left, and controls on the right."""

    width = 380.0

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        values = shell.settings.values

        def slider(name: str, words: str, step: int = 5) -> Slider:
            return Slider(words.format, values, name, allowed_values(name, step))

        frame_cap = Slider(lambda cap: f"Frame cap: {cap or 'None'}", values, "frame_cap", FRAME_CAPS)
        detail_distance = Slider(
            lambda columns: f"Finest shading within {columns * SIZE:.0f} blocks",
            values,
            "detail_distance",
            allowed_values("detail_distance"),
        )

        keys = Button("Keys…", lambda: self.stack.push(KeyBindingsMenu(shell)))
        rows: list[Row] = [
            *([Text(problem, ALERT)] for problem in shell.settings.problems),
            [
                slider("view_distance", "View distance: {}", 1),
                slider("sensitivity", "Mouse sensitivity: {}%", 10),
            ],
            [
                slider("field_of_view", "Field of view: {}°"),
                cycle_button("Inverted mouse", values, "invert_look"),
            ],
            [slider("brightness", "Brightness: {}%"), cycle_button("Auto-jump", values, "auto_jump")],
            [
                frame_cap,
                cycle_button("Sneak", values, "toggle_sneak", HOLD_OR_TOGGLE),
            ],
            [
                cycle_button("Vsync", values, "vsync"),
                cycle_button("Sprint", values, "toggle_sprint", HOLD_OR_TOGGLE),
            ],
            [
                cycle_button("Full screen", values, "full_screen"),
                cycle_button("View bobbing", values, "view_bobbing"),
            ],
            [
                Button(lambda: f"Interface size: {values.ui_scale}%", self._cycle_ui_scale),
                slider("volume", "Volume: {}%"),
            ],
            [detail_distance],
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
            self._shell.settings.mark_settings_changed()
        self.back()

    def _cycle_ui_scale(self) -> None:
        """Go to the next interface size. A slider would move under the pointer as it was dragged."""
        values = self._shell.settings.values
        values.ui_scale = next((size for size in UI_SCALES if size > values.ui_scale), UI_SCALES[0])

    def _confirm_reset(self) -> None:
        question = "Every setting, key and button goes back to its default."
        show_dialog(
            self.stack, "Reset all settings?", question, {"Cancel": None, "Reset": self._shell.settings.reset}
        )
