"""What is dug up, and what the furnace makes of it."""

from tools.art import palette
from tools.art.canvas import Canvas
from tools.art.sprite import sprite

COAL = """
    ....4433....
    ..44333322..
    .4333342221.
    .3332221211.
    433222113321
    332221143221
    222111132211
    .2111012211.
    ..1100.110..
"""

CHARCOAL = """
    ........443..
    ......443332.
    ....44332321.
    ..44332322110
    .433232211210
    3443221121100
    41132112100..
    312121100....
    .111100......
"""

INGOT = """
    ....444444444.
    ...43333333341
    ..433443333411
    .4333333334111
    .4444444441111
    43222222222110
    3222222222210.
    211111111110..
"""

BRICK = """
    ...55555555554
    ..544144144531
    .5444444445311
    55555555553111
    43333333332111
    4332333323211.
    333333233321..
    22222222221...
"""

DIAMOND = """
    ...444433...
    ..43443322..
    .4334332221.
    444433332211
    333443322110
    .3334322110.
    ..33432110..
    ...233110...
    ....2310....
    .....21.....
"""

EMERALD = """
    ..44443..
    .4433332.
    443333221
    433432211
    434322211
    433222211
    432222311
    432223211
    321111101
    .2111110.
    ..10000..
"""

LAPIS = """
    .....443....
    ...4433322..
    ..433d22221.
    .4332222c211
    433223322111
    3322c322111.
    3222221d110.
    .221111110..
    ..110.100...
"""

# Digits are the heap and letters the glints above it.
POWDER = """
    ..d..........
    ......4...e..
    .....433.....
    e...43322....
    ...4334221..d
    ..433232221..
    .43332222211.
    3323222121110
    .22211111100.
"""

FLINT = """
    ......43..
    .....4432.
    ....44322.
    ...443221.
    ..4432321.
    .43323211.
    .332232110
    4322321110
    3223211110
    .21111100.
    ..1100....
"""

CLAY_BALL = """
    ...55444...
    .554444433.
    .544433333.
    54443223332
    44432443322
    44333333221
    .333333221.
    .222222110.
    ...11100...
"""


def paint() -> dict[str, Canvas]:
    return {
        "coal": sprite(COAL, palette.WORKED_COAL),
        "charcoal": sprite(CHARCOAL, palette.CHARCOAL),
        "copper_ingot": sprite(INGOT, palette.WORKED_COPPER),
        "iron_ingot": sprite(INGOT, palette.STEEL),
        "gold_ingot": sprite(INGOT, palette.WORKED_GOLD),
        "brick": sprite(BRICK, palette.BRICK),
        "diamond": sprite(DIAMOND, palette.WORKED_DIAMOND),
        "emerald": sprite(EMERALD, palette.EMERALD),
        "lapis": sprite(LAPIS, palette.LAPIS, palette.WORKED_GOLD),
        "redstone": sprite(POWDER, palette.REDSTONE, palette.REDSTONE),
        "spark_dust": sprite(POWDER, palette.SPARK, palette.SPARK),
        "flint": sprite(FLINT, palette.DARK_STEEL),
        "clay_ball": sprite(CLAY_BALL, palette.CLAY),
    }
