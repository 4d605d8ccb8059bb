"""The searchable grid beside the slots, which is the recipe book or the creative palette."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from components import ItemStack
from game.screens.inventory.panels import PADDING, TITLE_HEIGHT, draw_panel, draw_slot_background
from game.screens.inventory.tooltip import Tooltip
from game.screens.ui.canvas import MUTED, Canvas, Rect
from game.screens.ui.item_art import ItemArt
from game.screens.ui.widgets import TextField

COLUMNS = 7
SEARCH_HEIGHT, FOOTNOTE_HEIGHT = 17.0, 11.0
FOOTNOTE_TEXT_SIZE = 6.5
CRAFTABLE_COLOR = (72, 112, 50, 255)
UNCRAFTABLE_SHADE = (34, 25, 21, 120)


@dataclass(slots=True, frozen=True)
class CatalogueEntry:
    """One icon in the grid.

    On a click, `choose` is given whether Shift is down, and returns actions to send.
    """

    stack: ItemStack
    tooltip: Callable[[], Tooltip]
    choose: Callable[[bool], Sequence[object]]
    ready: bool | None = None
    """Whether the recipe can be made now, or None for an item of the creative palette."""


class Catalogue:
    """A scrolling grid of the entries whose name contains every word in the search field."""

    def __init__(self, art: ItemArt) -> None:
        self._art = art
        self.search = TextField(hint="Search (Tab)", limit=40)
        self.searching = False
        """Whether typing goes to the search field."""
        self.shown: list[tuple[Rect, CatalogueEntry]] = []
        """The entries that were last drawn, each with its cell."""
        self.track = Rect(0, 0, 0, 0)
        """Where the scroll bar's thumb runs."""
        self._first_row = 0
        self._max_first_row = 0

    def scroll(self, rows: int) -> None:
        self._first_row += rows

    def scroll_to(self, y: float) -> None:
        """Scroll to the height `y` on the scroll bar."""
        self._first_row = round((y - self.track.y) / self.track.height * self._max_first_row)

    def draw(
        self,
        canvas: Canvas,
        panel: Rect,
        cell_size: float,
        title: str,
        entries: Sequence[CatalogueEntry],
        footnote: str,
    ) -> None:
        draw_panel(canvas, panel, title)
        left, top = panel.x + PADDING, panel.y + TITLE_HEIGHT + SEARCH_HEIGHT + 4
        self.search.rect = Rect(left, panel.y + TITLE_HEIGHT, cell_size * COLUMNS, SEARCH_HEIGHT)
        self.search.draw(canvas, self.searching)
        entries = self._matching(entries)
        rows = int((panel.y + panel.height - FOOTNOTE_HEIGHT - 4 - top) // cell_size)
        all_rows = ceil(len(entries) / COLUMNS)
        self._max_first_row = max(all_rows - rows, 0)
        self._first_row = first = min(max(self._first_row, 0), self._max_first_row)

        self.shown = []
        for index, entry in enumerate(entries[first * COLUMNS : (first + rows) * COLUMNS]):
            row, column = divmod(index, COLUMNS)
            cell = Rect(left + column * cell_size, top + row * cell_size, cell_size, cell_size)
            self.shown.append((cell, entry))
            draw_slot_background(canvas, cell, CRAFTABLE_COLOR if entry.ready else None)
            self._art.draw(canvas, entry.stack, cell, 3)
            if entry.ready is False:
                canvas.box(cell.inset(1), UNCRAFTABLE_SHADE, 5)
        self.track = Rect(left + cell_size * COLUMNS, top, PADDING, rows * cell_size)
        if self._max_first_row:
            per_row = self.track.height / all_rows
            canvas.box(Rect(self.track.x + 2, top + first * per_row, 3, rows * per_row), MUTED, 3)
        note = canvas.fit(
            footnote if entries else "Nothing has that name.", cell_size * COLUMNS, FOOTNOTE_TEXT_SIZE
        )
        y = panel.y + panel.height - FOOTNOTE_HEIGHT / 2 - 3
        canvas.text(note, panel.middle[0], y, MUTED, "center", FOOTNOTE_TEXT_SIZE, depth=3)

    def _matching(self, entries: Sequence[CatalogueEntry]) -> Sequence[CatalogueEntry]:
        words = self.search.text.casefold().split()

        def matches(item: str) -> bool:
            names = f"{self._art.content.title(item)} {item}".casefold()
            return all(word in names for word in words)

        return [entry for entry in entries if matches(entry.stack.item)] if words else entries
