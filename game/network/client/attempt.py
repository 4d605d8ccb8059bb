"""Joining on a thread, so that the window goes on drawing, and trying again while the link is poor."""

import time
from concurrent.futures import CancelledError, Future
from threading import Event, Thread

from game.network.client.joining import JoinResult, Unreachable, join
from game.network.client.request import JoinRequest

REJOIN_SECONDS = 300.0
"""How long a guest whose link has dropped goes on trying."""
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 0.5, 5.0
"""The wait between two tries doubles (exponential backoff)."""


class JoinAttempt:
    """Starts at once. A failure that may pass is tried again for `patience_seconds`."""

    def __init__(self, request: JoinRequest, view_distance: int, patience_seconds: float = 0.0) -> None:
        self.outcome = Future[JoinResult]()
        self.fetched = (0, 0)
        """How many bytes of the mods' files have arrived, and out of how many."""
        self._request = request
        self._view_distance = view_distance
        self._give_up_at = time.monotonic() + patience_seconds
        self._cancelled = Event()
        # A daemon, so that closing the window does not wait for a host that is silent.
        Thread(target=self._run, name="joining", daemon=True).start()

    def cancel(self) -> None:
        """Stop trying, and close the connection if one is made after all."""
        self._cancelled.set()
        self.outcome.add_done_callback(_disconnect)

    def _run(self) -> None:
        try:
            self.outcome.set_result(self._join_patiently())
        except Exception as error:  # Raised again on the main thread.
            self.outcome.set_exception(error)

    def _join_patiently(self) -> JoinResult:
        wait = FIRST_WAIT_SECONDS
        while True:
            fetched_before = self.fetched
            try:
                return join(self._request, self._view_distance, self._note_progress)
            except Unreachable:
                # A download that is getting somewhere is always worth going on with.
                is_hopeless = time.monotonic() >= self._give_up_at and self.fetched <= fetched_before
                if is_hopeless or self._cancelled.wait(wait):
                    raise
            wait = min(2 * wait, LONGEST_WAIT_SECONDS)

    def _note_progress(self, fetched: int, size: int) -> None:
        if self._cancelled.is_set():
            raise CancelledError
        self.fetched = fetched, size


def _disconnect(outcome: Future[JoinResult]) -> None:
    if not outcome.exception():
        outcome.result().link.socket.close()
