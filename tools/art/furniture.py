"""The chest, the bookshelf, the ladder and the lantern."""

from tools.art import palette
from tools.art.canvas import Canvas, rooted, tile

# A chest is smaller than its cell: 14 by 14 pixels of each face show. Letters are its iron straps.
CHEST_SIDE = """
    1dc11111111dc1
    1ec55555555ec1
    1cb44344443cb1
    1cb33233332cb1
    0ba00000000ba0
    1dc55555555dc1
    1ec34433343ec1
    1cb22222322cb1
    1cb11111111cb1
    1cb44454444cb1
    1cb33333333cb1
    1ec22322222ec1
    1cb22222222cb1
    0ba00000000ba0
"""

CHEST_TOP = """
    1dc11111111dc1
    1ec55555555ec1
    1cb44344443cb1
    1cb33233332cb1
    1cb11111111cb1
    1cb44544444cb1
    1ec33333333ec1
    1cb33433343cb1
    1cb22222322cb1
    1cb11111111cb1
    1cb44445444cb1
    1cb33333333cb1
    1ec22322222ec1
    1ba11111111ba1
"""

LOCK = "4332 3aa1 3aa1 2221 .10."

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
TALL_BOOK = "31 cb 31 31 31 20"
SHORT_BOOK = "31 31 31 cb 20"
SLIM_BOOK = "2 2 2 1"
BOOKS = [
    (TALL_BOOK, "red", (1, 1)),
    (SHORT_BOOK, "cyan", (3, 2)),
    (SLIM_BOOK, "white", (5, 3)),
    (TALL_BOOK, "blue", (6, 1)),
    (SHORT_BOOK, "green", (8, 2)),
    (SLIM_BOOK, "orange", (11, 3)),
    (SHORT_BOOK, "red", (12, 2)),
    (SLIM_BOOK, "brown", (14, 3)),
    (SHORT_BOOK, "green", (1, 9)),
    (SHORT_BOOK, "red", (3, 9)),
    (SLIM_BOOK, "white", (5, 10)),
    (SHORT_BOOK, "brown", (6, 9)),
    (SHORT_BOOK, "blue", (8, 9)),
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
    wood = palette.CHEST_WOOD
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
