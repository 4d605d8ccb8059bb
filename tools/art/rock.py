"""The rocks under the soil."""

from tools.art import palette
from tools.art.canvas import Canvas, tile
from tools.art.scatter import scatter

# Shallow ledges, each a line of shadow over a lit edge. None is closed, so they do not read as cobbles.
STONE = """
    3444433332344443
    4443333333443333
    3333333223333333
    3333222554433322
    2223554444333354
    5443344333333344
    4333333333322333
    3333333332254433
    3322233333444333
    2255442233333332
    3444444533333225
    3344333443333544
    3333333333333343
    3333333322233333
    3222333255442233
    2554433344444452
"""

SLATE = """
    3344433221334443
    3333322113443333
    2222114433333222
    1144433333222211
    4333333222111344
    3332222113444333
    2221134443333322
    1345433333222221
    4333332222211134
    3322221114443333
    2111344543333322
    3444333333222113
    3333322222113444
    2222221134433333
    2211144333332222
    1144333332211111
"""

BEDROCK = """
    2104543210134432
    1043332210453322
    0133222104433221
    4012221013332210
    3200110001222104
    3210344310111043
    2104543321000133
    1014333221045012
    0013322210443201
    4401222101332210
    3320110000122104
    3221004543011043
    2210143332200132
    1100133222104001
    0343012221033210
    1432101110001100
"""

SANDSTONE = """
    4455544444555444
    4444444344444444
    3334433333333443
    2333332223333332
    2222222112222222
    4544444444455444
    3344333333444333
    3333333233333333
    3322333333332233
    1222211222222111
    4444554444444544
    4334444433344444
    3333333333333333
    2333322223333322
    2222222222222222
    1122211112222211
"""


def stone() -> Canvas:
    return tile(STONE, palette.STONE)


def granite() -> Canvas:
    canvas = Canvas(palette.GRANITE[3])
    scatter(canvas, ["44. 444 .42", ".22 222", "44 42", "22. .22"], palette.GRANITE, count=20, seed=3)
    return scatter(canvas, ["54 42", "1", "5", "12"], palette.GRANITE, count=13, seed=8)


def sandstone_top() -> Canvas:
    patches = [".444. 44444 ..222", "444 .22", ".44 44.", "54", "22"]
    return scatter(Canvas(palette.SANDSTONE[3]), patches, palette.SANDSTONE, count=14, seed=5)


def paint() -> dict[str, Canvas]:
    return {
        "stone": stone(),
        "slate": tile(SLATE, palette.SLATE),
        "granite": granite(),
        "bedrock": tile(BEDROCK, palette.BEDROCK),
        "sandstone": tile(SANDSTONE, palette.SANDSTONE),
        "sandstone_top": sandstone_top(),
    }
