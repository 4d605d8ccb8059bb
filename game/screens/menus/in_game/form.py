"""The simple screen that a mod asks for with a `Form`."""

from functools import partial

from components import Events, Form, FormAnswered
from game.screens.ui.menu import Menu, Row
from game.screens.ui.screen import ScreenStack
from game.screens.ui.widgets import Button, Text

MAX_TITLE_CHARACTERS, MAX_TEXT_CHARACTERS, MAX_BUTTON_CHARACTERS = 32, 4000, 100
MAX_BUTTONS = 64


class FormMenu(Menu):
    """Paragraphs of text over a column of buttons. However it is left, it emits one `FormAnswered`."""

    def __init__(self, stack: ScreenStack, form: Form, events: Events) -> None:
        rows: list[Row] = [[Text(paragraph)] for paragraph in form.text[:MAX_TEXT_CHARACTERS].splitlines()]
        rows += [
            [Button(words[:MAX_BUTTON_CHARACTERS], partial(self._answer, words))]
            for words in form.buttons[:MAX_BUTTONS]
        ]
        super().__init__(stack, " ".join(form.title[:MAX_TITLE_CHARACTERS].split()), rows)
        self._form = form
        self._events = events

    def back(self) -> None:
        self._answer(None)

    def _answer(self, answer: str | None) -> None:
        self._events.emit(FormAnswered(self._form.player, self._form.name, answer))
        self.stack.pop()
