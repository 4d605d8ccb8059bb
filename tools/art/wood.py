"""Logs, their cut ends and planks, for each kind of tree."""

from tools.art import bark, palette
from tools.art.canvas import Canvas, tile

TREES = {
    "oak": (bark.FURROWED, palette.OAK_BARK, palette.OAK_WOOD),
    "birch": (bark.PAPERY, palette.BIRCH_BARK, palette.BIRCH_WOOD),
    "spruce": (bark.SCALY, palette.SPRUCE_BARK, palette.SPRUCE_WOOD),
    "maple": (bark.PLATED, palette.MAPLE_BARK, palette.MAPLE_WOOD),
    "acacia": (bark.TWISTED, palette.ACACIA_BARK, palette.ACACIA_WOOD),
}

# Digits are wood and letters are bark.
RINGS = """
    deedeeddeededdec
    edc5555555544cdc
    ec554422224443cb
    d55422444422433c
    e54244444444233c
    e54244222244233b
    d52442444424423c
    e52424422442423c
    e52424421442323b
    d52442444413323c
    d54244222231233c
    e44244444333133b
    d44422443322332c
    ec433322223332cb
    ddc3333333322cbb
    cbccbccbbccbcbbb
"""

PLANKS = """
    4444455544444444
    3332222333333443
    3444333333333333
    1111221111111111
    4445444444244444
    3333333223243333
    2333443333233222
    1111111111111122
    4444444555444444
    3444333333222233
    3333333444333333
    1111112211111111
    4424444444445544
    3324333222233333
    3323333333334443
    1111111111221111
"""


def paint() -> dict[str, Canvas]:
    tiles = {}
    for tree, (drawing, bark_shades, wood_shades) in TREES.items():
        tiles[f"{tree}_log"] = tile(drawing, bark_shades)
        tiles[f"{tree}_log_top"] = tile(RINGS, wood_shades, bark_shades)
        tiles[f"{tree}_planks"] = tile(PLANKS, wood_shades)
    return tiles
