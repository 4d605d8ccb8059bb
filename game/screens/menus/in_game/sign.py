"""The menu for writing on a sign."""

from collections.abc import Callable

from components import CloseScreen
from components.players.workspace import MAX_SIGN_TEXT, WriteSign
from game.screens.ui.canvas import MUTED
from game.screens.ui.menu import Menu
from game.screens.ui.screen import ScreenStack
from game.screens.ui.widgets import Button, Text, TextField


class SignMenu(Menu):
    """One text field. Leaving sends the text as an action, and the simulation then closes the menu."""

    keeps_world_running = True

    def __init__(self, stack: ScreenStack, text: str, send: Callable[[object], None]) -> None:
        self._field = TextField(text, "Write something", MAX_SIGN_TEXT, self.back)
        self._send = send
        super().__init__(
            stack,
            "Sign",
            [[self._field], [Text("The sign breaks it into lines by itself.", MUTED)]],
            [[Button("Done", self.back, main=True)]],
        )
        self.typing_in = self._field

    def finish_typing(self, accepted: bool) -> None:
        self.back()

    def back(self) -> None:
        self._send(WriteSign(self._field.text))
        self._send(CloseScreen())
