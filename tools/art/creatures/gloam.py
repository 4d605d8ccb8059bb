"""The gloam: a mossy boulder of a thing. It glows on every side, so that none comes unseen by night."""

from tools.art.creatures.brush import symmetric
from tools.art.creatures.colours import glowing
from tools.art.creatures.layout import Face
from tools.art.creatures.wardrobe import Wardrobe
from tools.art.palette import MOSS, ramp

HIDE = ramp("211c36 40395e 564e7a 6a6191 7f76a6 9b92bd c5bdd8")
WISP = glowing("35b8a8 7af2d8 e6fff4")

CRAGS = """
    334333
    333323
    233333
    333443
    332333
    433332
"""
FACE = """
    bcdcd
    4b45c
    00554
    CB004
    BCB03
    30003
    33232
"""
MANTLE = """
    ddeddcde
    cdcdcccd
    ccbccbcc
    bc_cb_bc
    _b_b___b
    ___b____
"""
SHAWL = """
    cdcddedcdcd
    ccdcccdBccc
    bcBccdcccdc
    bccdcccdccb
    _bcccBccbcb
    _bcbcccc_b_
    __b_cbcb_b_
    __b_b_cb___
    ____b__b___
    _______A___
"""
ANTLERS = """
    B_______
    5__B____
    5__5____
    45_5____
    _454_5__
    ___445__
    ____33__
"""
TOADSTOOLS = """
    ______BCB__
    _BCB_ABBBA_
    _ABA___6___
    __6____5___
"""


def paint(wardrobe: Wardrobe) -> None:
    gloam = wardrobe.outfit("gloam", HIDE, MOSS[1:], WISP)
    gloam.box("body").fill(CRAGS).around("1 2").around("b.cb bcbb", y=-2)
    chest = gloam.box("body", 1).fill(CRAGS).around("2", y=-1)
    chest.front("2A222A2 22A2A22 ..2B2..", (2, 6))
    moss = gloam.box("body", 2).fill("ddcde cdedd dcddc eddcd", Face.TOP).around(MANTLE)
    moss.back(SHAWL)
    gloam.box("toadstools").sheet(TOADSTOOLS)

    skull = (
        gloam.box("head")
        .fill(CRAGS)
        .fill("dcd4d cdddc 4dced", Face.TOP)
        .around("cbcd .b.c")
        .around("2", y=-1)
    )
    skull.front(symmetric(FACE, odd=True))
    gloam.box("head", 1).sheet(symmetric(ANTLERS, odd=True))

    gloam.box("right_arm").fill(CRAGS).fill("d", Face.TOP).around("cdc bcb .b.").around("2", y=-1)
    forearm = gloam.box("right_forearm").fill(CRAGS).fill("_", Face.BOTTOM)
    forearm.around("4444 4554 5_55 6__6 6__6", y=-5).flanks(".A.. ..B. .A..", (0, 3))
    gloam.box("right_leg").fill("223 222 322").around("1 1")
    gloam.box("right_leg", 1).fill("3").around("3 2").front("4334 6116")
