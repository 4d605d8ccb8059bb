"""The icons that count health, food, armor and air."""

from tools.art import palette
from tools.art.canvas import Canvas, marks

SIZE = 9

HEART = """
    .33.32.
    3432221
    3322221
    2222211
    .22211.
    ..211..
    ...1...
"""

# Letters are the bone.
FOOD = """
    ...443.
    ..44332
    .443322
    .433221
    .d2211.
    edc....
    .dc....
"""

SHIELD = """
    4443332
    4333221
    4333221
    4333221
    .33221.
    .33211.
    ...1...
"""

BUBBLE = """
    ..333..
    .34422.
    3442221
    3422221
    3222231
    .22331.
    ..111..
"""


def icon(drawing: str, *ramps: palette.Ramp, filled: range = range(SIZE)) -> Canvas:
    """Only the columns in `filled` keep their colours; the others show an empty socket."""
    canvas = Canvas(width=SIZE, height=SIZE).draw(drawing, *ramps, at=(1, 1))
    for x, y, _ in marks(drawing):
        if x + 1 not in filled:
            canvas[x + 1, y + 1] = palette.SOCKET[0]
    return canvas.outline(palette.INK[0])


def meter(name: str, drawing: str, *ramps: palette.Ramp, half: range) -> dict[str, Canvas]:
    return {
        f"{name}_full": icon(drawing, *ramps),
        f"{name}_half": icon(drawing, *ramps, filled=half),
        f"{name}_empty": icon(drawing, *ramps, filled=range(0)),
    }


def paint() -> dict[str, Canvas]:
    left, right = range(SIZE // 2 + 1), range(SIZE // 2 + 1, SIZE)
    return {
        **meter("heart", HEART, palette.REDSTONE, half=left),
        **meter("food", FOOD, palette.CRUST, palette.CREAM, half=right),
        **meter("armor", SHIELD, palette.STEEL, half=left),
        "bubble": icon(BUBBLE, palette.BUBBLE),
    }
