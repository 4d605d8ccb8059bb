"""The chest, the bookshelf, the ladder and the lantern."""

from tools.art import palette
from tools.art.canvas import Canvas, rooted, tile

# A chest is smaller than its cell: 14 by 14 pixels of each face show. Letters are its iron straps.
CHEST_SIDE = """
    11dc111111dc11
    15ec555555ec41
    14cb433443cb31
    13cb332333cb21
    00ba000000ba00
    14dc444444dc31
    14ec334333ec21
    13cb222232cb21
    11ba111111ba11
    14cb444544cb31
    14cb333333cb21
    13ec223222ec21
    12cb222222cb11
    11ba111111ba11
"""

CHEST_TOP = """
    11dc111111dc11
    15ec555555ec41
    14cb433443cb31
    13cb332333cb21
    11cb111111cb11
    14cb445444cb31
    14ec333333ec21
    14cb334333cb21
    13cb222232cb21
    11cb111111cb11
    14cb444544cb31
    14cb333333cb21
    13ec223222ec21
    11ba111111ba11
"""

LOCK = ".43. 4332 3aa1 32a1 .11."

SHELVES = """
    5555555555555554
    4aaaaaaaaaaaaaa2
    4aaaaaaaaaaaaaa2
    4bbbbbbbbbbbbbb2
    4bbbbbbbbbbbbbb2
    4bbbbbbbbbbbbbb2
    4bbbbbbbbbbbbbb2
    5555555555555554
    3222222222222221
    4aaaaaaaaaaaaaa2
    4aaaaaaaaaaaaaa2
    4bbbbbbbbbbbbbb2
    4bbbbbbbbbbbbbb2
    4bbbbbbbbbbbbbb2
    5555555555555554
    2111111111111111
"""

# Digits are the binding and letters the gilt.
TALL_BOOK = "42 dc 42 42 dc 31"
SHORT_BOOK = "42 dc 42 42 31"
SLIM_BOOK = "4 4 d 3"
LYING_BOOK = "4d44d4"
BOOKS = [
    (TALL_BOOK, "red", (1, 1)),
    (SHORT_BOOK, "cyan", (3, 2)),
    (SLIM_BOOK, "white", (5, 3)),
    (TALL_BOOK, "blue", (6, 1)),
    (SHORT_BOOK, "green", (8, 2)),
    (SLIM_BOOK, "orange", (11, 3)),
    (SHORT_BOOK, "purple", (12, 2)),
    (SLIM_BOOK, "light_blue", (14, 3)),
    (SHORT_BOOK, "green", (1, 9)),
    (LYING_BOOK, "blue", (4, 13)),
    (LYING_BOOK, "red", (3, 12)),
    (SLIM_BOOK, "white", (10, 10)),
    (SHORT_BOOK, "orange", (11, 9)),
    (SHORT_BOOK, "cyan", (13, 9)),
]

RUNG = "..42........42.. .55555555555554. .22122222222121. ..31........31.."

# Digits are iron and letters the flame. The bottom eight rows wrap the box; the handle is for the item.
LANTERN = """
    .......33.......
    ......3..2......
    ......2..1......
    .......21.......
    .....343321.....
    .....211110.....
    .....2effe1.....
    .....2fggf1.....
    .....2fggf1.....
    .....2deed1.....
    .....333221.....
    .....211110.....
"""

LANTERN_TOP = "333332 322221 324311 323111 321111 211110"


def chest(face: str, top: int) -> Canvas:
    wood = palette.OAK_WOOD
    return Canvas(wood[1]).draw(face, wood, palette.DARK_STEEL, at=(1, top))


def bookshelf() -> Canvas:
    canvas = tile(SHELVES, palette.OAK_WOOD, palette.SPRUCE_BARK)
    for book, colour, corner in BOOKS:
        canvas.draw(book, palette.DYES[colour], palette.WORKED_GOLD, at=corner)
    return canvas


def paint() -> dict[str, Canvas]:
    iron = palette.DARK_STEEL
    return {
        "chest_top": chest(CHEST_TOP, top=1),
        "chest_side": chest(CHEST_SIDE, top=2),
        "chest_front": chest(CHEST_SIDE, top=2).draw(LOCK, palette.WORKED_GOLD, iron, at=(6, 5)),
        "bookshelf": bookshelf(),
        "ladder": tile(" ".join([RUNG] * 4), palette.OAK_WOOD),
        "lantern": rooted(LANTERN, iron, palette.LAVA),
        "lantern_top": Canvas(iron[1]).draw(LANTERN_TOP, iron, at=(5, 5)),
    }
