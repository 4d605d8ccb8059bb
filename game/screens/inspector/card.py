"""The card that lists a target's values, and the brackets that mark the target in the world."""

from typing import NamedTuple

from components import ItemStack, Phrase
from game.screens.inspector.panel import (
    DEPTH,
    FAINT,
    HEADING_BAND,
    PADDING,
    ROW_HEIGHT,
    ScrollingRows,
    draw_help,
    draw_panel,
)
from game.screens.inspector.sections import Reading, Section
from game.screens.inspector.values import Line
from game.screens.inspector.watch import Key, Watch
from game.screens.ui.canvas import ALERT, CREAM, GOLD, LINE_HEIGHT, MUTED, SHADOW, Canvas, Color, Rect
from game.screens.ui.item_art import ItemArt
from game.screens.ui.widgets import HIGHLIGHT

WIDTH = 216
HEADER_HEIGHT, ICON_SIDE, INDENT = 32, 26, 7
CHANGED: Color = (164, 226, 70, 255)
GLOW_ALPHA = 56
NAME_SHARE = 0.55
"""The most of a row that a name may take from its value."""
BRACKET_LENGTH, MIN_BRACKETED_SIDE = 6, 10
NOWHERE = (-1.0, -1.0)
NOTHING = Reading(Phrase("Inspector"), Phrase("Point at a block, a creature or an item."), [])


class Row(NamedTuple):
    """A line, or with None, the heading of its section."""

    section: Section
    line: Line | None = None

    @property
    def key(self) -> Key:
        return self.section.title, *(self.line.path if self.line else ())


