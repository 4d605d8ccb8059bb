"""A player's open screen, and the one-shot actions that move items about in it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from components.checked import Checked
from components.players.inventory import GRID_SIDE, Inventory
from components.voxels.grid import Cell

MAX_SIGN_TEXT = 80
Area = Literal["pack", "worn", "grid", "result", "block", "cursor", "bin"]


class Slot(NamedTuple):
    """A place for a stack. `pack` is the player's `Inventory`, and `block` that of the block which is open.

    The grid is numbered as 3 x 3 everywhere, so the small one is 0, 1, 3 and 4.
    """

    area: Area
    number: int = 0


CURSOR, RESULT, BIN = Slot("cursor"), Slot("result"), Slot("bin")


@dataclass(slots=True)
class Equipment(Checked):
    """Armour: a helmet, a chestplate, leggings and boots."""

    worn: Inventory = field(default_factory=lambda: Inventory([None] * 4))


@dataclass(slots=True)
class Workspace(Checked):
    """The cursor and the crafting grid. They are saved, and empty into the pack while no screen is open."""

    cursor: Inventory = field(default_factory=lambda: Inventory([None]))
    grid: Inventory = field(default_factory=lambda: Inventory([None] * GRID_SIDE**2))
    screen: str = field(default="", metadata={"saved": False})
    """`inventory`, a block's `screen`, or empty."""
    cell: Cell | None = field(default=None, metadata={"saved": False})
    """The block that is open."""


@dataclass(slots=True, frozen=True)
class InventoryAction:
    """Put these in `Intent.actions`. One that makes no sense does nothing."""


@dataclass(slots=True, frozen=True)
class OpenInventory(InventoryAction):
    """Open the player's own screen, with its 2 x 2 grid."""


@dataclass(slots=True, frozen=True)
class CloseScreen(InventoryAction):
    """Close whichever screen is open."""


@dataclass(slots=True, frozen=True)
class Click(InventoryAction):
    """Take, put down, merge or swap a stack. A `right` click takes half, or puts down one."""

    slot: Slot
    right: bool = False


@dataclass(slots=True, frozen=True)
class QuickMove(InventoryAction):
    """Send a stack to the other side of the screen, or craft as many as can be made."""

    slot: Slot


@dataclass(slots=True, frozen=True)
class Spread(InventoryAction):
    """Share the cursor's stack evenly among some slots, or put `one_each`."""

    slots: tuple[Slot, ...]
    one_each: bool = False


@dataclass(slots=True, frozen=True)
class Gather(InventoryAction):
    """Fill the cursor's stack with its like from the other slots."""


@dataclass(slots=True, frozen=True)
class Swap(InventoryAction):
    """Exchange a slot with one of the hotbar's."""

    slot: Slot
    hotbar: int


@dataclass(slots=True, frozen=True)
class Throw(InventoryAction):
    """Drop one item from a slot, or the `whole` stack."""

    slot: Slot
    whole: bool = False


@dataclass(slots=True, frozen=True)
class FillGrid(InventoryAction):
    """Lay out a recipe from the pack: once more than it is now, or the `most` times."""

    recipe: str
    most: bool = False


@dataclass(slots=True, frozen=True)
class Conjure(InventoryAction):
    """A creative player takes a full stack of anything, in place of what is in a slot."""

    item: str
    slot: Slot = CURSOR


@dataclass(slots=True, frozen=True)
class WriteSign(InventoryAction):
    """Put text on the sign that is open."""

    text: str
