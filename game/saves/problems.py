"""What has gone wrong with a world file, for the player and for the next save."""

from game.process.logs import Warnings
from game.saves.pending_writes import PendingWrites


class Problems(Warnings):
    """Warnings, and the damaged data that must be kept aside."""

    def __init__(self) -> None:
        super().__init__()
        self.damaged = PendingWrites[str, bytes]()

    def set_aside(self, place: str, data: bytes, consequence: str) -> None:
        self.damaged.put(place, data)
        self.report(
            f"The saved {place} is damaged. Its data is kept aside in the world file, and {consequence}."
        )
