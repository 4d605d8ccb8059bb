"""The example mod's dragon: ember red, with a golden belly, sunset wings and a blue saddle cloth."""

from tools.art.creatures.brush import mirrored, symmetric
from tools.art.creatures.colours import EYE, HORN
from tools.art.creatures.layout import Face
from tools.art.creatures.wardrobe import Outfit, Wardrobe
from tools.art.palette import GOLD, ramp

SCALES = ramp("6e2238 962d3a b83c3c cf4f3e e46c48")
BELLY = ramp("d9743c eb9645 f5b659 fbd47e fff0b8")
FEATURES = EYE + ramp("2fa58f")
CLOTH = ramp("26386e 2f5596 3f74b8")
LEATHER = ramp("4a2f29 6b432f 8c5c38 a97645")

SCALED = "3343 2332 4333 3223"
PLATES = "d d c"
SPINES = "__d___d_ _dc__dc_ dcb_dcb_"
FRILL = """
    ___331
    _33bc_
    3bcd__
    333331
    3bcd__
    _33bc_
    ___33_
"""
FIN = """
    ____3
    __bb3
    _bcc3
    bccd3
    bcdd3
    bcdd3
    _bcd3
    __bcd
    ___bc
    ____b
"""
CLOTH_SIDE = """
    b2222222b
    b1222221b
    b111c111b
    b11cbc11b
    b111c111b
    b0111110b
    .bbbbbbb.
"""
# The left wing from above, with the shoulder on the left and the leading edge at the bottom.
INNER_SAIL = """
    b_______2_______2
    cb_____b2b_____b2
    ccbb__bc2cbb_bbc2
    ccccbbcc2cccbccc2
    cdcccccc2ccccccc2
    cdddccdc2cdcccdc2
    cddddddcc2cddddc2
    cdddddddc2cddddc2
    cdddddddcc2cdddc2
    ccdddddddc2cdddc2
    cccddddddcc2cddc2
    bcccddddddc2ccdc2
    bcccccccccccc2cc2
    bbcccccccccccc2b2
    abbbbbbbbbbbbbb22
    aaaaaaaaaaaaaaaa2
"""
OUTER_SAIL = """
    b________2______________
    cb______b2______________
    ccbb__bb2b______________
    ccccbbcc2cb_____________
    cdccccc2cccb______2_____
    cddddcc2cdccbb__22______
    cddddc2cdddcccb2bb______
    cdddcc2cddddc22ccb______
    cdddc2cddddc2ccccb______
    cddcc2cddc22cdddccb_____
    cddc2cddc2ccdddddccb____
    cdcc2cc22cdddddddcccbb__
    ccc2cc2ccccddddccccccbb_
    bc2b22cccccccccccccccbbb
    b222bbbbbbbbbbbbbbbbbbbb
    22aaaaaaaaaaaaaaaaaaaaaa
"""


def paint(wardrobe: Wardrobe) -> None:
    dragon = wardrobe.outfit("dragon", SCALES, BELLY, FEATURES)
    _paint_trunk(dragon)
    _paint_head(dragon)
    _paint_limbs(dragon)
    _paint_saddle(dragon)


def _paint_trunk(dragon: Outfit) -> None:
    for part, index in (("body", 0), ("body", 1), ("neck", 0), ("tail", 0), ("mid_tail", 0)):
        dragon.box(part, index).fill(SCALED).around("222 ccb", y=-2).fill(PLATES, Face.BOTTOM)
    for y in range(2, 14, 3):
        dragon.box("body").front(symmetric("cdddd cddee bcccc"), (2, y))
    dragon.box("neck").around("222 ccb ddc", y=-3)
    dragon.box("tail_tip").fill(SCALED).around("2", y=-1).fill(PLATES, Face.BOTTOM)
    dragon.box("tail_tip", 1).sheet(symmetric(FIN, odd=True))
    dragon.box("body", 5).sheet(SPINES)


def _paint_head(dragon: Outfit) -> None:
    skull = dragon.box("head").fill("3").fill(SCALED, Face.TOP).around("2 c", y=-2).fill("d", Face.BOTTOM)
    skull.front(symmetric("44434 BAA34 CAA34 eCC33 33333 23333")).flanks("4443 BB13 CB33 ee33")
    snout = dragon.box("head", 1).fill("3").fill("3344433", Face.TOP).fill("0", Face.BOTTOM)
    snout.top("44...44", (0, 6)).front("4033304 3333333 2222222").flanks("2B22221", (0, 2))
    dragon.box("jaw").fill("d").around("d c").fill("012210", Face.TOP)
    dragon.box("right_horn", 0, HORN).fill("3").fill("4 3", Face.TOP).flanks("234344 123233")
    dragon.box("right_horn", 1, HORN).fill("4")
    dragon.box("right_frill").sheet(FRILL)


def _paint_limbs(dragon: Outfit) -> None:
    for part, sail in (("wing", INNER_SAIL), ("wing_tip", OUTER_SAIL)):
        dragon.box(f"right_{part}").fill("3").fill("3343 4333", Face.TOP).around("2", y=-1)
        dragon.box(f"left_{part}", 1).sheet(sail)
        dragon.box(f"right_{part}", 1).sheet(mirrored(sail))
    dragon.box("right_foreleg").fill(SCALED).around("2 2", y=-2)
    dragon.box("right_hind_leg").fill(SCALED).around("2", y=-1)
    dragon.box("right_hind_leg", 1).fill("2").around("1 1")
    dragon.box("right_foreleg", 1).fill("3").around("3 2 1").front("e2ee2e d1dd1d", (0, 1))


def _paint_saddle(dragon: Outfit) -> None:
    cloth = dragon.box("body", 0, CLOTH, GOLD).flanks(CLOTH_SIDE, (6, 0))
    cloth.top(" ".join(mark * 14 for mark in "b2222222b"), (0, 1))
    for index in (2, 3, 4):
        dragon.box("body", index, LEATHER).fill("2").around("3").around("1", y=-1)
    dragon.box("body", 3, GOLD).fill("2", Face.TOP).around("1")
