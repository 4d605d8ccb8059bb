"""The sun, the moon and the map of the clouds."""

from itertools import cycle, product

from tools.art import palette
from tools.art.canvas import Canvas, Point, marks, tile
from tools.art.scatter import spread

SUN = """
    .....000000.....
    ...0011111100...
    ..011222222110..
    .01223333332210.
    .01233333333210.
    0123333333333210
    0123333333333210
    0123333333333210
    0123333333333210
    0123333333333210
    0123333333333210
    .01233333333210.
    .01223333332210.
    ..011222222110..
    ...0011111100...
    .....000000.....
"""

MOON = """
    .....444443.....
    ...4444444333...
    ..444444333332..
    .44411343333332.
    .44122243311332.
    4441222433124322
    4443224333343322
    4433443333333321
    4433333331113321
    4333333312222321
    3331133312222421
    .33124333222421.
    .33343333344221.
    ..233333222211..
    ...2222222111...
    .....111111.....
"""

CLOUD_MAP_SIZE = 64
CLOUD_COVER = 0.22
CLOUD_GAP = 2

# Largest first, because the small ones still fit once the sky is crowded.
PUFFS = [
    "....000..... ..0000000... .000000000.. 000000000000 000000000000 .0000000000. ..000..000..",
    "......000.. ..00.00000. .0000000000 00000000000 0000000000. .00000000.. ..00000.... ...000.....",
    "..000.... .000000.. 00000000. 000000000 .00000000 ...00000.",
    "...000. .000000 0000000 0000000 .00000. .0000.. ..00...",
    "..000... .000000. 00000000 .000000.",
    ".000.. 000000 000000 ..000.",
    ".000. 00000 .000.",
    ".000 0000 000.",
]


def fits(canvas: Canvas, puff: str, at: Point) -> bool:
    around = list(product(range(-CLOUD_GAP, CLOUD_GAP + 1), repeat=2))
    needed = {(at[0] + x + dx, at[1] + y + dy) for x, y, _ in marks(puff) for dx, dy in around}
    return not any(map(canvas.painted, needed))


def clouds() -> Canvas:
    canvas = Canvas(width=CLOUD_MAP_SIZE, height=CLOUD_MAP_SIZE)
    for index, (point, first) in enumerate(
        zip(spread(60, 7, CLOUD_MAP_SIZE), cycle((0, 6, 2, 1, 7, 4, 3, 5)))
    ):
        if canvas.pixels.count(palette.CLOUD[0]) >= CLOUD_COVER * len(canvas.pixels):
            break
        # Turning some of the puffs round doubles the number of shapes in the sky.
        choices = (puff[::-1] if index % 4 > 1 else puff for puff in PUFFS[first:])
        puff = next((puff for puff in choices if fits(canvas, puff, point)), "")
        canvas.draw(puff, palette.CLOUD, at=point)
    return canvas


def paint() -> dict[str, Canvas]:
    return {"sun": tile(SUN, palette.SUN), "moon": tile(MOON, palette.MOON), "clouds": clouds()}
