"""What edits have overwritten, kept within a fixed amount of memory."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from components import BlockData, GameError
from components.voxels.grid import SIZE, Cell

MAX_SECTIONS = 8192
"""Of 16 x 16 x 16 blocks, which is 33 million blocks in 64 MB."""
MAX_GUEST_SECTIONS = 1024
MAX_CHANGES = 100


@dataclass(eq=False)
class Change:
    """One command, import or script run."""

    title: str
    before: dict[Cell, NDArray[np.uint16]] = field(default_factory=dict)
    """By a section's lowest cell: [y, z, x] of one more than the id that was there, or 0 if untouched."""
    data: dict[Cell, tuple[str, BlockData]] = field(default_factory=dict)
    """What the chests and signs among them held."""
    too_large: bool = False
    open: bool = False
    """Whether scripts that are still running add to it."""


class History:
    """The changes that can be undone, and those that can be redone. The oldest are forgotten first."""

    def __init__(self, guests: bool = False) -> None:
        self._guests = guests
        """A guest's is smaller, and refuses a change that could not be undone."""
        self.done: list[Change] = []
        self.undone: list[Change] = []

    def begin(self, title: str) -> Change:
        self.undone.clear()
        self.done = [*self.done[1 - MAX_CHANGES :], Change(title)]
        return self.done[-1]

    def seal(self) -> None:
        for change in self.done:
            change.open = False

    def section(self, change: Change, corner: Cell) -> NDArray[np.uint16] | None:
        """Where a change notes one section, or None if it has grown too large to undo."""
        if corner not in change.before and not change.too_large:
            most = MAX_GUEST_SECTIONS if self._guests else MAX_SECTIONS
            if self._guests and len(change.before) >= most:
                raise GameError(f"A guest may change {most:,} sections of 16 x 16 x 16 blocks in one go.")
            change.before[corner] = np.zeros((SIZE, SIZE, SIZE), np.uint16)
            while sum(len(each.before) for each in self.done + self.undone) > most:
                if older := next((each for each in self.done + self.undone if each is not change), None):
                    (self.done if older in self.done else self.undone).remove(older)
                else:
                    change.before, change.data, change.too_large = {}, {}, True
        return change.before.get(corner)
