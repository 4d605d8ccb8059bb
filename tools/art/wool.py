"""Wool in the colour of each dye."""

from itertools import product

from tools.art import palette
from tools.art.canvas import TILE, Canvas

STITCH = "3121 4332 3443 2332"


def wool(shades: palette.Ramp) -> Canvas:
    """Knitted: columns of V-shaped stitches."""
    canvas = Canvas()
    for corner in product(range(0, TILE, 4), range(0, TILE, 4)):
        canvas.draw(STITCH, shades, at=corner)
    return canvas


def paint() -> dict[str, Canvas]:
    return {f"{colour}_wool": wool(shades) for colour, shades in palette.DYES.items()}
