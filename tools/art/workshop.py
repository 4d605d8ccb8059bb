"""The crafting table and the furnace."""

from tools.art import palette
from tools.art.canvas import Canvas, tile

# Digits are oak, lower-case letters dark wood and capitals steel.
TABLE_TOP = """
    DCeeeeeeeeeeeeDC
    CBddddddddddddCB
    ed555455545554db
    ed544254425442db
    ed543254325432db
    ed422142214221db
    ed555455545554db
    ed544254425442db
    ed543254325432db
    ed422142214221db
    ed555455545554db
    ed544254425442db
    ed543254325432db
    ed422142214221db
    DCddddddddddddDC
    CBbbbbbbbbbbbbCB
"""

# Two drawers.
TABLE_SIDE = """
    5555555555555555
    4434444334444344
    2222222222222222
    edaaaaaaaaaaaadb
    ed555555555554db
    ed54433DC33442db
    ed53333BA33332db
    ed422222222221db
    edaaaaaaaaaaaadb
    ed555555555554db
    ed54333DC34432db
    ed53343BA33332db
    ed422222222221db
    edaaaaaaaaaaaadb
    edbbbbbbbbbbbbdb
    dcaaaaaaaaaaaacb
"""

# A saw and a hammer hang on the back board.
TABLE_FRONT = """
    5555555555555555
    4434444334444344
    2222222222222222
    edaaaaaaaaaaaadb
    ed5554bbbbbbbbdb
    ed5aa4EEEEEEEDdb
    ed5a43DDDDDCCadb
    ed433aCaCaCaabdb
    edbaabbbbbbbbbdb
    edbbbbbbbbEDbbdb
    edb5555544DCabdb
    edbaaaaaaaCBabdb
    edbbbbbbbbaabbdb
    ed555555555554db
    ed222222222221db
    dcaaaaaaaaaaaacb
"""

FURNACE_SIDE = """
    6666666666666665
    5444444444444442
    3222222222222221
    1111111111111111
    5554155555415555
    4432154443215444
    3322143332214333
    1111111111111111
    5155554155555415
    2154432154443215
    2143322143332214
    1111111111111111
    5555555555555554
    4444434444344442
    3333333333333321
    1111111111111111
"""

FURNACE_TOP = """
    6666666666666665
    6444444444444442
    6454444444444532
    6444111111114432
    6441111111111432
    6441111111111532
    6441111111111532
    6441111111111532
    6441111111111532
    6441111111111532
    6441111111111532
    6441111111111532
    6444555555554432
    6454444444444532
    5333333333333322
    2111111111111111
"""

FLUE = "33333332 30000001 32222221 30000001 32222221 30000001 32222221 21111111"

# Digits are the brick arch and letters the sooty hearth.
HEARTH = """
    ...454454...
    .5431331345.
    .43aaaaaa32.
    51aaaaaaaa14
    43aaaaaaaa32
    11aaaaaaaa11
    54aaabbaaa43
    43abbcbbba32
    11bcbbcbcb11
    43cdcdcdcd32
"""

FIRE = """
    ...2....
    .2.32.2.
    .3243.3.
    23454343
    34565554
    45666654
    .1.1.1.1
"""


def furnace_front() -> Canvas:
    return tile(FURNACE_SIDE, palette.STONE).draw(HEARTH, palette.BRICK, palette.WORKED_COAL, at=(2, 4))


def paint() -> dict[str, Canvas]:
    table = palette.OAK_WOOD, palette.SPRUCE_WOOD, palette.STEEL
    return {
        "crafting_table_top": tile(TABLE_TOP, *table),
        "crafting_table_side": tile(TABLE_SIDE, *table),
        "crafting_table_front": tile(TABLE_FRONT, *table),
        "furnace_top": tile(FURNACE_TOP, palette.STONE).draw(FLUE, palette.DARK_STEEL, at=(4, 4)),
        "furnace_side": tile(FURNACE_SIDE, palette.STONE),
        "furnace_front": furnace_front(),
        "furnace_front_lit": furnace_front().draw(FIRE, palette.LAVA, at=(4, 7)),
    }
