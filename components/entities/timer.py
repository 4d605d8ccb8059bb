"""A call that is waiting to be made."""

from dataclasses import dataclass
from typing import Any

from components.voxels.grid import Cell


@dataclass(slots=True, frozen=True)
class Timer:
    """What `world.after` leaves. It names its handler, so it survives saving and reloading."""

    name: str
    due: int
    """The tick."""
    data: Any = None
    cell: Cell | None = None
    block: str | None = None
    """What was at `cell`. If that has been replaced, the timer does not ring."""
