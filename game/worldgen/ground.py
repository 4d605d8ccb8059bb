"""Rock, soil and water, and the ore veins in the rock."""

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import SIZE
from game.worldgen.height_map import BIOME, GROUND, MARGIN, PATCH, SEA_LEVEL, Survey, lowest_beside
from game.worldgen.noise import chance_at, scramble
from game.worldgen.tables import CLIFF, SOIL, TOP, WATER_TOP, Ids, Materials
from systems.core.kernel import helper, kernel

Column = NDArray[np.uint16]
"""Block ids, [y, z, x]."""
STEEP = 3
"""Soil does not hold above a drop of this many blocks, nor in patches above one less."""
SLATE_LEVEL = 14


@helper
def is_steep(survey: Survey, x: int, z: int) -> bool:
    drop = survey[GROUND, z, x] - lowest_beside(survey, x, z)
    return bool(drop >= STEEP or (drop == STEEP - 1 and survey[PATCH, z, x] > -15))


@kernel
def lay_ground(
    column: Column, survey: Survey, covers: Ids, ids: Materials, seed: int, x0: int, z0: int
) -> None:
    """Fill a column of air from the bedrock up to the ground, or to the sea's surface."""
    for z in range(SIZE):
        for x in range(SIZE):
            sx, sz = x + MARGIN, z + MARGIN
            ground, cover = survey[GROUND, sz, sx], covers[survey[BIOME, sz, sx]]
            roll = chance_at(seed, x0 + x, z0 + z)
            soil = 0 if is_steep(survey, sx, sz) else 3 + roll % 2
            slate = SLATE_LEVEL + survey[PATCH, sz, sx] // 24 + (roll >> 4) % 2
            for y in range(ground + 1):
                depth = ground - y
                if y <= (roll >> 8) % 3:
                    column[y, z, x] = ids.bedrock
                elif depth < soil:
                    column[y, z, x] = cover[SOIL if depth else TOP]
                elif depth < 8:
                    column[y, z, x] = cover[CLIFF]
                else:
                    column[y, z, x] = ids.slate if y < slate else ids.stone
            for y in range(ground + 1, SEA_LEVEL + 1):
                column[y, z, x] = cover[WATER_TOP] if y == SEA_LEVEL else ids.water


@kernel
def lay_veins(column: Column, ores: Ids, ids: Materials, seed: int, x0: int, z0: int) -> None:
    """Replace rock along random walks. `ores` has a row of block, low, high, veins, length, thickness.

    A vein may start in a neighbouring column, so all nine columns' veins are walked.
    """
    for ore in range(len(ores)):
        block, low, high, thickness = ores[ore, 0], ores[ore, 1], ores[ore, 2], ores[ore, 5]
        for origin in range(9):
            west, north = (origin % 3 - 1) * SIZE, (origin // 3 - 1) * SIZE
            origin_roll = chance_at(seed + ore + 1, x0 + west, z0 + north)
            for vein in range(ores[ore, 3]):
                roll = scramble(origin_roll + (vein << 32))
                x, y, z = west + roll % SIZE, low + (roll >> 8) % (high - low + 1), north + (roll >> 4) % SIZE
                for _ in range(ores[ore, 4]):
                    for by in range(max(y, 0), min(y + thickness, len(column))):
                        for bz in range(max(z, 0), min(z + thickness, SIZE)):
                            for bx in range(max(x, 0), min(x + thickness, SIZE)):
                                if column[by, bz, bx] == ids.stone or column[by, bz, bx] == ids.slate:
                                    column[by, bz, bx] = block
                    roll = scramble(roll)
                    axis, step = roll % 3, (roll >> 8 & 2) - 1
                    x, y, z = x + step * (axis == 0), y + step * (axis == 1), z + step * (axis == 2)
