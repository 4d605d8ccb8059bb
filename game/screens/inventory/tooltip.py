"""The box that follows the pointer, and says what it is on."""

from collections.abc import Sequence
from dataclasses import dataclass

from components import ItemStack
from game.screens.ui.canvas import CREAM, MUTED, Canvas, Color, Rect
from game.screens.ui.item_art import ItemArt

DEPTH = 14
SIZE, LINE, CELL = 7.5, 10.0, 19.0


@dataclass(slots=True, frozen=True)
class Tooltip:
    """A name, lines under it, and perhaps a grid of items."""

    title: str
    lines: Sequence[tuple[str, Color]] = ()
    grid: Sequence[Sequence[str | None]] = ()

    @classmethod
    def of(cls, stack: ItemStack, art: ItemArt) -> "Tooltip":
        return cls(art.content.title(stack.item), [(fact, MUTED) for fact in art.facts(stack)])

    def draw(self, canvas: Canvas, art: ItemArt, x: float, y: float) -> None:
        widths = [
            canvas.measure(self.title),
            *(canvas.measure(line, SIZE) for line, _ in self.lines),
            *(len(row) * CELL for row in self.grid),
        ]
        grid_height = len(self.grid) * CELL + 3 * bool(self.grid)
        width, height = max(widths) + 10, 18 + grid_height + len(self.lines) * LINE
        left = x + 10 if x + 10 + width < canvas.width else max(x - 8 - width, 0)
        box = Rect(left, max(min(y - 8, canvas.height - height - 2), 2), width, height)
        canvas.box(box.inset(-1), (150, 112, 62, 255), DEPTH)
        canvas.box(box, (22, 16, 14, 250), DEPTH + 1)
        canvas.text(self.title, box.x + 5, box.y + 9, CREAM, depth=DEPTH + 1)
        for row, items in enumerate(self.grid):
            for column, item in enumerate(items):
                cell = Rect(box.x + 5 + column * CELL, box.y + 17 + row * CELL, CELL, CELL)
                canvas.box(cell.inset(0.5), (74, 56, 42, 255), DEPTH + 2)
                if item:
                    art.draw(canvas, ItemStack(item), cell.inset(-1.3), DEPTH + 2)
        for number, (line, color) in enumerate(self.lines):
            canvas.text(
                line, box.x + 5, box.y + 20.5 + grid_height + number * LINE, color, size=SIZE, depth=DEPTH + 1
            )
