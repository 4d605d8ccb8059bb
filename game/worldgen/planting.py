"""Trees, surface structures, grass and flowers, by hash-based placement.

Trees stand on a jittered grid. The world is cut into small square plots, and a hash of a plot's position
decides whether it has a tree, which one, and where in the plot. So a column can work out the trees of its
neighbours without generating those columns, and place the branches that hang over the border.
"""

from components.chunk import AIR
from components.voxels.grid import SIZE
from game.worldgen.caves import allows_cave_entrance
from game.worldgen.ground import Column, is_steep
from game.worldgen.hashing import hash_position
from game.worldgen.height_map import BIOME, GROUND, MAP_WIDTH, MARGIN, PATCH, SEA_LEVEL, HeightMap
from game.worldgen.tables import (
    CELL_BLOCK,
    CELL_OVERWRITES,
    CELL_X,
    CELL_Y,
    CELL_Z,
    CHOICE_SLOTS,
    FLOWERS,
    PLANTS,
    TREES,
    Vegetation,
)
from systems.core.kernel import helper, kernel

PLOT_SIZE = 4
"""Blocks along the side of a plot. Each plot has at most one tree, which keeps trunks apart."""
FLOWER_PATCH = 38
"""Flowers grow where the height map's PATCH is above this. Each point above adds a chance of 1 in 200."""


@helper
def _is_fertile(height_map: HeightMap, x: int, z: int) -> bool:
    """Whether a position in the height map is dry, has soil, and cannot have been carved away."""
    return bool(
        height_map[GROUND, z, x] >= SEA_LEVEL
        and not is_steep(height_map, x, z)
        and not allows_cave_entrance(height_map, x, z)
    )


@kernel
def place_vegetation(
    column: Column, height_map: HeightMap, vegetation: Vegetation, seed: int, x0: int, z0: int
) -> None:
    """Plant the column whose corner is x0, z0: first the trees, and then small plants on the bare ground."""
    # Every column visits plots in the same order, so all agree on which of two overlapping trees gets a cell.
    for plot_z in range(0, MAP_WIDTH, PLOT_SIZE):
        for plot_x in range(0, MAP_WIDTH, PLOT_SIZE):
            bits = hash_position(seed - 1, x0 + plot_x, z0 + plot_z)
            # A plot's last row and column stay empty, so that no two trunks touch.
            trunk_x = plot_x + bits % (PLOT_SIZE - 1)
            trunk_z = plot_z + (bits >> 4) % (PLOT_SIZE - 1)
            biome = height_map[BIOME, trunk_z, trunk_x]
            template = vegetation.choices[biome, TREES, (bits >> 12) % CHOICE_SLOTS]
            # The map's first row and column lack the neighbours that `_is_fertile` looks at.
            if template == 0 or trunk_x == 0 or trunk_z == 0 or not _is_fertile(height_map, trunk_x, trunk_z):
                continue
            for cell in vegetation.cells[vegetation.starts[template] : vegetation.starts[template + 1]]:
                x = trunk_x - MARGIN + cell[CELL_X]
                y = height_map[GROUND, trunk_z, trunk_x] + 1 + cell[CELL_Y]
                z = trunk_z - MARGIN + cell[CELL_Z]
                if not (0 <= x < SIZE and 0 <= z < SIZE and y < len(column)):
                    continue
                above_ground = y > max(height_map[GROUND, z + MARGIN, x + MARGIN], SEA_LEVEL)
                if above_ground and (cell[CELL_OVERWRITES] or column[y, z, x] == AIR):
                    column[y, z, x] = cell[CELL_BLOCK]

    for z in range(SIZE):
        for x in range(SIZE):
            map_x, map_z = x + MARGIN, z + MARGIN
            y = height_map[GROUND, map_z, map_x] + 1
            if not _is_fertile(height_map, map_x, map_z) or column[y, z, x] != AIR:
                continue
            choices = vegetation.choices[height_map[BIOME, map_z, map_x]]
            bits = hash_position(seed - 2, x0 + x, z0 + z)
            column[y, z, x] = choices[PLANTS, bits % CHOICE_SLOTS]
            if (bits >> 12) % 200 < height_map[PATCH, map_z, map_x] - FLOWER_PATCH:
                # Each square of 16 x 16 blocks has one kind of flower. A jitter of up to 7 blurs its edges.
                square_x = (x0 + x + (bits >> 20) % 8) >> 4
                square_z = (z0 + z + (bits >> 24) % 8) >> 4
                kind = hash_position(seed - 3, square_x, square_z)
                column[y, z, x] = choices[FLOWERS, kind % CHOICE_SLOTS]
