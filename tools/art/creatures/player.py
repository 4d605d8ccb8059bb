"""The builder: copper hair, brass goggles, a red scarf and green dungarees over a mustard shirt."""

from tools.art.creatures.brush import symmetric
from tools.art.creatures.colours import EYE, SCARLET
from tools.art.creatures.layout import Face
from tools.art.creatures.wardrobe import Outfit, Wardrobe
from tools.art.palette import GLASS, GOLD, ramp

SKIN = ramp("a85a4a d0906a e5ab7f f0bf94 ea9580")
HAIR = ramp("5e2c28 843c2a a6522f c26c38 da8c48")
SHIRT = ramp("b9822e dba43a eebf4c f9dc85")
DUNGAREES = ramp("26443f 2f5a4b 3a7057 4c8864")
LEATHER = ramp("3d2a29 5c3c2e 7b5236 9c6f43")

FACE = """
    aaaaaaaaaa
    aaaaaaaaaa
    2222222222
    2233333322
    2BA3333AB2
    2BA3333AB2
    2443333442
    2331001332
    1223333221
"""
FRINGE = """
    2334332332
    aaaaaaaaaa
    2321__1232
    21_______2
    1________1
"""
LOCKS = """
    334333433
    aaaaaaaaa
    233233232
    122322322
    1_1__2321
    _____1221
    ______121
    _______1_
"""
NAPE = """
    3343334333
    aaaabbaaaa
    2332332332
    2322323322
    2232223222
    1221222121
    1121121111
    _1_11_1_1_
"""
BIB = """
    bb2bb
    bc2cc
    bc2cc
    bcC33
    bc222
    bc211
    bc213
    bb221
    22222
    22222
    22222
    11111
"""
BRACES = """
    bb2bb
    bc2cc
    bcc2c
    bccc2
    bcc2c
    bc2cc
    b3333
    b2222
    22222
    22222
    22222
    11111
"""


def paint(wardrobe: Wardrobe) -> None:
    player = wardrobe.outfit("player", DUNGAREES, SHIRT, GOLD)
    _paint_head(player)
    torso = player.box("body").fill("c").around("2 2 2 1", y=-4).fill("1", Face.BOTTOM)
    torso.front(symmetric(BIB, odd=True)).back(symmetric(BRACES, odd=True))
    player.box("body", 0, SCARLET).front("23 32 1.", (5, 2))
    player.box("body", 1, SCARLET).fill("3").around("4334 2122")
    player.box("body", 2, LEATHER, GOLD).fill("2").around("2 1").front("33.ccc.33 22.bbb.22")

    arm = player.box("right_arm", 0, SKIN, SHIRT, LEATHER).fill("c").fill("C", Face.BOTTOM)
    arm.around("c c c b b b 1 2 3 B D C")
    player.box("right_arm", 1, SHIRT).fill("2").around("3 2")
    leg = player.box("right_leg", 0, DUNGAREES, LEATHER).fill("2").around("1").around("3 3 b", y=-3)
    leg.front("dd dc", (1, 3)).flanks("1 1 1 1 1", (2, 1))
    player.box("right_leg", 1, LEATHER).fill("2").around("2 0").front("2332").fill("0", Face.BOTTOM)


def _paint_head(player: Outfit) -> None:
    skull = player.box("head", 0, SKIN, HAIR[1:], EYE).fill("2").fill("a", Face.TOP, Face.BACK)
    skull.around("a a a").front(FACE).flanks(
        "aaaaaaaaa a2231aaaa 22221aaaa 222222aaa 2222222aa 111111111", (0, 3)
    )
    skull.back("1111111111", (0, 8))
    hair = player.box("head", 1, HAIR, LEATHER[1:]).fill("33233 34333 34323 33324 23334", Face.TOP)
    hair.front(FRINGE).flanks(LOCKS).back(NAPE)
    player.box("head", 2, GOLD, GLASS).fill("1").front("12211221 2dc00dc2 1ba11ba1")
