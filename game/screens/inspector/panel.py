"""What the inspector's two panels share: a frame, a list that scrolls, and a few lines of help."""

from game.screens.ui.canvas import LINE_HEIGHT, Canvas, Color, Rect
from game.screens.ui.frames import Frame, draw_frame
from game.screens.ui.widgets import draw_scroll_bar

DEPTH = 8
"""In front of the HUD. A panel's contents take the three depths above this."""
PADDING = 6
ROW_HEIGHT = 11
BACKING: Color = (24, 17, 16, 215)
HEADING_BAND: Color = (192, 150, 90, 46)
RULE: Color = (192, 150, 90, 110)
FAINT: Color = (150, 132, 110, 255)


def draw_panel(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect.inset(1), BACKING, DEPTH)
    draw_frame(canvas, Frame.CARD, rect, DEPTH)


def draw_help(canvas: Canvas, panel: Rect, texts: list[tuple[str, Color]], count: int) -> float:
    """Fill the last `count` lines of a panel. Returns where they begin."""
    width = panel.width - 2 * PADDING
    top = panel.bottom - count * LINE_HEIGHT - PADDING
    if not count:
        return top + 2
    canvas.box(Rect(panel.x + PADDING, top - 1, width, 1), RULE, DEPTH + 1)
    lines = [(line, color) for text, color in texts if text for line in canvas.wrap(text, width)]
    for number, (line, color) in enumerate(lines[:count]):
        if number == count - 1 and len(lines) > count:
            line = canvas.fit(f"{line} {lines[count][0]}…", width)
        canvas.text(line, panel.x + PADDING, top + 2 + (number + 0.5) * LINE_HEIGHT, color, depth=DEPTH + 2)
    return top - 2


class ScrollingRows:
    """Lays out as many rows of a list as fit."""

    def __init__(self) -> None:
        self.first = 0
        self._places: dict[int, Rect] = {}

    def lay_out(self, canvas: Canvas, room: Rect, count: int) -> dict[int, Rect]:
        """Draw the scroll bar, if one is needed. Returns the place of each row that shows, by its index."""
        fitting = max(int(room.height // ROW_HEIGHT), 1)
        self.first = max(min(self.first, count - fitting), 0)
        shown = range(self.first, min(self.first + fitting, count))
        if count > fitting:
            track = Rect(room.right - 2, room.y, 2, fitting * ROW_HEIGHT)
            draw_scroll_bar(canvas, track, shown, count, DEPTH + 1)
            room = room._replace(width=room.width - 4)
        self._places = {
            index: Rect(room.x, room.y + number * ROW_HEIGHT, room.width, ROW_HEIGHT)
            for number, index in enumerate(shown)
        }
        return self._places

    def index_at(self, x: float, y: float) -> int | None:
        return next((index for index, rect in self._places.items() if rect.contains(x, y)), None)

    def reveal(self, index: int) -> None:
        """Scroll just far enough to show a row."""
        self.first = max(min(self.first, index), index - len(self._places) + 1)
