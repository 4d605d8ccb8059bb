"""Joining a world that another computer hosts, and joining it again when the link has dropped."""

import time
from collections.abc import Callable
from contextlib import suppress

from components import GameError, Phrase
from game.engine.simulation import THREADS
from game.network.client.attempt import REJOIN_SECONDS, JoinAttempt
from game.network.client.keyring import Keyring, read_keyring
from game.network.client.request import JoinRequest
from game.network.protocol.names import MAX_NAME
from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT, MUTED, Canvas
from game.screens.ui.menu import Menu
from game.screens.ui.widgets import Button, Text, TextField
from game.sessions.remote import RemoteSession
from game.sessions.session import Session

IGNORE_INPUT_SECONDS = 1.0


def keyring_or_empty() -> Keyring:
    """The keyring, or an empty one if it is damaged.

    This only fills in fields: joining reports the damage.
    """
    with suppress(GameError):
        return read_keyring()
    return Keyring()


class JoiningMenu(Menu):
    """A menu that shows how an attempt to join is going, and plays when it succeeds."""

    width = 340.0

    def __init__(self, shell: Shell, caption: str, play: Callable[[Session], None]) -> None:
        super().__init__(shell.stack, caption)
        self._shell = shell
        self._play = play
        self._status = Text("", MUTED)
        self._attempt: JoinAttempt | None = None

    def start(self, request: JoinRequest, status: str, patience_seconds: float = 0.0) -> None:
        self._attempt = JoinAttempt(request, self._shell.settings.values.view_distance, patience_seconds)
        self._status.words, self._status.color = status, MUTED

    def draw(self, canvas: Canvas, dt: float) -> None:
        super().draw(canvas, dt)
        if (attempt := self._attempt) is None:
            return
        fetched, size = attempt.fetched
        if size:
            self._status.words = Phrase(
                "Fetching the host's mods: {fetched} of {size} MB",
                fetched=f"{fetched / 1000000.0:.1f}",
                size=f"{size / 1000000.0:.1f}",
            )
        if attempt.outcome.done():
            self._attempt = None
            try:
                self._play(RemoteSession(attempt.outcome.result(), THREADS))
            except GameError as error:
                attempt.cancel()
                self._status.words, self._status.color = str(error), ALERT

    def close(self) -> None:
        if self._attempt:
            self._attempt.cancel()


class RejoinMenu(JoiningMenu):
    """Says why the link was lost, and tries to join again until the player gives up."""

    def __init__(self, shell: Shell, play: Callable[[Session], None], request: JoinRequest, why: str) -> None:
        super().__init__(shell, Phrase("Connection lost"), play)
        self.rows = [[Text(why)]]
        self.footer = [[self._status], [Button(Phrase("Leave"), self.back)]]
        # The player was in the middle of a game, and their presses were meant for that.
        self.ignore_clicks_until = time.monotonic() + IGNORE_INPUT_SECONDS
        self.start(request, Phrase("Joining again…"), REJOIN_SECONDS)

    def press(self, key: str, shift: bool) -> None:
        if key != "space":  # It is the key for jumping.
            super().press(key, shift)

    def press_button(self, button: str) -> None:
        if time.monotonic() >= self.ignore_clicks_until:
            super().press_button(button)


class JoinMenu(JoiningMenu):
    """Asks for an address, a name and a code."""

    def __init__(self, shell: Shell, play: Callable[[Session], None], given: JoinRequest | None) -> None:
        super().__init__(shell, Phrase("Join a world"), play)
        last = keyring_or_empty()
        given = given or JoinRequest(last.address, last.name)
        self._address = TextField(given.address, Phrase("As the host's screen shows it"), 260, self.join)
        self._name = TextField(given.name, Phrase("What others see you as"), MAX_NAME, self.join)
        self._code = TextField(given.code, Phrase("Needed only the first time"), 40, self.join)
        fields = {
            Phrase("Address"): self._address,
            Phrase("Your name"): self._name,
            Phrase("Code"): self._code,
        }
        self.rows = [[Text(title, align="left", weight=0.22), field] for title, field in fields.items()]
        buttons = [Button(Phrase("Join"), self.join, main=True), Button(Phrase("Cancel"), self.back)]
        self.footer = [[self._status], buttons]

    def join(self) -> None:
        if self._attempt:
            return
        for required in (self._address, self._name):
            if not required.text:
                self.focus = required
                return
        self.start(JoinRequest(self._address.text, self._name.text, self._code.text), Phrase("Joining…"))
