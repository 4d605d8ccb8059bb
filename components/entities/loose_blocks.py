"""Blocks that have become moving entities, such as falling sand or a lit explosive, and blasts' craters."""

from dataclasses import dataclass

from components.checked import Checked
from components.voxels.grid import Cell


@dataclass(slots=True)
class LooseBlock(Checked):
    """A body that is drawn as a block. With no `Fuse`, it becomes that block again where it lands."""

    block: str
    by_script: bool = False
    """A script made it fall, so its landing counts as that script's write."""


@dataclass(slots=True)
class Fuse(Checked):
    """An entity that will explode. Its `power` is about the radius of its crater in soft ground."""

    seconds: float = 4.0
    power: float = 4.0
    lit_by: int | None = None
    """The stable id of whoever lit it. They are the `actor` of all that its blast does."""


@dataclass(slots=True)
class Crater:
    """The blocks that a blast has yet to break. It is an entity, so that no save leaves it half dug."""

    cells: list[tuple[Cell, str]]
    """Each with the name of its block, the next to be broken last."""
    drop_chance: float
    lit_by: int | None
