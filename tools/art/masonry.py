"""Stone that has been dressed, fired or weathered."""

from tools.art import palette
from tools.art.building import STONE_BRICKS
from tools.art.canvas import Canvas, tile
from tools.art.scatter import scatter

POLISHED = """
    5555555555555554
    5444444433333331
    5444443333344331
    5444333334443331
    5433333444333331
    5333344433333331
    5334443333333331
    5344333333333331
    5333333333333221
    5333333333332231
    5333333333223331
    5333333322333321
    5333332233333221
    5333333333322221
    5332222222222221
    3111111111111111
"""

CARVED = """
    6666666666666652
    6444444444444431
    6411111111111141
    6416666666665141
    6415222222224151
    6415216666524151
    6415215222424151
    6415215215424151
    6415215211124151
    6415215666654151
    6415222222222151
    6415666666666541
    6411111111111141
    5445555555555531
    5333333333333321
    1111111111111111
"""

CRACKS = """
    .....1..........
    .....15.........
    ......15....1...
    ....1105...15...
    ...15..11.05....
    ..15.....15.....
    ..0.............
    ..0.......0.....
    ..........15....
    1..........05...
    51........1511..
    .505.....15..51.
    ..511....1......
    ...505..........
    ....0...........
    ....0...........
"""

MOSS_ON_BRICKS = """
    effe......efe...
    dedc.......dc...
    cd.c.......c....
    .c..............
    ................
    .......de.......
    ......deed....cd
    cb...bccccb..bcc
    ed...efedc....ef
    dc....ddc......d
    c.....cb........
    ......c.........
    ...........ee...
    ..d.......eddc..
    .cdc.....cddccb.
    bccbb...bbccbb..
"""

SLATE_BRICKS = """
    5554444055444440
    4333333043334320
    3332222032222210
    0000000000000000
    4440554444405554
    3320433333204333
    2210322222103322
    0000000000000000
    5544444055544440
    4334332043333330
    3222221033222220
    0000000000000000
    4440555444405544
    3330433333204334
    2220332222103222
    0000000000000000
"""

CUT_SANDSTONE = """
    5555555555555554
    5444444444444442
    4333333333333332
    1111111111111111
    3343334333433343
    3424342434243424
    4232423242324232
    2333233323332333
    5555555555555554
    5444444444444442
    5443344444444432
    5444444443334432
    5444444444444432
    5434444334444332
    4333333333333322
    1111111111111111
"""

# Glassy shards, each with a glint along its sharp edge.
OBSIDIAN = """
    2210443322104332
    2104332221053221
    1053322211043211
    0432222110322110
    0322211100221104
    1022110044011043
    2101104533301432
    2210043332220322
    3321032222211021
    3221022221110110
    2211101111004400
    2110440100453321
    1104533014332221
    0043322103222211
    1032222102221110
    2102211001111001
"""


def terracotta() -> Canvas:
    smears = ["444. .444", "222", ".44 44.", "22. .22"]
    return scatter(Canvas(palette.TERRACOTTA[3]), smears, palette.TERRACOTTA, count=14, seed=6)


def smooth_stone() -> Canvas:
    return tile(POLISHED, palette.STONE[1:])


def polished_granite() -> Canvas:
    canvas = tile(POLISHED, palette.GRANITE)
    for fleck in ((3, 7), (10, 4), (7, 10), (12, 8), (4, 12)):
        canvas.draw("5. .2", palette.GRANITE, at=fleck)
    return canvas


def paint() -> dict[str, Canvas]:
    return {
        "obsidian": tile(OBSIDIAN, palette.OBSIDIAN),
        "smooth_stone": smooth_stone(),
        "mossy_stone_bricks": tile(STONE_BRICKS, palette.STONE).draw(MOSS_ON_BRICKS, (), palette.MOSS),
        "cracked_stone_bricks": tile(STONE_BRICKS, palette.STONE).draw(CRACKS, palette.STONE),
        "carved_stone_bricks": tile(CARVED, palette.STONE),
        "slate_bricks": tile(SLATE_BRICKS, palette.SLATE),
        "polished_granite": polished_granite(),
        "cut_sandstone": tile(CUT_SANDSTONE, palette.SANDSTONE),
        "terracotta": terracotta(),
    }
