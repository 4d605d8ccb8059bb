"""What has gone wrong with a world file, for the player and for the next save."""

import logging
from collections import deque

from game.saves.ledger import Ledger

log = logging.getLogger("blockwright")


class Problems:
    """Collects reports from any thread, each only once, and the damaged data that must be kept aside."""

    def __init__(self) -> None:
        self.unread: deque[str] = deque()
        self.damaged = Ledger[str, bytes]()
        self._reported: set[str] = set()

    def report(self, text: str) -> None:
        if text not in self._reported:
            self._reported.add(text)
            self.unread.append(text)
            log.warning(text)

    def set_aside(self, place: str, data: bytes, consequence: str) -> None:
        self.damaged.put(place, data)
        self.report(
            f"The saved {place} is damaged. Its data is kept aside in the world file, and {consequence}."
        )
