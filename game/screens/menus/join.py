"""Joining a world that another computer hosts."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread

from components import GameError
from game.engine.simulation import THREADS
from game.network.client.joining import Admission, Invitation, join
from game.network.client.keyring import Keyring, read_keyring
from game.network.protocol.names import MAX_NAME
from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT, MUTED, Canvas
from game.screens.ui.menu import Menu, Row
from game.screens.ui.widgets import Button, Text, TextField
from game.sessions.remote import RemoteSession
from game.sessions.session import Session


def remembered() -> Keyring:
    """Only for filling in fields. If the file is damaged, joining says so."""
    with suppress(GameError):
        return read_keyring()
    return Keyring()


class JoinMenu(Menu):
    """The window goes on drawing while a thread waits for the host."""

    width = 340.0

    def __init__(self, shell: Shell, play: Callable[[Session], None], given: Invitation | None) -> None:
        self._shell, self._play, last = shell, play, remembered()
        given = given or Invitation(last.address, last.name)
        self._address = TextField(given.address, "As the host's screen shows it", 260, self.join)
        self._name = TextField(given.name, "What others see you as", MAX_NAME, self.join)
        self._code = TextField(given.code, "Needed only the first time", 40, self.join)
        self._status = Text("", MUTED)
        self._attempt: Future[Admission] | None = None
        fields = {"Address": self._address, "Name": self._name, "Code": self._code}
        rows: list[Row] = [[Text(title, align="left", weight=0.22), field] for title, field in fields.items()]
        buttons = [Button("Join", self.join, main=True), Button("Cancel", self.back)]
        super().__init__(shell.stack, "Join a world", rows, [[self._status], buttons])

    def join(self) -> None:
        if self._attempt:
            return
        if empty := next((field for field in (self._address, self._name) if not field.text), None):
            self.focus = empty
            return
        invitation = Invitation(self._address.text, self._name.text, self._code.text)
        self._attempt = attempt = Future[Admission]()
        self._status.words, self._status.color = "Joining…", MUTED

        def wait() -> None:
            try:
                attempt.set_result(join(invitation, self._shell.settings.values.view_distance))
            except Exception as error:  # Raised again on the main thread.
                attempt.set_exception(error)

        # A daemon, so that closing the window does not wait for a host that is silent.
        Thread(target=wait, name="joining", daemon=True).start()

    def draw(self, canvas: Canvas, dt: float) -> None:
        super().draw(canvas, dt)
        if self._attempt and self._attempt.done():
            attempt, self._attempt = self._attempt, None
            try:
                self._play(RemoteSession(attempt.result(), THREADS))
            except GameError as error:
                _hang_up(attempt)
                self._status.words, self._status.color = str(error), ALERT

    def close(self) -> None:
        if self._attempt:
            self._attempt.add_done_callback(_hang_up)


def _hang_up(attempt: Future[Admission]) -> None:
    if not attempt.exception():
        attempt.result().link.socket.close()
