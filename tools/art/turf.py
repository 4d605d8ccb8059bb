"""What covers dirt, seen from above and as a lip hanging over the side."""

from itertools import cycle

from tools.art import palette
from tools.art.canvas import Canvas, tile
from tools.art.ground import dirt

# Evenly spaced across the tile's edges too, so that a meadow shows no bare patch repeating.
TUFT_ANCHORS = [
    (1, 0),
    (7, 1),
    (12, 15),
    (14, 4),
    (3, 5),
    (9, 6),
    (0, 9),
    (6, 10),
    (12, 10),
    (3, 13),
    (8, 14),
]

# Digits are fallen needles, lying criss-cross, and letters are moss.
FOREST_FLOOR = """
    3cdd335333cc3343
    cddc33243cddc423
    3cc233324ccc4233
    333345333223333c
    4334223dd33544cd
    243333dedc3222cc
    32cd33cdcc333323
    3cddc33c2353cd33
    33cc3433342cddc3
    53323243423ccc33
    2433332cd3332335
    324dd3cddc343342
    33dedc3cc3324323
    33ccc332333324cd
    c3323445333333cc
    2333332233443332
"""

# Letters are shades of dirt: the shadow that a lip casts.
GRASS_LIP = """
    5565556555655565
    4554455445544554
    4434444344443444
    3423343234342343
    23123b3123231232
    b2b12.2bb212b12b
    .b.b1.b..b1b.bb.
    ....b.....b.....
"""

# Digits are moss, lower-case letters fallen needles and capitals the shadow.
FOREST_LIP = """
    44a4454a34544a45
    343a3443a3443343
    2332233223322332
    122B122B1221B221
    B11.B1B.B11B.B1B
    .BB..B...BB...B.
"""

SNOW_LIP = """
    4455444445544444
    4444444444444444
    3444334444433443
    3333233333322333
    1232112332211232
    b121bb1221bbb121
    .bbb..b11b...bbb
    .......bb.......
"""


def blades(shades: palette.Ramp, tufts: list[str]) -> Canvas:
    canvas = Canvas(shades[4])
    for anchor, tuft in zip(TUFT_ANCHORS, cycle(tufts)):
        canvas.draw(tuft, shades, at=anchor)
    return canvas


def paint() -> dict[str, Canvas]:
    upright = ["..6.. 5.5.5 53535 .333.", ".5. .55 353 .3.", "5..5 5355 .33.", ".5.. .5.5 3535 .33."]
    windswept = ["..6.5 .5.53 5353. .33..", "..55 .53. 353.", ".5..5 53.53 .333."]
    forest_side = dirt().draw(FOREST_LIP, palette.MOSS, palette.NEEDLES[4:], palette.DIRT)
    return {
        "grass_top": blades(palette.GRASS, upright),
        "grass_side": dirt().draw(GRASS_LIP, palette.GRASS, palette.DIRT),
        "dry_grass_top": blades(palette.DRY_GRASS, windswept),
        "dry_grass_side": dirt().draw(GRASS_LIP, palette.DRY_GRASS, palette.DIRT, at=(5, 0)),
        "forest_floor_top": tile(FOREST_FLOOR, palette.NEEDLES, palette.MOSS),
        "forest_floor_side": forest_side,
        "snowy_grass_side": dirt().draw(SNOW_LIP, palette.SNOW, palette.DIRT),
    }
