"""The tuftling: a kingfisher's colours on a partridge's figure."""

from tools.art.creatures.brush import symmetric
from tools.art.creatures.colours import EYE
from tools.art.creatures.layout import Face
from tools.art.creatures.wardrobe import Wardrobe
from tools.art.palette import ramp

PLUMAGE = ramp("28457f 2a65a5 2b89bf 3fadcf 7fd8dc")
FLAME = ramp("c9403f ec6a3a f79a3e fdc84f ffeeb5")

FEATHERS = "2232 2322 3222 2223"
CREST = """
    ___ddd_
    __dcc__
    _ccbbcd
    _bbab__
    _aaa___
"""
FAN = """
    ___dd
    _dd3b
    _b323
    d_232
    b3122
    __111
"""


def paint(wardrobe: Wardrobe) -> None:
    tuftling = wardrobe.outfit("tuftling", PLUMAGE, FLAME, EYE)
    body = tuftling.box("body").fill(FEATHERS).around("1", y=-1).fill("d", Face.BOTTOM)
    body.front(symmetric("22cc 2ccc bccc bccc bcdd bddd", odd=True)).flanks("b... cb.. ccb. dccb", (0, 2))
    tuftling.box("body", 1).fill("c").front("cccccc cdccdc dddddd ddeedd")
    skull = tuftling.box("head").fill("3").around("2", y=-1).top("343 444 343", (1, 1))
    skull.front("33433 ee3ee AeeeA beeeb ceeec").flanks("3333 ee33 Aee3 bee2 cc22")
    tuftling.box("head", 1).fill("c").fill("d", Face.TOP)
    tuftling.box("right_plume").sheet(CREST)
    tuftling.box("tail").sheet(symmetric(FAN, odd=True))
    tuftling.box("right_wing").fill("1").flanks("33321 24e41 12210 01100")
    tuftling.box("right_leg").fill("b")
    tuftling.box("right_leg", 1).sheet("_b_ ccc c_c")
