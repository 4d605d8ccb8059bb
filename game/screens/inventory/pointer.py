"""The pointer of an inventory screen. A mouse moves it freely, and keys or a gamepad from cell to cell.

A cell is a slot or an entry of the catalogue. Stepping uses spatial navigation: the next cell is chosen by
where the cells were drawn, so no screen needs a table of neighbours.
"""

from collections.abc import Iterable
from math import dist

from components import Slot
from components.players.workspace import RESULT
from game.screens.inventory.catalogue import Catalogue, CatalogueEntry
from game.screens.ui.canvas import Rect

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
SIDEWAYS_COST = 3
"""In choosing the next cell, a sideways distance counts this many times as much as a forward one."""
OFF_SCREEN = (-99.0, -99.0)
CATALOGUE, WORK, PACK = SECTIONS = range(3)
"""The parts of the screen. `WORK` is the grid, the chest or the furnace."""
Point = tuple[float, float]


class Pointer:
    """Knows the pointer's position and what is under it. `home` is the slot that a gamepad starts on."""

    def __init__(self, catalogue: Catalogue, home: Slot) -> None:
        self._catalogue = catalogue
        self._home = home
        self.position: Point = OFF_SCREEN
        self.slots: dict[Slot, Rect] = {}
        """Where each slot was last drawn."""
        self._last_entry = 0
        """The index of the entry that the pointer was on when it last jumped out of the catalogue."""
        self._wants_first_entry = False

    def over(self) -> tuple[Rect | None, Slot | CatalogueEntry | None]:
        """The cell under the pointer and its slot or entry, or two Nones."""
        for slot, rect in self.slots.items():
            if rect.contains(*self.position):
                return rect, slot
        for rect, entry in self._catalogue.shown:
            if rect.contains(*self.position):
                return rect, entry
        return None, None

    def step(self, direction: str) -> None:
        """Go to the next cell. Up and down stay on their own panel, and scroll the catalogue at its ends."""
        cell, target = self.over()
        if cell is None:
            self.position = next((rect.middle for rect in self.slots.values()), self.position)
            return
        _, rows = DIRECTIONS[direction]
        in_catalogue = isinstance(target, CatalogueEntry)
        if rows == 0:
            candidates = self._cells()
        elif in_catalogue:
            candidates = self._entry_cells()
        else:
            candidates = list(self.slots.values())
        if following := _next_cell(candidates, self.position, direction):
            self.position = following.middle
        elif in_catalogue:
            self._catalogue.scroll(rows)

    def snap(self) -> None:
        """Go to the middle of the nearest cell. Call it once the cells are laid out."""
        if self._wants_first_entry and self._catalogue.shown:
            cell = self._entry_cells()[0]
        elif self.position == OFF_SCREEN:
            cell = self.slots[self._home]
        else:
            cell = min(self._cells(), key=lambda rect: dist(rect.middle, self.position))
        self.position = cell.middle
        self._wants_first_entry = False

    def snap_to_first_entry(self) -> None:
        """Make the next `snap` go to the start of the catalogue, wherever that is laid out by then."""
        self._wants_first_entry = True

    def change_section(self, step: int, block_slot: Slot) -> None:
        """Jump to the next of `SECTIONS`, or the one before. With no grid, `WORK` starts at `block_slot`."""
        cell, target = self.over()
        entries = self._entry_cells()
        if cell and isinstance(target, CatalogueEntry):
            section = CATALOGUE
            self._last_entry = entries.index(cell)
        elif isinstance(target, Slot) and target.area == "pack":
            section = PACK
        else:
            section = WORK
        starts = {
            CATALOGUE: entries[min(self._last_entry, len(entries) - 1)] if entries else None,
            WORK: self.slots.get(RESULT) or self.slots.get(block_slot),
            PACK: self.slots.get(self._home),
        }
        for _ in SECTIONS:
            section = (section + step) % len(SECTIONS)
            if start := starts[section]:
                self.position = start.middle
                return

    def _entry_cells(self) -> list[Rect]:
        return [rect for rect, _ in self._catalogue.shown]

    def _cells(self) -> list[Rect]:
        return [*self.slots.values(), *self._entry_cells()]


def _next_cell(cells: Iterable[Rect], start: Point, direction: str) -> Rect | None:
    """The nearest cell that lies in a direction from `start`, if there is one."""
    dx, dy = DIRECTIONS[direction]

    def ahead(cell: Rect) -> float:
        return (cell.middle[0] - start[0]) * dx + (cell.middle[1] - start[1]) * dy

    def aside(cell: Rect) -> float:
        return abs((cell.middle[0] - start[0]) * dy + (cell.middle[1] - start[1]) * dx)

    candidates = [cell for cell in cells if ahead(cell) > cell.width / 3]
    return min(candidates, key=lambda cell: ahead(cell) + SIDEWAYS_COST * aside(cell), default=None)
