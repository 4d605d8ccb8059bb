"""The game's log, and warnings that the player is also shown."""

import logging
from collections import deque

log = logging.getLogger("blockwright")


class Warnings:
    """Logs warnings and queues them for the player. Any thread may report one, and repeats are dropped."""

    def __init__(self) -> None:
        self.unread: deque[str] = deque()
        """The warnings that the player has not been shown yet, oldest first."""
        self._reported: set[str] = set()

    def report(self, text: str) -> None:
        if text not in self._reported:
            self._reported.add(text)
            self.unread.append(text)
            log.warning(text)
