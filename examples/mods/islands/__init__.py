"""Islands that float in the sky. Choose Sky as the terrain of a new world."""

import numpy as np

from game import Mod, NewColumn

MIDDLE = 90
HEIGHTS = np.arange(256)[None, :, None]


def sky(column: NewColumn) -> None:
    # Land thins out above the middle quickly and below it slowly, which gives flat tops and hanging roots.
    thinning = np.where(HEIGHTS > MIDDLE, (HEIGHTS - MIDDLE) / 14, (MIDDLE - HEIGHTS) / 55)
    density = column.noise2(70, octaves=3)[:, None, :] + 0.3 * column.noise3(16) - thinning
    land = density > 0.14

    def open_within(depth: int) -> np.ndarray:
        return land & ~np.roll(land, -depth, axis=1)

    column.blocks[land] = column.id("stone")
    column.blocks[open_within(3)] = column.id("dirt")
    column.blocks[open_within(1)] = column.id("grass_block")
    meadow = np.roll(open_within(1), 1, axis=1) & (column.noise2(1.3, salt="grass") > 0.5)[:, None, :]
    column.blocks[meadow] = column.id("short_grass")


def setup(mod: Mod) -> None:
    mod.add_generator("sky", sky)
