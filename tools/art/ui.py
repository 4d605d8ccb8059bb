"""Hotbar slots and the window icon."""

from tools.art import palette
from tools.art.canvas import Canvas, Point
from tools.art.palette import Colour
from tools.art.turf import paint as paint_turf

ICON_SIZE = 32


def frame(size: int, rings: list[tuple[Colour, Colour]], fill: Colour) -> Canvas:
    """A square with clipped corners. Each ring, outermost first, is (top and left, bottom and right)."""
    canvas = Canvas(fill, size, size)
    last = size - 1
    for x, y in canvas.points():
        near, far = min(x, y), last - max(x, y)
        if x in (0, last) and y in (0, last):
            canvas[x, y] = palette.CLEAR
        elif min(near, far) < len(rings):
            canvas[x, y] = rings[near][0] if near < far else rings[far][1]
    return canvas


def corners(low: int, high: int) -> list[Point]:
    return [(low, low), (high, low), (low, high), (high, high)]


def slot() -> Canvas:
    ink, wood, well = palette.INK[0], palette.OAK_BARK, palette.SLOT_WELL
    canvas = frame(20, [(ink, ink), (wood[5], wood[2]), (well[0], well[2])], well[1])
    for point in corners(1, 18):
        canvas[point] = palette.OAK_WOOD[5]
    return canvas


def selected_slot() -> Canvas:
    ink, gold = palette.INK[0], palette.GOLD
    canvas = frame(
        24, [(ink, ink), (gold[3], gold[1]), (gold[2], gold[2]), (gold[0], gold[0])], palette.CLEAR
    )
    for point in corners(1, 20):
        canvas.draw("332 321 210", gold, at=point)
    return canvas


def lit(colour: Colour, percent: int) -> Colour:
    red, green, blue = (min(255, channel * percent // 100) for channel in colour[:3])
    return red, green, blue, colour[3]


def icon() -> Canvas:
    """A grass block seen from above one corner, sampled from the game's own tiles."""
    turf = paint_turf()
    top, side = turf["grass_top"], turf["grass_side"]
    half, wall = 14, 15
    canvas = Canvas(width=ICON_SIZE, height=ICON_SIZE)
    for x, y in canvas.points():
        column = min(x, ICON_SIZE - 1 - x) - (ICON_SIZE // 2 - half)
        if column < 0:
            continue
        back, front = 7 - column // 2, 9 + column // 2
        if back <= y < front:
            canvas[x, y] = lit(top[x, y], 112)
        elif front <= y < front + wall:
            canvas[x, y] = lit(side[x, y - front], 92 if x < ICON_SIZE // 2 else 72)
    return canvas.outline(palette.INK[0])


def paint() -> dict[str, Canvas]:
    return {"slot": slot(), "slot_selected": selected_slot(), "icon": icon()}
