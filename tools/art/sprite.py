"""Turns a drawing into an item: centred on its tile, and outlined in a dark shade of its own colours."""

from tools.art import palette
from tools.art.canvas import TILE, Canvas
from tools.art.palette import Colour, Ramp

# How much of the item's colour its outline keeps: enough to belong to it, yet darker than a slot.
TINT_PERCENT = 17


def darkened(colour: Colour) -> Colour:
    red, green, blue = (
        (own * TINT_PERCENT + ink * (100 - TINT_PERCENT)) // 100
        for own, ink in zip(colour[:3], palette.OUTLINE[0], strict=False)
    )
    return red, green, blue, 255


def outlined(body: Canvas) -> Canvas:
    canvas = Canvas()
    for x, y in body.points():
        beside = [body[p] for p in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if body.painted(p)]
        if body.painted((x, y)):
            canvas[x, y] = body[x, y]
        elif beside:
            canvas[x, y] = darkened(min(beside, key=sum))
    return canvas


def sprite(drawing: str, *ramps: Ramp) -> Canvas:
    rows = drawing.split()
    width, height = len(rows[0]), len(rows)
    if max(width, height) > TILE - 2:
        raise ValueError(f"a drawing of {width} by {height} leaves no room for its outline")
    return outlined(Canvas().draw(drawing, *ramps, at=((TILE - width) // 2, (TILE - height) // 2)))
