"""What a walking body remembers of the floor under it, so that collision can skip its sweep."""

from dataclasses import dataclass
from typing import Any


@dataclass(slots=True)
class OpenFloor:
    """A rectangle of flat, ordinary floor with nothing on it, which a body of one size can cross freely.

    This is collision's fast path: while the body's feet stay inside the rectangle, there is nothing
    for it to hit. systems/shared/physics/swept_aabb.py finds these and uses them.
    """

    column_cache: dict[Any, Any]
    """The column's dict in `Blocks.memos`. It is emptied when a block nearby changes, which voids this."""
    y: float
    """The height of the floor's surface."""
    body_width: float
    body_height: float
    # The limits for the middle of the body's feet: the floor's edges, moved in by half the body's width.
    min_x: float
    min_z: float
    max_x: float
    max_z: float
