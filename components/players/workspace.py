"""A player's open inventory screen, and the one-shot actions that move items between its slots.

A screen changes nothing itself. It sends these actions (the command pattern), and `InventorySystem`
carries them out, so the same code serves a local player, a remote one and a test.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from components.checked import Checked
from components.players.inventory import GRID_SIDE, Inventory
from components.voxels.grid import Cell

MAX_SIGN_TEXT = 80
Area = Literal["pack", "worn", "grid", "result", "block", "cursor", "bin"]


class Slot(NamedTuple):
    """The address of a slot. The area `pack` is the player's `Inventory`, and `block` is the open block's.

    The crafting grid is always numbered as 3 x 3, so the slots of the 2 x 2 grid are 0, 1, 3 and 4.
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
    """A player's open screen, with the stack on their mouse cursor and their crafting grid.

    The cursor and the grid are saved, and are emptied into the pack while no screen is open.
    """

    cursor: Inventory = field(default_factory=lambda: Inventory([None]))
    grid: Inventory = field(default_factory=lambda: Inventory([None] * GRID_SIDE**2))
    screen: str = field(default="", metadata={"saved": False})
    """`inventory`, the open block's `screen`, or an empty string if no screen is open."""
    cell: Cell | None = field(default=None, metadata={"saved": False})
    """The block that is open."""


@dataclass(slots=True, frozen=True)
class InventoryAction:
    """The base of the actions below. Put them in `Intent.actions`. An invalid action does nothing."""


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
    """Fill the cursor's stack with matching items from the other slots."""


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
    """Move a recipe's ingredients from the pack to the grid: one more set, or the `most` sets that fit."""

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
