"""Doors, as blocks and as items, and the trapdoor."""

from tools.art import door_designs, palette
from tools.art.canvas import TILE, Canvas, mirrored, tile
from tools.art.sprite import sprite

DOORS = {
    "oak": (door_designs.OAK, palette.OAK_WOOD, palette.DARK_STEEL),
    "birch": (door_designs.BIRCH, palette.BIRCH_WOOD, palette.WORKED_COPPER),
    "spruce": (door_designs.SPRUCE, palette.SPRUCE_WOOD, palette.DARK_STEEL),
    "maple": (door_designs.MAPLE, palette.MAPLE_WOOD, palette.WORKED_GOLD),
    "acacia": (door_designs.ACACIA, palette.ACACIA_WOOD, palette.STEEL),
}

# The left half of each door in small. Capitals are its window.
MINIATURES = {
    "oak": "4555 4331 431C 41CB 41BB 4355 4333 433d 4333 4311 4314 4314 4355 2222",
    "birch": "4555 4C4C 4444 4C4C 4444 4B4B 4444 433c 4444 4214 4214 4214 4444 2222",
    "spruce": "5525 4314 dcdc 4314 431B 4314 4314 431d 4314 4314 dcdc 4314 4314 2212",
    "maple": "4555 4331 431C 41CB 435B 4335 4333 433d 4333 4331 4315 4351 4335 2222",
    "acacia": "4555 41BB 4155 41BB 4155 41BB 4444 433d 4444 4515 4151 4515 4151 2222",
}

# The left half.
TRAPDOOR = """
    25555555
    2dc44444
    2cb11111
    241..43.
    241..43.
    24155555
    24133333
    241..43.
    241..43.
    24155555
    24133333
    241..43.
    241..43.
    2dc55555
    2cb333dc
    11111111
"""


def paint() -> dict[str, Canvas]:
    tiles = {"trapdoor": tile(mirrored(TRAPDOOR), palette.OAK_WOOD, palette.DARK_STEEL)}
    for wood, (design, *ramps) in DOORS.items():
        rows = mirrored(design).split()
        tiles[f"{wood}_door_upper"] = tile(" ".join(rows[:TILE]), *ramps)
        tiles[f"{wood}_door_lower"] = tile(" ".join(rows[TILE:]), *ramps)
    return tiles


def paint_items() -> dict[str, Canvas]:
    return {
        f"{wood}_door": sprite(mirrored(MINIATURES[wood]), *ramps, palette.GLASS)
        for wood, (_, *ramps) in DOORS.items()
    }
