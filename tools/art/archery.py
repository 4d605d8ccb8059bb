"""The bow, at rest and ever more drawn, and its arrow. The bow shoots towards the top left."""

from tools.art import palette
from tools.art.canvas import Canvas, Point
from tools.art.sprite import outlined, sprite

# Digits are wood, lower-case letters the grip or the fletching, and capitals steel.
STAVE = """
    .........44443
    ......4443221.
    .....e3221....
    ....edb.......
    ...edb........
    ..edb.........
    .43b..........
    .42...........
    .42...........
    431...........
    42............
    42............
    41............
    3.............
"""

ARROW = """
    ..........EEED
    ...........DDC
    ..........4CCB
    .........42..B
    ........42....
    .......42.....
    ......42......
    .....42.......
    ..ed42........
    .edd2b........
    edd2cb........
    .d2ccb........
    .2.cb.........
    ...b..........
"""

ARROWHEAD = "EEED EDC. EC.. D..."

STRING_ENDS = (14, 2), (2, 14)

# Where the string is held, along the tile's diagonal, at each stage of the draw.
NOCKS = 10, 11, 13
ARROW_LENGTH = 9

# Any further back, the arrowhead would hide the grip.
LAST_TIP = 3


def line(start: Point, end: Point) -> list[Point]:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down))
    return [
        (start[0] + round(across * step / steps), start[1] + round(down * step / steps))
        for step in range(steps + 1)
    ]


def bow(nock: int | None = None) -> Canvas:
    canvas = Canvas().draw(STAVE, palette.HIDE, palette.HANDLE, at=(1, 1))
    if nock is not None:
        tip = min(nock - ARROW_LENGTH, LAST_TIP)
        for point in line((tip, tip), (nock, nock)):
            canvas[point] = palette.WORKED_WOOD[4]
        canvas.draw(ARROWHEAD, (), (), palette.STEEL, at=(tip, tip))
        canvas.draw(".3. 3.2 .2.", palette.RED_PETAL, at=(nock - 3, nock - 3))
    canvas = outlined(canvas)
    # The string is left without an outline, which would make it as thick as the stave.
    for end in STRING_ENDS:
        for point in line(end, (8, 8) if nock is None else (nock, nock)):
            canvas[point] = palette.CREAM[2]
    return canvas


def paint() -> dict[str, Canvas]:
    return {
        "bow": bow(),
        **{f"bow_{stage}": bow(nock) for stage, nock in enumerate(NOCKS, start=1)},
        "arrow": sprite(ARROW, palette.WORKED_WOOD, palette.RED_PETAL, palette.STEEL),
    }
