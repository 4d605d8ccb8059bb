"""The game's log, and warnings that the player is also shown."""

import logging
from collections import deque

log = logging.getLogger("blockwright")


class Warnings:
    """Collects warnings from any thread, each only once."""

    def __init__(self) -> None:
        self.unread: deque[str] = deque()
        self._reported: set[str] = set()

    def report(self, text: str) -> None:
        if text not in self._reported:
            self._reported.add(text)
            self.unread.append(text)
            log.warning(text)
