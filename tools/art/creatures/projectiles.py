"""Things in flight. The thorn's point glows, so that it can be dodged in the dark."""

from tools.art.creatures.brush import mirrored
from tools.art.creatures.colours import SCARLET, glowing
from tools.art.creatures.wardrobe import Wardrobe
from tools.art.palette import OAK_WOOD, STONE, ramp

ARROW = """
    _________DE
    __f_____DE_
    ggf33232332
    __e_____BC_
    _________BC
"""
THORN = ramp("762552 b83f61 d8c59c f8f1d6")
VENOM = glowing("f0902c ffcf4a")


def _pointing_down(drawing: str) -> str:
    """Turns a drawing that points left."""
    return " ".join("".join(column) for column in zip(*mirrored(drawing).split(), strict=True))


def paint(wardrobe: Wardrobe) -> None:
    arrow = wardrobe.outfit("flying_arrow", OAK_WOOD, STONE, SCARLET)
    arrow.box("shaft").sheet(ARROW)
    arrow.box("shaft", 1).sheet(_pointing_down(ARROW))

    thorn = wardrobe.outfit("thorn", THORN, VENOM)
    thorn.box("spike").fill("1").back("000 0a0 000")
    thorn.box("spike", 1).fill("3").flanks("332 222")
    thorn.box("spike", 2).fill("b").flanks("bba")
