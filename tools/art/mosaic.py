"""Irregular stones that fill a tile, each bevelled and lit from the top left."""

from collections.abc import Sequence

from tools.art.canvas import Canvas, Point
from tools.art.palette import Ramp
from tools.art.scatter import squared_distance


def mosaic(centres: Sequence[Point], shades: Ramp) -> Canvas:
    """Grows a stone around each centre. The six shades run from the joints' to the highlights'."""
    canvas = Canvas()

    def stone_at(x: int, y: int) -> int:
        return min(range(len(centres)), key=lambda index: squared_distance(centres[index], (x, y)))

    for x, y in canvas.points():
        if stone_at(x, y) == stone_at(x + 1, y) == stone_at(x, y + 1):
            canvas[x, y] = shades[0]
    shaded = Canvas(shades[0])
    for x, y in filter(canvas.painted, canvas.points()):
        lit = 2 - canvas.painted((x, y - 1)) - canvas.painted((x - 1, y))
        dark = 2 - canvas.painted((x, y + 1)) - canvas.painted((x + 1, y))
        shaded[x, y] = shades[3 + lit - dark]
    return shaded
