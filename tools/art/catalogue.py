"""Gathers every texture under the name it is shipped with."""

from pathlib import Path

from tools.art import (
    building,
    cracks,
    flowers,
    fluids,
    ground,
    leaves,
    logo,
    ores,
    plants,
    rock,
    sky,
    turf,
    ui,
    wood,
)
from tools.art.canvas import Canvas

TEXTURE_DIR = Path(__file__).resolve().parents[2] / "assets" / "textures"

BLOCK_MODULES = (rock, ground, turf, fluids, ores, wood, leaves, building, plants, flowers, cracks)

PAINTERS = {
    "blocks": [module.paint for module in BLOCK_MODULES],
    "sky": [sky.paint],
    "ui": [ui.paint, logo.paint],
}


def paint_all() -> dict[str, Canvas]:
    """Every texture, keyed by its path under `TEXTURE_DIR` without the suffix."""
    return {
        f"{folder}/{name}": canvas.without_fringe()
        for folder, painters in PAINTERS.items()
        for paint in painters
        for name, canvas in paint().items()
    }
