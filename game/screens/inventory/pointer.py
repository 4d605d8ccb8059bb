"""The pointer of a screen of slots. A mouse moves it freely, and keys or a gamepad from cell to cell."""

from collections.abc import Iterable
from math import dist

from components import Slot
from components.players.workspace import RESULT
from game.screens.inventory.catalogue import Catalogue, CatalogueEntry
from game.screens.ui.canvas import Rect

WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
STRAYING_COST = 3
"""Going sideways counts for this many times as much as going on."""
NOWHERE = (-99.0, -99.0)
CATALOGUE, WORK, PACK = SECTIONS = range(3)
"""The parts of the screen. `WORK` is the grid, the chest or the furnace."""
Place = tuple[float, float]


class Pointer:
    """Knows where the cells are. `home` is the slot that a gamepad starts on."""

    def __init__(self, catalogue: Catalogue, home: Slot) -> None:
        self._catalogue, self._home = catalogue, home
        self.place: Place = NOWHERE
        self.slots: dict[Slot, Rect] = {}
        """Where each slot was last drawn."""
        self._last_entry = 0
        self._wants_first_entry = False

    def over(self) -> tuple[Rect | None, Slot | CatalogueEntry | None]:
        """The cell that it is on, and what that cell stands for."""
        targets: list[tuple[Rect, Slot | CatalogueEntry]] = [
            *((rect, slot) for slot, rect in self.slots.items()),
            *self._catalogue.shown,
        ]
        return next(((rect, target) for rect, target in targets if rect.contains(*self.place)), (None, None))

    def step(self, direction: str) -> None:
        """Go to the next cell. Up and down stay on their own panel, and scroll the catalogue at its ends."""
        (cell, target), rows = self.over(), WAYS[direction][1]
        own_panel = self._entry_cells() if isinstance(target, CatalogueEntry) else self.slots.values()
        if cell is None:
            self.place = next((rect.middle for rect in self.slots.values()), self.place)
        elif following := _next_cell(own_panel if rows else self._cells(), self.place, direction):
            self.place = following.middle
        elif isinstance(target, CatalogueEntry):
            self._catalogue.scroll(rows)

    def snap(self) -> None:
        """Go to the middle of the nearest cell. Call it once the cells are laid out."""
        if self._wants_first_entry and self._catalogue.shown:
            cell = self._entry_cells()[0]
        elif self.place == NOWHERE:
            cell = self.slots[self._home]
        else:
            cell = min(self._cells(), key=lambda rect: dist(rect.middle, self.place))
        self.place, self._wants_first_entry = cell.middle, False

    def snap_to_first_entry(self) -> None:
        """Make the next `snap` go to the start of the catalogue, wherever that is laid out by then."""
        self._wants_first_entry = True

    def change_section(self, step: int, block_slot: Slot) -> None:
        """Jump to the next of `SECTIONS`, or the one before. With no grid, `WORK` starts at `block_slot`."""
        (cell, target), entries = self.over(), self._entry_cells()
        if cell and isinstance(target, CatalogueEntry):
            section, self._last_entry = CATALOGUE, entries.index(cell)
        else:
            section = PACK if isinstance(target, Slot) and target.area == "pack" else WORK
        starts = {
            CATALOGUE: entries[min(self._last_entry, len(entries) - 1)] if entries else None,
            WORK: self.slots.get(RESULT) or self.slots.get(block_slot),
            PACK: self.slots.get(self._home),
        }
        for _ in SECTIONS:
            section = (section + step) % len(SECTIONS)
            if start := starts[section]:
                self.place = start.middle
                return

    def _entry_cells(self) -> list[Rect]:
        return [rect for rect, _ in self._catalogue.shown]

    def _cells(self) -> list[Rect]:
        return [*self.slots.values(), *self._entry_cells()]


def _next_cell(cells: Iterable[Rect], start: Place, direction: str) -> Rect | None:
    """The nearest cell that lies in a direction from `start`, if there is one."""
    dx, dy = WAYS[direction]

    def ahead(cell: Rect) -> float:
        return (cell.middle[0] - start[0]) * dx + (cell.middle[1] - start[1]) * dy

    def aside(cell: Rect) -> float:
        return abs((cell.middle[0] - start[0]) * dy + (cell.middle[1] - start[1]) * dx)

    candidates = [cell for cell in cells if ahead(cell) > cell.width / 3]
    return min(candidates, key=lambda cell: ahead(cell) + STRAYING_COST * aside(cell), default=None)
