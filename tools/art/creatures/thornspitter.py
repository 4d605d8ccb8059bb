"""The thornspitter: a scowling toadstool with a spout for a mouth and embers on its cap."""

from tools.art.creatures.brush import symmetric
from tools.art.creatures.colours import glowing
from tools.art.creatures.layout import Face
from tools.art.creatures.wardrobe import Wardrobe
from tools.art.palette import ramp

CAP = ramp("4f1f45 762552 9a2f5a b83f61 d45c6c")
STEM = ramp("35202e 6b4a3c 8f6b48 b89c78 d8c59c ebdfb9 f8f1d6")
EMBER = glowing("f0902c ffcf4a fff4b0")

FACE = """
    dddd
    eeee
    00ff
    B00f
    CB0f
    eeff
    efff
    efff
    efff
    eeee
    dded
"""
BRIM = """
    22222222
    22BB2333
    2BCB3333
    22B33333
    23333333
    23333333
    2A333333
    23333333
"""
DOME = """
    333333
    3BB344
    3BC444
    334444
    344444
    3B4444
"""
CROWN = """
    4444
    4BB4
    4BC4
    4444
"""
THORNS = """
    _________g
    _________g
    ___g_____f
    ___gf____e
    ____e____d
    g_________
    gf________
    _fe_______
    __________
"""


def _quartered(corner: str) -> str:
    """A square of odd width from its top left quarter."""
    rows = symmetric(corner, odd=True).split()
    return " ".join(rows + rows[-2::-1])


def paint(wardrobe: Wardrobe) -> None:
    spitter = wardrobe.outfit("thornspitter", CAP, STEM, EMBER)
    stem = spitter.box("stem").fill("effeffe effefff efffffe").around("d e").around("e d", y=-2)
    stem.front(symmetric(FACE, odd=True)).back(".A... ..... ...B. ...A.", (1, 3))
    spitter.box("stem", 1).fill("e").around("eeffe deded cdcdd bcbcc").fill("b", Face.BOTTOM)
    spitter.box("spout").fill("e").fill("f f f 3", Face.TOP).flanks("3fff 2eee 2ddd").front("333 2B2 222")
    spitter.box("right_front_root").fill("b").around("cc cc dc cc cb cc bb bb")

    brim = spitter.box("cap").fill("2").top(_quartered(BRIM))
    brim.around(symmetric("23BB3333 22BA222A 11111111", odd=True))
    brim.fill("dcdAdcdcdcdAdcd", Face.BOTTOM)
    spitter.box("cap", 1).fill("3").top(_quartered(DOME)).around(symmetric("4444BC 3A33BB 222222", odd=True))
    spitter.box("cap", 2).fill("4").top(_quartered(CROWN))
    spitter.box("thorns").sheet(symmetric(THORNS, odd=True))
