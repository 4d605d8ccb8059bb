"""Blocks to build with."""

from tools.art import palette
from tools.art.canvas import Canvas, tile
from tools.art.mosaic import mosaic

# The middle of each stone, and of each crystal of glowstone.
COBBLES = [(3, 2), (11, 4), (5, 8), (15, 9), (10, 11), (3, 13), (14, 15), (8, 15)]

MOSS_ON_COBBLES = """
    .effe.c.........
    eeedddc.........
    .cdc.cb.........
    ..c...c.........
    ...........cb...
    .........ccddcc.
    ........ceffedc.
    .........ded.c..
    c.........c.....
    dcb.............
    edc.............
    .c...bcc........
    ....cefed.....cb
    .....dcdc....cdd
    .....c........ec
    ..bccb..........
"""

STONE_BRICKS = """
    6666566655666651
    6544444444454431
    6445544443444431
    5444444433444321
    6444344444444431
    5443344444554331
    4332333233333221
    1111111111111111
    5566651666656666
    4444431654444454
    4554431644433444
    4444321544444444
    4434431644554444
    4334331544444434
    3333221433233333
    1111111111111111
"""

BRICKS = """
    4554444b4444543b
    4333332b3332332b
    2222211b2222111b
    abbbbaabbbaabbba
    443b3444333b5544
    332b3222221b4433
    211b2111111b3222
    bbbaabbbbaabbbab
    3443333b5544544b
    3222321b4433432b
    2111111b3322221b
    bbaabbbabbbbaaba
    544b4454443b4443
    432b4333232b3332
    221b2222211b2221
    abbabbbaabbabbba
"""

GLASS = """
    2333333333332221
    3..............1
    3....3.........1
    3...3..........1
    3..3..2........1
    3.3..2.........1
    3...2..........1
    3..............1
    3..............1
    2..............1
    2..............0
    2...........2..0
    2..........2...0
    2.........2..2.0
    2..............0
    1111111110000000
"""

CRYSTALS = [(2, 3), (8, 1), (13, 5), (7, 7), (2, 10), (12, 12), (6, 13), (0, 15)]

# The engine shows columns 7-8 of rows 6-15, and rows 7-8 again on the top face, so those are brightest.
TORCH = "43 66 65 21 aa db ca db db ca"


def paint() -> dict[str, Canvas]:
    return {
        "cobblestone": mosaic(COBBLES, palette.COBBLE),
        "mossy_cobblestone": mosaic(COBBLES, palette.COBBLE).draw(MOSS_ON_COBBLES, (), palette.MOSS),
        "stone_bricks": tile(STONE_BRICKS, palette.STONE),
        "bricks": tile(BRICKS, palette.BRICK, palette.MORTAR),
        "glass": tile(GLASS, palette.GLASS),
        "glowstone": mosaic(CRYSTALS, palette.GLOW),
        "torch": Canvas().draw(TORCH, palette.LAVA, palette.OAK_WOOD, at=(7, 6)),
    }
