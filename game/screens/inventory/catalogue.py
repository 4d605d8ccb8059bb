"""The searchable grid beside the slots, which is the recipe book or the creative palette."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from components import ItemStack
from game.screens.inventory.panels import PADDING, TITLE, draw_panel, draw_well
from game.screens.inventory.tooltip import Tooltip
from game.screens.ui.canvas import MUTED, Canvas, Rect
from game.screens.ui.item_art import ItemArt
from game.screens.ui.widgets import TextField

COLUMNS = 7
FIELD, FOOT = 17.0, 11.0
READY = (72, 112, 50, 255)


@dataclass(slots=True, frozen=True)
class CatalogueEntry:
    """One icon. `choose` is told whether Shift is down, and gives the actions to send."""

    stack: ItemStack
    tooltip: Callable[[], Tooltip]
    choose: Callable[[bool], Sequence[object]]
    ready: bool | None = None
    """Whether it can be made now, if it is a recipe."""


class Catalogue:
    """Shows the entries whose name has every word of the search in it."""

    def __init__(self, art: ItemArt) -> None:
        self.search, self.searching = TextField(hint="Search (Tab)", limit=40), False
        self.shown: list[tuple[Rect, CatalogueEntry]] = []
        self.track = Rect(0, 0, 0, 0)
        """The scroll bar."""
        self._art, self._first_row, self._last_row = art, 0, 0

    def scroll(self, rows: int) -> None:
        self._first_row += rows

    def scroll_to(self, y: float) -> None:
        self._first_row = round((y - self.track.y) / self.track.height * self._last_row)

    def draw(
        self,
        canvas: Canvas,
        panel: Rect,
        side: float,
        title: str,
        entries: Sequence[CatalogueEntry],
        footnote: str,
    ) -> None:
        draw_panel(canvas, panel, title)
        left, top = panel.x + PADDING, panel.y + TITLE + FIELD + 4
        self.search.rect = Rect(left, panel.y + TITLE, side * COLUMNS, FIELD)
        self.search.draw(canvas, self.searching)
        if words := self.search.text.casefold().split():
            names = (
                f"{self._art.content.title(entry.stack.item)} {entry.stack.item}".casefold()
                for entry in entries
            )
            entries = [
                entry
                for entry, name in zip(entries, names, strict=True)
                if all(word in name for word in words)
            ]
        rows, all_rows = int((panel.y + panel.height - FOOT - 4 - top) // side), ceil(len(entries) / COLUMNS)
        self._last_row = max(all_rows - rows, 0)
        self._first_row = first = min(max(self._first_row, 0), self._last_row)

        self.shown = []
        for index, entry in enumerate(entries[first * COLUMNS : (first + rows) * COLUMNS]):
            cell = Rect(left + index % COLUMNS * side, top + index // COLUMNS * side, side, side)
            self.shown.append((cell, entry))
            draw_well(canvas, cell, READY if entry.ready else None)
            self._art.draw(canvas, entry.stack, cell, 3)
            if entry.ready is False:
                canvas.box(cell.inset(1), (34, 25, 21, 120), 5)
        self.track = Rect(left + side * COLUMNS, top, PADDING, rows * side)
        if self._last_row:
            share = self.track.height / all_rows
            canvas.box(Rect(self.track.x + 2, top + first * share, 3, rows * share), MUTED, 3)
        note = canvas.fit(footnote if entries else "Nothing has that name.", side * COLUMNS, 6.5)
        canvas.text(note, panel.middle[0], panel.y + panel.height - FOOT / 2 - 3, MUTED, "center", 6.5, 3)
