"""The list of who is here, shown while its key is held."""

from collections.abc import Sequence
from math import ceil

from game.screens.ui.canvas import GOLD, LINE, PANEL, Canvas, Rect

ROWS, COLUMN, DEPTH = 13, 100.0, 12


def draw_roster(canvas: Canvas, names: Sequence[str]) -> None:
    columns = max(ceil(len(names) / ROWS), 1)
    rows, width = ceil(len(names) / columns), min(COLUMN, (canvas.width - 24) / columns)
    panel = Rect((canvas.width - columns * width) / 2 - 6, 36, columns * width + 12, (rows + 1) * LINE + 14)
    canvas.box(panel, (*PANEL[:3], 240), DEPTH)
    heading = f"{len(names)} player{'s' * (len(names) != 1)}"
    canvas.text(heading, canvas.width / 2, panel.y + 10, GOLD, "center", depth=DEPTH)
    for number, name in enumerate(names):
        x, y = panel.x + 6 + (number // rows + 0.5) * width, panel.y + 13 + (number % rows + 1) * LINE
        canvas.text(canvas.fit(name, width - 4), x, y, align="center", depth=DEPTH)
