"""What a body remembers of the floor or the space that it is in, to spare it most collision tests."""

from dataclasses import dataclass
from typing import Any


@dataclass(slots=True)
class OpenFloor:
    """A rectangle of flat, ordinary floor with nothing on it, which a body of one size can cross freely.

    Nothing there hurts a body or senses it, so the systems for those can skip it too.

    Collision normally tests a body's bounding box against every block along its move. This is its fast
    path: while the body's feet stay inside the rectangle, there is nothing to hit, and so nothing to test.
    systems/shared/physics/swept_aabb.py finds these rectangles and uses them.
    """

    column_cache: dict[Any, Any]
    """The cache of results for the chunk that this floor is in (see `Blocks.memos`). The world empties
    that dict when a block nearby changes, so an empty one means that this floor is out of date."""
    y: float
    """The height of the floor's surface."""
    body_width: float
    body_height: float
    # The limits for the middle of the body's feet: the floor's edges, moved in by half the body's width.
    min_x: float
    min_z: float
    max_x: float
    max_z: float


@dataclass(slots=True)
class OpenSpace:
    """The same for a swimmer or a flier: a box of cells that hold only fluid, or nothing that it can feel."""

    column_cache: dict[Any, Any]
    submerged: float
    """1 in fluid, and 0 in the air."""
    body_size: tuple[float, float, float]
    """The body's width, height and step height."""
    # The limits for the middle of the body's feet.
    min_x: float
    min_y: float
    min_z: float
    max_x: float
    max_y: float
    max_z: float