class Card:
    """Draws a `Watch`. A value that has changed is green, and a click on a heading folds its section."""

    def __init__(self, watch: Watch) -> None:
        self.rect = Rect(0, 0, 0, 0)
        """Where it was last drawn."""
        self._watch = watch
        self._list = ScrollingRows()
        self._rows: list[Row] = []
        self._folded: dict[str, bool] = {}
        """By title, the sections that the player has folded or unfolded."""
        self._title = ""

    def scroll(self, rows: int) -> None:
        self._list.first += rows

    def click(self, x: float, y: float) -> None:
        if row := self._row_at(x, y):
            self._folded[row.section.title] = row.line is None and not self._is_folded(row.section)

    def draw(
        self,
        canvas: Canvas,
        room: Rect,
        art: ItemArt,
        hint: str,
        pointer: tuple[float, float] = NOWHERE,
        help_lines: int = 1,
    ) -> None:
        """Draw at the top right of `room`. Its foot explains the row under the pointer, or has `hint`."""
        reading = self._watch.reading or NOTHING
        if reading.title != self._title:
            self._title = reading.title
            self._list.first = 0
        self._rows = [row for section in reading.sections for row in self._rows_of(section)]
        wanted = HEADER_HEIGHT + len(self._rows) * ROW_HEIGHT + help_lines * LINE_HEIGHT + PADDING + 3
        width = min(WIDTH, room.width)
        self.rect = rect = Rect(room.right - width, room.y, width, min(wanted, room.height))
        draw_panel(canvas, rect)
        self._draw_header(canvas, reading, art)
        pointed = self._row_at(*pointer)
        bottom = draw_help(canvas, rect, self._help(pointed) if pointed else [(hint, FAINT)], help_lines)
        top = rect.y + HEADER_HEIGHT
        places = self._list.lay_out(canvas, Rect(rect.x + 4, top, width - 8, bottom - top), len(self._rows))
        for index, place in places.items():
            self._draw_row(canvas, self._rows[index], place, self._rows[index] is pointed)

    def _is_folded(self, section: Section) -> bool:
        return self._folded.get(section.title, section.starts_folded)

    def _rows_of(self, section: Section) -> list[Row]:
        lines = [] if self._is_folded(section) else section.lines
        return [Row(section), *(Row(section, line) for line in lines)]

    def _row_at(self, x: float, y: float) -> Row | None:
        index = self._list.index_at(x, y)
        return self._rows[index] if index is not None and index < len(self._rows) else None

    def _help(self, row: Row) -> list[tuple[str, Color]]:
        if row.line is None:
            return [(row.section.help, MUTED)]
        texts = [(row.line.text, CREAM)]
        if (change := self._watch.changes.get(row.key)) and change.before:
            texts.append(
                (Phrase("Before tick {tick}: {value}", tick=change.tick, value=change.before), CHANGED)
            )
        return [*texts, (row.section.help, FAINT)]

    def _draw_header(self, canvas: Canvas, reading: Reading, art: ItemArt) -> None:
        rect, watch = self.rect, self._watch
        left, right = rect.x + PADDING, rect.right - PADDING
        if reading.item:
            art.draw(
                canvas, ItemStack(reading.item), Rect(left - 2, rect.y + 4, ICON_SIDE, ICON_SIDE), DEPTH + 1
            )
            left += ICON_SIDE
        tag = Phrase("Gone") if watch.is_gone else Phrase("Pinned") if watch.pinned else ""
        canvas.text(tag, right, rect.y + 11, ALERT if watch.is_gone else GOLD, "right", depth=DEPTH + 2)
        title = canvas.fit(reading.title, right - left - canvas.measure(tag) - 4)
        canvas.text(title, left, rect.y + 11, GOLD, depth=DEPTH + 2)
        canvas.text(canvas.fit(reading.subtitle, right - left), left, rect.y + 23, MUTED, depth=DEPTH + 2)

    def _draw_row(self, canvas: Canvas, row: Row, place: Rect, is_pointed_at: bool) -> None:
        freshness = self._watch.freshness(row.key)
        if is_pointed_at:
            canvas.box(place, HIGHLIGHT, DEPTH + 1)
        if row.line is None:
            self._draw_heading(canvas, row.section, place, freshness)
            return
        if freshness:
            canvas.box(place, (*CHANGED[:3], round(GLOW_ALPHA * freshness)), DEPTH + 1)
        left, right = place.x + 2 + INDENT * len(row.line.path), place.right - 2
        y = place.middle[1]
        name_room = max((right - left) * NAME_SHARE, right - left - canvas.measure(row.line.text) - PADDING)
        name = canvas.fit(row.line.path[-1], name_room // 1)
        value = canvas.fit(row.line.text, right - left - canvas.measure(name) - PADDING)
        canvas.text(name, left, y, MUTED, depth=DEPTH + 2)
        canvas.text(value, right, y, CHANGED if freshness else CREAM, "right", depth=DEPTH + 2)

    def _draw_heading(self, canvas: Canvas, section: Section, place: Rect, freshness: float) -> None:
        y = place.middle[1]
        folded = self._is_folded(section)
        canvas.box(place._replace(height=place.height - 1), HEADING_BAND, DEPTH + 1)
        title = canvas.fit(section.title, place.width - 50)
        canvas.text(title, place.x + 2 + INDENT, y, GOLD if section.lines else FAINT, depth=DEPTH + 2)
        if section.lines:
            _draw_arrow(canvas, place.x + 2, place.y + 2, folded)
        if section.lines and folded:
            count = str(len(section.lines))
            canvas.text(count, place.right - 2, y, CHANGED if freshness else FAINT, "right", depth=DEPTH + 2)


def draw_brackets(canvas: Canvas, corners: list[tuple[float, float]], color: Color) -> None:
    """Mark the corners of the rectangle round some points of the picture, each from -1 to 1."""
    xs = [(1 + x) * canvas.width / 2 for x, _ in corners]
    ys = [(1 - y) * canvas.window_height / 2 for _, y in corners]
    rect = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    if max(rect.width, rect.height) > 4 * canvas.width:
        return
    rect = rect.inset(min(min(rect.width, rect.height) - MIN_BRACKETED_SIDE, 0) / 2 - 1)
    length = min(BRACKET_LENGTH, rect.width / 3, rect.height / 3)
    for x, left in ((rect.x, rect.x), (rect.right - 1, rect.right - length)):
        for y, top in ((rect.y, rect.y), (rect.bottom - 1, rect.bottom - length)):
            for arm in (Rect(left, y, length, 1), Rect(x, top, 1, length)):
                canvas.box(arm.inset(-1), SHADOW, -2)
                canvas.box(arm, color, -1)


def _draw_arrow(canvas: Canvas, x: float, y: float, points_right: bool) -> None:
    for step in range(3):
        length = 5 - 2 * step
        bar = (
            Rect(x + 1 + step, y + step, 1, length)
            if points_right
            else Rect(x + step, y + 2 + step, length, 1)
        )
        canvas.box(bar, GOLD, DEPTH + 2)
