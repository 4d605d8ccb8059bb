"""The chat log, and the line that is typed under it."""

import time
from collections import deque
from collections.abc import Callable
from os.path import commonprefix

from game.chat.completion import complete, usage
from game.chat.console import MAX_LINE
from game.screens.ui.canvas import ALERT, CREAM, GOLD, MUTED, Canvas, Color, Rect
from game.screens.ui.screen import Prompts, Screen, ScreenStack
from game.screens.ui.widgets import TextField
from game.sessions.session import Session
from game.settings.buttons import Pad

KEPT, SHOWN, SHOWN_WHILE_TYPING, SECONDS = 200, 7, 16, 10.0
SIZE, LINE, WIDTH, BOTTOM = 7.5, 10.0, 330.0, 76.0
BACKING = (16, 12, 10, 165)
MAX_OFFERS = 8


class ChatLog:
    """What has been said, and what has been typed. It is only ever drawn as plain text."""

    def __init__(self) -> None:
        self.typed: deque[str] = deque(maxlen=KEPT)
        self._said: deque[tuple[float, str, Color]] = deque(maxlen=KEPT)

    def add(self, text: str, warning: bool) -> None:
        self._said.append((time.monotonic(), text, ALERT if warning else CREAM))

    def draw(self, canvas: Canvas, scrolled: int | None = None) -> int:
        """The newest lines, or while typing those `scrolled` back. Returns how far back that really is."""
        width, most = min(WIDTH, canvas.width - 16), SHOWN if scrolled is None else SHOWN_WHILE_TYPING
        lines: list[tuple[str, Color]] = []
        for when, text, color in reversed(self._said):
            if len(lines) >= most + (scrolled or 0) or (
                scrolled is None and time.monotonic() - when > SECONDS
            ):
                break
            lines += [(line, color) for line in reversed(canvas.wrap(text, width - 6, SIZE))]
        back = min(scrolled or 0, max(len(lines) - most, 0))
        for row, (line, color) in enumerate(lines[back : back + most]):
            top = canvas.height - BOTTOM - (row + 1) * LINE
            canvas.box(Rect(4, top, canvas.measure(line, SIZE) + 6, LINE), BACKING)
            canvas.text(line, 7, top + LINE / 2, color, size=SIZE)
        return back


class ChatScreen(Screen):
    """Up and down go through what was typed before, and Tab completes a word."""

    caption = "Chat"
    keeps_world_running = True

    def __init__(
        self, stack: ScreenStack, log: ChatLog, session: Session, submit: Callable[[str], None], text: str
    ) -> None:
        self._stack, self._log, self._session, self._submit = stack, log, session, submit
        self._field = TextField(text, "Say something, or type / for a command", MAX_LINE)
        self._recalled, self._draft, self._scrolled = 0, "", 0
        self._offers: list[str] = []
        """What Tab is stepping through."""
        self._echo_due = True
        """The key that opened it is about to arrive again, as text."""

    def draw(self, canvas: Canvas, dt: float) -> None:
        self._echo_due, line = False, self._field.text
        self._scrolled = self._log.draw(canvas, self._scrolled)
        self._field.rect = Rect(4, canvas.height - 24, canvas.width - 8, 20)
        self._field.draw(canvas, focused=True)
        offers = [offer.rpartition(" ")[2] for offer in self._offers or self._completions(line)]
        words = "   ".join(offers[:MAX_OFFERS]) + "   …" * (len(offers) > MAX_OFFERS)
        notes = [(words, GOLD), *((way, MUTED) for way in usage(self._session.registry.commands, line)[:3])]
        for row, (note, color) in enumerate(entry for entry in notes if entry[0]):
            top, note = canvas.height - 26 - (row + 1) * LINE, canvas.fit(note, canvas.width - 16, SIZE)
            canvas.box(Rect(4, top, canvas.measure(note, SIZE) + 6, LINE), (*BACKING[:3], 225))
            canvas.text(note, 7, top + LINE / 2, color, size=SIZE)

    def press(self, key: str, shift: bool) -> None:
        self._echo_due = False
        if key == "tab":
            self._complete(-1 if shift else 1)
        elif key in ("enter", "num_enter", "escape"):
            self._stack.pop()
            if key != "escape" and (line := self._field.text.strip()):
                self._log.typed.extend([line] * (line not in list(self._log.typed)[-1:]))
                self._submit(line)

    def type(self, text: str) -> None:
        if not self._echo_due:
            self._field.type(text)
        self._echo_due, self._offers = False, []

    def edit(self, motion: str) -> None:
        self._offers = []
        if not self._field.edit(motion):
            self._draft = self._draft if self._recalled else self._field.text
            self._recalled = min(max(self._recalled + (1 if motion == "up" else -1), 0), len(self._log.typed))
            self._show(self._log.typed[-self._recalled] if self._recalled else self._draft)

    def scroll(self, steps: int) -> None:
        self._scrolled = max(self._scrolled - 3 * steps, 0)

    @property
    def typing(self) -> bool:
        return True

    def finish_typing(self, accepted: bool) -> None:
        self.press("enter" if accepted else "escape", shift=False)

    def press_button(self, button: str) -> None:
        if button == Pad.BACK:
            self._complete(1)
        elif button in (Pad.LEFT_STICK, Pad.RIGHT_STICK):
            self.edit("up" if button == Pad.LEFT_STICK else "down")

    def prompts(self) -> Prompts:
        prompts = Prompts()
        if self._field.text.startswith("/"):
            prompts["Complete"] = [Pad.BACK]
        if self._log.typed:
            prompts["Earlier, later"] = [Pad.LEFT_STICK, Pad.RIGHT_STICK]
        return prompts

    def _complete(self, step: int) -> None:
        line = self._field.text
        if line in self._offers:
            self._show(self._offers[(self._offers.index(line) + step) % len(self._offers)])
        elif len(offers := self._completions(line)) == 1:
            self._show(offers[0] + " ")
        elif len(shared := commonprefix(offers)) > len(line):  # noqa: RUF071 (they are not paths)
            self._show(shared)
        elif offers:
            self._offers = offers
            self._show(offers[0])

    def _completions(self, line: str) -> list[str]:
        with self._session.simulation.active():
            return complete(self._session.registry.commands, self._session.simulation.world, line)

    def _show(self, line: str) -> None:
        self._field.text, self._field.caret = line, len(line)
