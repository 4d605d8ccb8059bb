"""Things to eat, and the bowl."""

from tools.art import palette
from tools.art.canvas import Canvas
from tools.art.sprite import sprite

# Digits are the fruit, lower-case letters the leaf and capitals the stalk.
APPLE = """
    ......D.fe..
    .....D.edc..
    ..333C.c22..
    .3443212222.
    344333322221
    343333222221
    333332222221
    333222222211
    232222222211
    .2222222211.
    .1222222110.
    ..111..110..
"""

BREAD = """
    ....333333....
    ..33e333e33e2.
    .34ed33ed3ed21
    343dc23dc2dc21
    333c222c22c221
    32222222222211
    .122222221110.
    ..1111111100..
"""

# Digits are flesh and pips, and letters the rind.
MELON_SLICE = """
    ......43......
    .....4432.....
    .....4332.....
    ....433322....
    ....430322....
    ...43333022...
    ...43332222...
    ..4303322021..
    ..3333022221..
    .ff33222221ff.
    .cdfff221ffcb.
    ..cddffffccb..
    ....ccccbb....
"""

# Letters are what it holds.
BOWL = """
    ...44444433...
    .44aaaaaaaa32.
    4aabbbbbbbbaa2
    4abccccccccba2
    44cddddddddc22
    34444443333221
    .333333222211.
    .233322222111.
    ..2222221110..
    ....322110....
"""

STEW = """
    .....CCB......
    ...4CEBCA33...
    .44cdAEAddc32.
    4cdeddDdddEdc2
    4cdEDdedCBddc2
    44cddddddccc22
    34444443333221
    .333333222211.
    .233322222111.
    ..2222221110..
    ....322110....
"""

# Digits are meat, and letters fat and bone.
STEAK = """
    .....ddddc...
    ...dd33332cc.
    ..d334332222c
    .d3343322ed2c
    d33333222dc1c
    d34322322211b
    d3322322221b.
    c22222211bb..
    1cc2111bb0...
    .11bbbb00....
    ..0000.......
"""

SEARING = "...1..1... ..0..0.... .0..0..... 1..0..0... ..1..0.... ....1....."

DRUMSTICK = """
    .......4443..
    .....4443332.
    ....444333322
    ....443333222
    ....433332221
    ....333322221
    ....33222211.
    ....d222111..
    ...edc111....
    .eedc........
    eddc.........
    .cdc.........
    ..cb.........
"""


def paint() -> dict[str, Canvas]:
    stalk = palette.OAK_LEAF, palette.HANDLE
    bone = palette.CREAM
    return {
        "apple": sprite(APPLE, palette.REDSTONE, *stalk),
        "golden_apple": sprite(APPLE, palette.WORKED_GOLD, *stalk),
        "bread": sprite(BREAD, palette.CRUST, palette.SAND[1:]),
        "melon_slice": sprite(MELON_SLICE, palette.MELON_FLESH, palette.MELON_RIND),
        "bowl": sprite(BOWL, palette.WORKED_WOOD, palette.HANDLE),
        "mushroom_stew": sprite(STEW, palette.WORKED_WOOD, palette.HIDE, palette.RED_PETAL[1:4] + bone[3:]),
        "raw_meat": sprite(STEAK, palette.RAW_MEAT, bone),
        "cooked_meat": sprite(STEAK, palette.ROAST, palette.CRUST).draw(SEARING, palette.ROAST, at=(3, 4)),
        "raw_fowl": sprite(DRUMSTICK, palette.RAW_FOWL, bone),
        "cooked_fowl": sprite(DRUMSTICK, palette.CRUST, bone),
    }
