"""The woolback: a cream cloud on dark legs, with a toffee face and curled horns."""

from tools.art.creatures.brush import symmetric
from tools.art.creatures.colours import EYE
from tools.art.creatures.layout import Face
from tools.art.creatures.wardrobe import Outfit, Wardrobe
from tools.art.palette import ramp

FLEECE = ramp("c2ab94 dcc8a9 ecdfc0 f7edd3 fffae8")
FUR = ramp("33262c 4b3736 634841 c08a5c d9a670 e8bf8a f6dcb2")
BARE = ramp("c48f7e dba893 e9bda3 f3d5b8")
NOSE = ramp("8a4f48")
RIDGES = ramp("4b3130 6e4837 8f6141 ad7e50 cba068")

CURLS = """
    34433323
    44343233
    33332344
    23323443
    32233333
    33443232
    34433323
    33333233
"""
FACE = """
    4444
    4455
    4455
    4A55
    4A55
    4455
    3444
"""
SPIRAL = """
    233443
    321123
    313313
    213023
    221132
    112221
"""


def paint(wardrobe: Wardrobe) -> None:
    woolback = wardrobe.outfit("woolback", FLEECE)
    for index in range(4):
        fleece = woolback.box("body", index).fill(CURLS).around("2..2 1221", y=-2)
        fleece.fill("1121 2110", Face.BOTTOM)
    woolback.box("tail").fill(CURLS).around("2", y=-1)
    woolback.box("right_foreleg", 0, FUR).fill("1").around("2 2 2 2 2 1 0").front("1", (1, 6))
    _paint_head(woolback)

    shorn = wardrobe.outfit("shorn_woolback", BARE, FLEECE)
    body = shorn.box("body").fill("22232 23222 22222 32223 22222").fill("3332 3d33 2333 333d", Face.TOP)
    body.around("3d33 .3..").around("1.1 111", y=-2).fill("0", Face.BOTTOM)
    shorn.box("head", 7).fill("2").around("1", y=-1)


def _paint_head(woolback: Outfit) -> None:
    skull = woolback.box("head", 0, FUR, (), EYE).fill("4").around("3", y=-1)
    skull.front(symmetric(FACE, odd=True))
    muzzle = woolback.box("head", 1, FUR, NOSE).fill("6").fill("5", Face.BOTTOM)
    muzzle.front("6aaa6 66366 55555").flanks("555", (0, 2))
    woolback.box("head", 2).fill(CURLS).around("23", y=-1)
    woolback.box("head", 3, RIDGES).fill("3 2").flanks(SPIRAL)
    woolback.box("head", 5, RIDGES).fill("3").flanks("4332 3221").front("44 33")
