"""The tooltip: a box beside the pointer that describes the item or the recipe under it."""

from collections.abc import Sequence
from dataclasses import dataclass

from components import ItemStack
from game.screens.ui.canvas import CREAM, MUTED, Canvas, Color, Rect
from game.screens.ui.item_art import ItemArt

DEPTH = 14
TEXT_SIZE, LINE_HEIGHT, CELL_SIZE = 7.5, 10.0, 19.0
BORDER_COLOR: Color = (150, 112, 62, 255)
BACKING: Color = (22, 16, 14, 250)
CELL_COLOR: Color = (74, 56, 42, 255)


@dataclass(slots=True, frozen=True)
class Tooltip:
    """A title, coloured lines of text, and for a recipe a grid of item names."""

    title: str
    lines: Sequence[tuple[str, Color]] = ()
    grid: Sequence[Sequence[str | None]] = ()

    @classmethod
    def of(cls, stack: ItemStack, art: ItemArt) -> "Tooltip":
        return cls(art.content.title(stack.item), [(line, MUTED) for line in art.describe(stack)])

    def draw(self, canvas: Canvas, art: ItemArt, x: float, y: float) -> None:
        widths = [
            canvas.measure(self.title),
            *(canvas.measure(line, TEXT_SIZE) for line, _ in self.lines),
            *(len(row) * CELL_SIZE for row in self.grid),
        ]
        grid_height = len(self.grid) * CELL_SIZE + 3 if self.grid else 0
        width = max(widths) + 10
        height = 18 + grid_height + len(self.lines) * LINE_HEIGHT
        # To the right of the pointer if there is room, and always within the canvas.
        left = x + 10 if x + 10 + width < canvas.width else max(x - 8 - width, 0)
        box = Rect(left, max(min(y - 8, canvas.height - height - 2), 2), width, height)
        canvas.box(box.inset(-1), BORDER_COLOR, DEPTH)
        canvas.box(box, BACKING, DEPTH + 1)
        canvas.text(self.title, box.x + 5, box.y + 9, CREAM, depth=DEPTH + 1)
        for row, items in enumerate(self.grid):
            for column, item in enumerate(items):
                cell = Rect(
                    box.x + 5 + column * CELL_SIZE, box.y + 17 + row * CELL_SIZE, CELL_SIZE, CELL_SIZE
                )
                canvas.box(cell.inset(0.5), CELL_COLOR, DEPTH + 2)
                if item:
                    art.draw(canvas, ItemStack(item), cell.inset(-1.3), DEPTH + 2)
        for number, (line, color) in enumerate(self.lines):
            canvas.text(
                line,
                box.x + 5,
                box.y + 20.5 + grid_height + number * LINE_HEIGHT,
                color,
                size=TEXT_SIZE,
                depth=DEPTH + 1,
            )
