"""The four pieces of armor, in each material. Digits are the material and letters its trim."""

from tools.art import palette
from tools.art.canvas import Canvas
from tools.art.sprite import sprite

HELMET = """
    .....ed.....
    ...44dc32...
    ..443dc322..
    .4433dc2221.
    .4333dc2221.
    eddddddccccb
    432000000211
    4320....0211
    332......211
    3321....2211
    .221....211.
"""

CHESTPLATE = """
    .443d....d332.
    44332d..d33221
    433323dd332221
    32214433321110
    .1.44333221.0.
    ...43332221...
    ...33322221...
    ...23322211...
    ....322211....
    ...dddeeccb...
    ...33222211...
    ...221..110...
"""

LEGGINGS = """
    ddddeecccb
    4433332221
    4333222221
    4332112221
    4321..3221
    4321..3221
    4431..4321
    3211..2110
    4321..3221
    3321..3221
    3221..3211
    dccb..dccb
"""

BOOTS = """
    ..eddc..eddc..
    ..dccb..dccb..
    ..4321..4321..
    ..4321..4321..
    ..4321..4321..
    .44321..43232.
    443221..432232
    332221..322221
    110.00..10.000
"""

PIECES = {"helmet": HELMET, "chestplate": CHESTPLATE, "leggings": LEGGINGS, "boots": BOOTS}

MATERIALS = {
    "hide": (palette.HIDE, palette.CREAM),
    "iron": (palette.STEEL, palette.DARK_STEEL),
    "diamond": (palette.WORKED_DIAMOND, palette.WORKED_GOLD),
}


def paint() -> dict[str, Canvas]:
    return {
        f"{material}_{piece}": sprite(drawing, *ramps)
        for material, ramps in MATERIALS.items()
        for piece, drawing in PIECES.items()
    }
