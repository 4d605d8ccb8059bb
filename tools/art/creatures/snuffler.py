"""The snuffler: chestnut, with the cream stripes and dashes of a young tapir."""

from tools.art.creatures.brush import symmetric
from tools.art.creatures.colours import EYE
from tools.art.creatures.layout import Face
from tools.art.creatures.wardrobe import Wardrobe
from tools.art.palette import ramp

COAT = ramp("452c30 633a34 824a38 975a3f ab6d48 c08557")
STRIPE = ramp("cfa97c e8cd9c f8e9c2")
FEATURES = EYE + ramp("c9766f e8a08f")

FLANK = """
    3333433333343333
    33bccccccccccb33
    3333333333333333
    3cb33cc33cc33bc3
    2333233323332332
    22bbbbbbbbbbbb22
    2222222222222222
    1121112111211121
"""
RUMP = """
    333333
    cccb33
    333333
    3cb33c
    232333
    bbbb22
    222222
    112111
"""
FACE = """
    444c
    5555
    5A55
    5A44
    b444
    bb33
    abbb
"""
CHEEK = """
    4444444
    5544443
    5544cb3
    5443333
    bb33332
    bbbb222
    aaaaa21
"""


def paint(wardrobe: Wardrobe) -> None:
    snuffler = wardrobe.outfit("snuffler", COAT, STRIPE, FEATURES)
    barrel = snuffler.box("body").fill("a").fill(symmetric("44c44c"), Face.TOP)
    barrel.flanks(FLANK).back(symmetric(RUMP)).front(symmetric(RUMP))
    back = snuffler.box("body", 1).fill("4").fill(symmetric("4c444 4c44c 4c54c 4c444"), Face.TOP)
    back.flanks("444444444444 4cb44cc44bc4").back(symmetric("4c444 4b444"))

    skull = snuffler.box("head").fill("3").fill("444cc444", Face.TOP).fill("a", Face.BOTTOM)
    skull.front(symmetric(FACE)).flanks(CHEEK)
    snuffler.box("trunk").fill("3").fill("4 5", Face.TOP).flanks("4444 3434 3232 bbbb")
    snuffler.box("trunk_tip").fill("3").fill("4 4 5 D", Face.TOP).flanks("D444 D343 C232").front(
        "DDD 0D0 CCC"
    )
    snuffler.box("right_ear").fill("2").fill("c", Face.TOP).around("c").front("cCc 2D2 2C2", (0, 1))
    snuffler.box("tail").fill("2").around("c", y=-1)
    snuffler.box("right_foreleg").fill("0").around("2 2 2 1 1 0").front("b00b", (0, 5))
