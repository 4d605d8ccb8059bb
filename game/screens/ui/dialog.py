"""A modal dialog: a message or a question, with a button for each answer."""

import time
from collections.abc import Callable, Mapping
from functools import partial

from game.screens.ui.menu import DOUBLE_CLICK_SECONDS, Menu
from game.screens.ui.screen import ScreenStack
from game.screens.ui.widgets import Button, Text

WIDTH = 360
Action = Callable[[], object]


def show_dialog(
    stack: ScreenStack, caption: str, question: str, answers: Mapping[str, Action | None]
) -> None:
    """Push a dialog. `answers` gives each button's text, and what to call once the dialog has closed.

    The first button has the focus, so it should be the harmless one.
    """

    def answer(action: Action | None) -> None:
        stack.pop()
        if action:
            action()

    buttons = [Button(text, partial(answer, action)) for text, action in answers.items()]
    dialog = Menu(stack, caption, [[Text(question)]], [buttons])
    dialog.width = WIDTH
    # The second half of a double click must not answer the question that the first half asked.
    dialog.ignore_clicks_until = time.monotonic() + DOUBLE_CLICK_SECONDS
    stack.push(dialog)
