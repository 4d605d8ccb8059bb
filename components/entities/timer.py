"""The component for a delayed call to a mod's timer handler."""

from dataclasses import dataclass
from typing import Any

from components.voxels.grid import Cell


@dataclass(slots=True, frozen=True)
class Timer:
    """A pending call, made by `world.after`. It names its handler, so it survives saving and reloading."""

    name: str
    due: int
    """The tick on which the handler is called."""
    data: Any = None
    cell: Cell | None = None
    block: str | None = None
    """The block that was at `cell`. If it has been replaced, the handler is not called."""
