"""Turning the height map into blocks: layers of bedrock, slate, stone and soil, and the sea above them."""

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import SIZE
from game.worldgen.hashing import hash_position
from game.worldgen.height_map import BIOME, GROUND, MARGIN, PATCH, SEA_LEVEL, HeightMap, lowest_ground_around
from game.worldgen.tables import CLIFF, SOIL, TOP, WATER_TOP, Materials, Table
from systems.core.kernel import helper, kernel

Column = NDArray[np.uint16]
"""Block ids, [y, z, x]."""
STEEP_DROP = 3
"""Ground that is this many blocks above a neighbour is bare of soil."""
SLOPE_PATCH = -15
"""Where the height map's PATCH is above this, a drop of one block less is bare too."""
MIN_SOIL_DEPTH = 3
CLIFF_DEPTH = 8
"""The biome's cliff block lies under the soil, down to this many blocks below the surface."""
SLATE_LEVEL = 14
"""About the y below which slate takes the place of stone."""
MAX_BEDROCK_LAYERS = 3


@helper
def is_steep(height_map: HeightMap, x: int, z: int) -> bool:
    """Whether a position in the height map is too steep to hold soil."""
    drop = height_map[GROUND, z, x] - lowest_ground_around(height_map, x, z)
    return bool(drop >= STEEP_DROP or (drop == STEEP_DROP - 1 and height_map[PATCH, z, x] > SLOPE_PATCH))


@kernel
def fill_ground(
    column: Column, height_map: HeightMap, surfaces: Table, ids: Materials, seed: int, x0: int, z0: int
) -> None:
    """Fill a column of air from the bedrock up to the ground, and then with water up to sea level.

    `surfaces` is from `tables.biome_surfaces`, and x0, z0 is the column's north-west corner in the world.
    """
    for z in range(SIZE):
        for x in range(SIZE):
            map_x, map_z = x + MARGIN, z + MARGIN
            ground = height_map[GROUND, map_z, map_x]
            surface = surfaces[height_map[BIOME, map_z, map_x]]

            # Each border between layers is roughened by a block or two.
            bits = hash_position(seed, x0 + x, z0 + z)
            soil_depth = 0 if is_steep(height_map, map_x, map_z) else MIN_SOIL_DEPTH + bits % 2
            slate_level = SLATE_LEVEL + height_map[PATCH, map_z, map_x] // 24 + (bits >> 4) % 2
            bedrock_top = (bits >> 8) % MAX_BEDROCK_LAYERS

            for y in range(ground + 1):
                depth = ground - y
                if y <= bedrock_top:
                    column[y, z, x] = ids.bedrock
                elif depth < soil_depth:
                    column[y, z, x] = surface[TOP] if depth == 0 else surface[SOIL]
                elif depth < CLIFF_DEPTH:
                    column[y, z, x] = surface[CLIFF]
                else:
                    column[y, z, x] = ids.slate if y < slate_level else ids.stone
            for y in range(ground + 1, SEA_LEVEL + 1):
                column[y, z, x] = surface[WATER_TOP] if y == SEA_LEVEL else ids.water
