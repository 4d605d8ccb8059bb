"""A bed with a quilted blanket. Digits are the blanket, lower-case letters linen and capitals wood."""

from tools.art import palette
from tools.art.canvas import Canvas, mirrored, rooted, tile

# Each drawing is a left half.
HEAD = """
    DEFFFFFF
    BCCCCCCC
    bbbccccc
    bbdeeeee
    bbdeeeee
    bbdddddd
    bbcddddd
    bbbaaaaa
    bccccccc
    deeeeeee
    cddddddd
    01111111
    12343234
    11232123
    12343234
    13444344
"""

FOOT = """
    12343234
    11232123
    12343234
    13444344
    12343234
    11232123
    12343234
    13444344
    12343234
    11232123
    12343234
    13444344
    12333333
    cddddddd
    12333333
    01222222
"""

SIDE = """
    44444444
    33233323
    32323232
    dddddddd
    11111111
    EEEEEEEE
    DDCCCCCC
    DDB.....
    CCB.....
"""

RAMPS = palette.DYES["red"], palette.CREAM, palette.OAK_WOOD


def paint() -> dict[str, Canvas]:
    return {
        "bed_head_top": tile(mirrored(HEAD), *RAMPS),
        "bed_foot_top": tile(mirrored(FOOT), *RAMPS),
        "bed_side": rooted(mirrored(SIDE), *RAMPS),
    }
