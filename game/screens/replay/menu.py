"""The menu of a replay: what is to be said of the recording, what can be done with it, and the keys."""

from collections.abc import Callable, Sequence

from components import Phrase
from game.screens.menus.options.settings import SettingsMenu
from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT, GOLD, MUTED
from game.screens.ui.menu import Menu, Row
from game.screens.ui.widgets import Button, Text
from game.settings.buttons import Pad
from game.settings.keys import INSPECTOR, ISOMETRIC, VIEW
from systems.controls.input import Control

WALKING = (Control.FORWARD, Control.LEFT, Control.BACK, Control.RIGHT)


class ReplayMenu(Menu):
    """The replay waits while it is open. `notes` are warnings, such as that the mods differ."""

    width = 420.0
    back_prompt = Phrase("Watch")

    def __init__(self, shell: Shell, notes: Sequence[str], actions: Row, leave: Callable[[], None]) -> None:
        rows: list[Row] = [[Text(note, ALERT)] for note in notes]
        settings = Button(Phrase("Settings"), lambda: shell.stack.push(SettingsMenu(shell)))
        footer = [
            actions,
            [Button(Phrase("Watch"), self.back, main=True), settings, Button(Phrase("Leave"), leave)],
        ]
        if not (notes or shell.labels.on_gamepad):
            rows += _key_rows(shell)
        super().__init__(shell.stack, Phrase("Replay"), rows, footer)
        self.focus = footer[1][0]

    def press_button(self, button: str) -> None:
        super().press_button(Pad.B if button == Pad.START else button)


def _key_rows(shell: Shell) -> list[Row]:
    def bound(*actions: str) -> str:
        return " ".join(shell.labels.of_action(action) or "-" for action in actions)

    def fixed(*keys: str) -> str:
        return " ".join(map(shell.key_label, keys))

    entries = [
        (Phrase("Pause"), shell.key_label("space")),
        (Phrase("Fly"), f"{bound(*WALKING)}  {fixed('q', 'e')}"),
        (Phrase("Back, on"), Phrase("Left, right arrow")),
        (Phrase("Look round"), Phrase("Drag the mouse")),
        (Phrase("Speed"), Phrase("Up, down arrow")),
        (Phrase("Other views"), bound(VIEW, ISOMETRIC)),
        (Phrase("One tick"), fixed("comma", "period")),
        (Phrase("Inspector"), bound(INSPECTOR)),
        (Phrase("To a mark"), fixed("bracketleft", "bracketright")),
        (Phrase("Only the world"), fixed("h")),
    ]
    return [
        [text for title, keys in entries[first : first + 2] for text in _entry(title, keys)]
        for first in range(0, len(entries), 2)
    ]


def _entry(title: str, keys: str) -> Row:
    return [Text(title, MUTED, "right"), Text(keys, GOLD, "left")]
