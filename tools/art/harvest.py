"""Melons, pumpkins and hay."""

from tools.art import palette
from tools.art.canvas import Canvas, mirrored, tile
from tools.art.scatter import scatter

MELON_SIDE = """
    1134311343113431
    1234421344213442
    1245421354213542
    2344311244322443
    2354210244311443
    1344210134311343
    1244321134421244
    0134431235421254
    0135421344322344
    1234421344212443
    1344311443102442
    2443212453101442
    2453112443211343
    1343211344321244
    1233210233310133
    0122100122210122
"""

# The left half.
MELON_TOP = """
    11231123
    13442134
    24543124
    34443114
    12344213
    11134323
    22112333
    34443323
    34443323
    22112333
    11134323
    12344213
    34443114
    24443124
    13332123
    11221112
"""

PUMPKIN_SIDE = """
    1221123333211221
    2342134444312432
    3441345554431431
    3541354444321431
    3541354444321431
    3441354444321431
    3441344444321431
    3441344443321331
    3431344443321331
    3431344433321331
    3431344333321321
    3331333333321321
    2331233333221321
    2321233332221221
    1221122222211210
    0110011111100100
"""

# The left half.
PUMPKIN_TOP = """
    12221233
    21342344
    23143245
    24414245
    23441344
    12234134
    34422312
    34544220
    34444220
    33422312
    12233133
    23331333
    23313234
    22132233
    21222233
    01111122
"""

STALK = ".ed. edcb dcba .ba."

# The left half. Digits are the cut rind and letters the candlelight.
CARVED_FACE = """
    ........
    ........
    ........
    ....0...
    ...0f0..
    ..0fgf0.
    ..fgggf.
    ........
    .0.....0
    .f0....f
    .fg0.000
    .0ggfggg
    ..0fgg0g
    ...00000
    ........
    ........
"""

# Letters are the twine.
HAY_SIDE = """
    3453243534524353
    3443243434424343
    2443143424323342
    1332132313312231
    dddcdddcdddcdddc
    bbabbbabbbabbbab
    2321232122312321
    3432353243423432
    4532453253434532
    4432443243424432
    2331332132312321
    dcdddcdddcdddcdd
    abbbabbbabbbabbb
    1232122312321232
    3443234423432443
    3453243534424353
"""


def hay_top() -> Canvas:
    """The cut ends of the stalks."""
    canvas = Canvas(palette.STRAW[3])
    scatter(canvas, ["44 42", "2 2", "22", "21"], palette.STRAW, count=24, seed=1)
    return scatter(canvas, ["54 41", "5 1", "51"], palette.STRAW, count=18, seed=7)


def pumpkin_lantern() -> Canvas:
    """The rind is a shade darker than an uncut pumpkin's, so that the face stands out."""
    rind = (palette.PUMPKIN[0], *palette.PUMPKIN)
    return tile(PUMPKIN_SIDE, rind).draw(mirrored(CARVED_FACE), palette.CRUST, palette.LAVA)


def paint() -> dict[str, Canvas]:
    pumpkin = palette.PUMPKIN
    return {
        "melon_side": tile(MELON_SIDE, palette.MELON_RIND),
        "melon_top": tile(mirrored(MELON_TOP), palette.MELON_RIND).draw("53 31", palette.OAK_WOOD, at=(7, 7)),
        "pumpkin_side": tile(PUMPKIN_SIDE, pumpkin),
        "pumpkin_top": tile(mirrored(PUMPKIN_TOP), pumpkin).draw(STALK, (), palette.MOSS, at=(6, 6)),
        "pumpkin_lantern": pumpkin_lantern(),
        "hay_side": tile(HAY_SIDE, palette.STRAW, palette.HIDE),
        "hay_top": hay_top(),
    }
