"""A keg of blasting powder: red staves in dark hoops, with a yellow warning."""

from tools.art import palette
from tools.art.canvas import Canvas, tile

# Digits are the staves and letters the hoops.
STAVES = """
    4431443144314431
    4320432043204320
    dddddddddddddddd
    bebbbebbbebbbebb
    3210321032103210
    4321432143214321
    4321432143214321
    4321432143214321
    4321432143214321
    4321432143214321
    4321432143214321
    4321432143214321
    dddddddddddddddd
    bebbbebbbebbbebb
    3210321032103210
    3210321032103210
"""

LID = """
    ddddddddddddddde
    dbbbbbbbbbbbbbba
    db000000000000ca
    db044444444443ca
    db033333333332ca
    db011111111111ca
    db044444444443ca
    db033333333332ca
    db033333333332ca
    db011111111111ca
    db044444444443ca
    db033333333332ca
    db022222222222ca
    db011111111111ca
    dbccccccccccccca
    caaaaaaaaaaaaaaa
"""

# Digits are yellow paint and letters black.
WARNING = """
    ....33....
    ...3aa2...
    ..33aa22..
    .333aa222.
    3333aa2222
    .33222221.
    ..32aa21..
    ...2221...
    ....11....
"""

FUSE = """
    .....43
    ....3..
    .aa.3..
    abb32a.
    ab32ba.
    abbbba.
    .aaaa..
"""


def paint() -> dict[str, Canvas]:
    keg = palette.DYES["red"], palette.DARK_STEEL
    return {
        "tnt_side": tile(STAVES, *keg).draw(WARNING, palette.YELLOW_PETAL, palette.COAL, at=(3, 3)),
        "tnt_top": tile(LID, *keg).draw(FUSE, palette.CREAM, palette.DARK_STEEL, at=(5, 4)),
        "tnt_bottom": tile(LID, *keg),
    }
