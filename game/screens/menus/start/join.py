"""Joining a world that another computer hosts."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread

from components import GameError
from game.engine.simulation import THREADS
from game.network.client.joining import JoinRequest, JoinResult, join
from game.network.client.keyring import Keyring, read_keyring
from game.network.protocol.names import MAX_NAME
from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT, MUTED, Canvas
from game.screens.ui.menu import Menu, Row
from game.screens.ui.widgets import Button, Text, TextField
from game.sessions.remote import RemoteSession
from game.sessions.session import Session


def keyring_or_empty() -> Keyring:
    """The keyring, or an empty one if it is damaged.

    This only fills in fields: joining reports the damage.
    """
    with suppress(GameError):
        return read_keyring()
    return Keyring()


class JoinMenu(Menu):
    """Asks for an address, a name and a code. A thread connects, so that the window goes on drawing."""

    width = 340.0

    def __init__(self, shell: Shell, play: Callable[[Session], None], given: JoinRequest | None) -> None:
        self._shell = shell
        self._play = play
        last = keyring_or_empty()
        given = given or JoinRequest(last.address, last.name)
        self._address = TextField(given.address, "As the host's screen shows it", 260, self.join)
        self._name = TextField(given.name, "What others see you as", MAX_NAME, self.join)
        self._code = TextField(given.code, "Needed only the first time", 40, self.join)
        self._status = Text("", MUTED)
        self._attempt: Future[JoinResult] | None = None
        fields = {"Address": self._address, "Name": self._name, "Code": self._code}
        rows: list[Row] = [[Text(title, align="left", weight=0.22), field] for title, field in fields.items()]
        buttons = [Button("Join", self.join, main=True), Button("Cancel", self.back)]
        super().__init__(shell.stack, "Join a world", rows, [[self._status], buttons])

    def join(self) -> None:
        if self._attempt:
            return
        for required in (self._address, self._name):
            if not required.text:
                self.focus = required
                return
        invitation = JoinRequest(self._address.text, self._name.text, self._code.text)
        self._attempt = attempt = Future[JoinResult]()
        self._status.words, self._status.color = "Joining…", MUTED

        def connect() -> None:
            try:
                attempt.set_result(join(invitation, self._shell.settings.values.view_distance))
            except Exception as error:  # Raised again on the main thread.
                attempt.set_exception(error)

        # A daemon, so that closing the window does not wait for a host that is silent.
        Thread(target=connect, name="joining", daemon=True).start()

    def draw(self, canvas: Canvas, dt: float) -> None:
        super().draw(canvas, dt)
        if self._attempt and self._attempt.done():
            attempt = self._attempt
            self._attempt = None
            try:
                self._play(RemoteSession(attempt.result(), THREADS))
            except GameError as error:
                _disconnect(attempt)
                self._status.words, self._status.color = str(error), ALERT

    def close(self) -> None:
        if self._attempt:
            self._attempt.add_done_callback(_disconnect)


def _disconnect(attempt: Future[JoinResult]) -> None:
    """Close the connection that a finished attempt made, if it made one."""
    if not attempt.exception():
        attempt.result().link.socket.close()
