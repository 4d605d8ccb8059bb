"""Three suits of armour, cut to one pattern: stitched hide, riveted iron and gilded diamond."""

from tools.art.creatures.brush import symmetric
from tools.art.creatures.colours import SCARLET
from tools.art.creatures.layout import Face
from tools.art.creatures.wardrobe import Wardrobe
from tools.art.palette import GOLD, ramp

# The plates, the trim and the helmet's crest.
SUITS = {
    "hide": (
        ramp("5c3a2c 7f5034 9c683e b27d4a c9985e"),
        ramp("b9a17e dcc9a2 f3e8c8"),
        ramp("4a2f29 5c3a2c 7f5034"),
    ),
    "iron": (ramp("565a70 858a9c aab0bb c8ccd1 eef0ec"), ramp("484b60 62667b 7c8194"), SCARLET[2:]),
    "diamond": (ramp("1f5f88 2b92b5 45bfd2 7fe4e4 e2fff8"), GOLD[1:], GOLD[1:]),
}

VISOR = """
    33443
    23333
    bbbbc
    b____
    b____
    b____
    b____
    a____
"""
CHEEK = """
    334443333
    233333332
    bbbbbbbbb
    233222322
    23c223222
    122222221
    11__12221
    a___aaaaa
"""
NAPE = """
    33443
    23333
    bbbbb
    22332
    22322
    11111
    22332
    aaaaa
"""
BREAST = """
    33b__
    343bb
    34333
    2333c
    223cb
    1223a
    22222
    11221
    bbbbb
"""
BACKPLATE = """
    333bb
    34333
    34332
    23332
    22332
    12222
    22222
    11221
    bbbbb
"""


def paint(wardrobe: Wardrobe) -> None:
    for name, ramps in SUITS.items():
        helmet = wardrobe.outfit(f"{name}_helmet", *ramps)
        shell = helmet.box("head").fill(symmetric("23343 23433 33333"), Face.TOP)
        shell.front(symmetric(VISOR)).flanks(CHEEK).back(symmetric(NAPE))
        helmet.box("head", 1).fill("C B").around("CCB BAA")

        chestplate = wardrobe.outfit(f"{name}_chestplate", *ramps)
        plate = chestplate.box("body").fill("3", Face.TOP).around("3 3 2 2 2 1 2 1 b")
        plate.front(symmetric(BREAST, odd=True)).back(symmetric(BACKPLATE, odd=True))
        chestplate.box("right_arm").fill("343 333", Face.TOP).around("4 3 1 3 2 b").flanks("c", (1, 1))

        leggings = wardrobe.outfit(f"{name}_leggings", *ramps)
        leggings.box("body").around("111 232 121").front("aca", (3, 1))
        leggings.box("right_leg").around("1 2 2 2 1 2 1").front("2332 2332 1bb1 b44b 1bb1", (0, 1))

        boots = wardrobe.outfit(f"{name}_boots", *ramps)
        boots.box("right_leg").around("c 2 1")
        boots.box("right_leg", 1).fill("3").around("2 0").front("3443").fill("0", Face.BOTTOM)
