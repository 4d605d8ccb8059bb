"""The one error that taking, restoring, encoding and decoding raise."""

from components import GameError


class SnapshotError(GameError):
    """Something cannot go in a snapshot, or some data is not that of one."""
