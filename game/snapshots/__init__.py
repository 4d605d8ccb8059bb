"""Snapshots of a whole simulation: keeping one, restoring it, comparing it, and writing it as data.

snapshot   `take`, and putting a simulation back
roots      where the search for state begins
mementos   that search, and the copies that it makes
layouts    how each type of value is copied. `columns` has a fast path
digests    a hash of the state, and what makes two differ
data       plain data, through `encoding` and `decoding`, which keeps to `limits`
"""

from game.engine.simulation import Simulation
from game.snapshots.data import ValueCodec, from_data, moved_to, to_data
from game.snapshots.digests import differences, digest
from game.snapshots.errors import SnapshotError
from game.snapshots.layouts import is_outside
from game.snapshots.snapshot import Snapshot, put_back, take

__all__ = [
    "Snapshot",
    "SnapshotError",
    "ValueCodec",
    "differences",
    "digest",
    "from_data",
    "is_outside",
    "restore",
    "take",
    "to_data",
]


def restore(simulation: Simulation, snapshot: Snapshot) -> None:
    """Put a simulation back as it was. A snapshot of another, or from before a reload, goes through data."""
    if not snapshot.is_of(simulation):
        snapshot = moved_to(simulation, snapshot)
    put_back(simulation, snapshot)
