"""The example mod's dragon: ember red, with a golden belly, sunset wings and a blue saddle cloth."""

from tools.art.canvas import Canvas
from tools.art.creatures.brush import mirrored, symmetric
from tools.art.creatures.colours import EYE, HORN
from tools.art.creatures.layout import Face
from tools.art.creatures.wardrobe import Outfit, Wardrobe
from tools.art.palette import GOLD, ramp
from tools.art.sprite import sprite

SCALES = ramp("6e2238 962d3a b83c3c cf4f3e e46c48")
BELLY = ramp("d9743c eb9645 f5b659 fbd47e fff0b8")
FEATURES = EYE + ramp("2fa58f")
CLOTH = ramp("26386e 2f5596 3f74b8")
LEATHER = ramp("4a2f29 6b432f 8c5c38 a97645")

EGG = """
    ....43....
    ...4e432..
    ..44d3332.
    ..433c321.
    .43d33321.
    .4333d3c21
    433c333221
    43333c3211
    3d33332b11
    333c322110
    .32222b10.
    .22b21100.
    ...11000..
"""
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
    b_______4_______4
    cb_____b4b_____b4
    ccbb__bc4cbb_bbc4
    ccccbbcc4cccbccc4
    cdcccccc4ccccccc4
    cdddccdc4cdcccdc4
    cddddddcc4cddddc4
    cdddddddc4cddddc4
    cdddddddcc4cdddc4
    ccdddddddc4cdddc4
    cccddddddcc4cddc4
    bcccddddddc4ccdc4
    bcccccccccccc4cc4
    bbcccccccccccc4b4
    abbbbbbbbbbbbbb44
    aaaaaaaaaaaaaaaa4
"""
OUTER_SAIL = """
    b________4______________
    cb______b4______________
    ccbb__bb4b______________
    ccccbbcc4cb_____________
    cdccccc4cccb______4_____
    cddddcc4cdccbb__44______
    cddddc4cdddcccb4bb______
    cdddcc4cddddc44ccb______
    cdddc4cddddc4ccccb______
    cddcc4cddc44cdddccb_____
    cddc4cddc4ccdddddccb____
    cdcc4cc44cdddddddcccbb__
    ccc4cc4ccccddddccccccbb_
    bc4b44cccccccccccccccbbb
    b444bbbbbbbbbbbbbbbbbbbb
    44aaaaaaaaaaaaaaaaaaaaaa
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
    skull = (
        dragon.box("head")
        .fill("3333 3343 3333 4333")
        .fill(SCALED, Face.TOP)
        .around("2 c", y=-2)
        .fill("d", Face.BOTTOM)
    )
    skull.front(symmetric("44444 BBA44 BAA34 BCC33 33333 23333")).flanks("4443 B433 B333 B333")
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


def items() -> dict[str, Canvas]:
    return {"examples/mods/dragon/textures/egg": sprite(EGG, SCALES, BELLY)}
