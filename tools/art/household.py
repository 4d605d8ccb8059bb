"""Things made for use about the home."""

from tools.art import bed, palette
from tools.art.canvas import Canvas
from tools.art.sprite import sprite

SHEARS = """
    .......44.....
    .......43.....
    ......443.....
    ......432.....
    ......432.....
    ......42.44443
    .dddc.3144332.
    d...cc2a3221..
    d...c.21......
    .ccb..dc......
    .....d..c.....
    .....d..c.....
    .....d..b.....
    ......cb......
"""

# Digits are the steel, lower-case letters the flint and capitals the sparks.
FLINT_AND_STEEL = """
    ..........D...
    .44443...DED..
    4322232...D..C
    42...21.......
    42......C.....
    42........ed..
    42.......eddc.
    42...32.eddccb
    3233321.dcccbb
    .11111.dccbbba
    .......cbbbaa.
    ........baa...
"""

# Letters are what it holds.
BUCKET = """
    ...444433...
    .44abbbba33.
    4abcddccbba2
    4bdeedccdcb2
    34cddcccbc21
    .3444333221.
    .4332222211.
    .1332222210.
    .4111111001.
    ..43322211..
    ..43322211..
    ...211110...
"""

PAPER = """
    ..44444443..
    .4333333332.
    .4333333211.
    .43bbbbb32..
    .433333332..
    .43bbbb332..
    .433333332..
    .43bbbbb32..
    .433333332..
    4444444322..
    3222222121..
    .11111111...
"""

# Digits are the cover, lower-case letters the pages and capitals the gilt.
BOOK = """
    .3444444443
    21333333332
    C13DDDDC332
    213D333C332
    213DCCCB3DC
    213333333CB
    21333333332
    C1322222222
    21111111111
    1deeeeeeed.
    1bcccccccb.
    .1111111111
"""

SIGN = """
    ......ed......
    55555555555554
    54444444444442
    54aa4aaa4aaa32
    53333333333332
    54aaaa4aa44432
    43333333333332
    21111111111111
    ......cb......
    ......ec......
    ......ec......
    ......ec......
    ......db......
"""

BED = """
    FD............
    EC............
    ECeeed........
    ECdddce44444FD
    ECbbbbd33333EC
    ECccccd32323EC
    ECbbbbc11111EC
    ECEEEEEEEEEEEC
    ECCCCCCCCCCCDB
    DB..........DB
"""

# A corked pot. Digits are the dye, lower-case letters glass and capitals the cork.
DYE = """
    ...EEDC...
    ...DDCB...
    ..dccccb..
    ...c44a...
    ..444433..
    .4d443332.
    4d44333322
    4d43333221
    4433332221
    3333322211
    .22221110.
"""


def paint() -> dict[str, Canvas]:
    steel = palette.STEEL
    dyes = {
        f"{colour}_dye": sprite(DYE, shades, palette.GLASS, palette.WORKED_WOOD)
        for colour, shades in palette.DYES.items()
    }
    return dyes | {
        "shears": sprite(SHEARS, steel, palette.RED_PETAL),
        "flint_and_steel": sprite(FLINT_AND_STEEL, steel, palette.DARK_STEEL, palette.SPARK),
        "bucket": sprite(BUCKET, steel, palette.SLATE),
        "water_bucket": sprite(BUCKET, steel, palette.BLUE_PETAL),
        "lava_bucket": sprite(BUCKET, steel, palette.LAVA[1:]),
        "paper": sprite(PAPER, palette.CREAM, palette.CREAM),
        "book": sprite(BOOK, palette.DYES["cyan"], palette.CREAM, palette.WORKED_GOLD),
        "sign": sprite(SIGN, palette.OAK_WOOD, palette.HANDLE),
        "bed": sprite(BED, *bed.RAMPS),
    }
