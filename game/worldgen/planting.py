"""Trees, grass and flowers."""

from components.chunk import AIR
from components.voxels.grid import SIZE
from game.worldgen.caves import may_open
from game.worldgen.ground import Column, is_steep
from game.worldgen.height_map import BIOME, GROUND, MARGIN, PATCH, SEA_LEVEL, SPAN, Survey
from game.worldgen.noise import chance_at
from game.worldgen.tables import FLOWERS, LOTS, PLANTS, TREES, Flora
from systems.core.kernel import helper, kernel

PLOT = 4
"""Each square plot of this many blocks has at most one tree, which keeps trunks apart."""
DRIFT_PATCH = 38


@helper
def _fertile(survey: Survey, x: int, z: int) -> bool:
    return bool(
        survey[GROUND, z, x] >= SEA_LEVEL and not is_steep(survey, x, z) and not may_open(survey, x, z)
    )


@kernel
def plant(column: Column, survey: Survey, flora: Flora, seed: int, x0: int, z0: int) -> None:
    """Stamp the part of every nearby tree that falls in this column, then sow the bare ground.

    Every column visits plots in the same order, so all agree on which of two crowns wins a cell.
    """
    for plot_z in range(0, SPAN, PLOT):
        for plot_x in range(0, SPAN, PLOT):
            roll = chance_at(seed - 1, x0 + plot_x, z0 + plot_z)
            sx, sz = plot_x + roll % (PLOT - 1), plot_z + (roll >> 4) % (PLOT - 1)
            tree = flora.lots[survey[BIOME, sz, sx], TREES, (roll >> 12) % LOTS]
            if not (tree and sx and sz and _fertile(survey, sx, sz)):
                continue
            for cell in flora.cells[flora.starts[tree] : flora.starts[tree + 1]]:
                x, y, z = sx - MARGIN + cell[0], survey[GROUND, sz, sx] + 1 + cell[1], sz - MARGIN + cell[2]
                if not (0 <= x < SIZE and 0 <= z < SIZE and y < len(column)):
                    continue
                is_wood, above_ground = cell[4], y > max(survey[GROUND, z + MARGIN, x + MARGIN], SEA_LEVEL)
                if above_ground and (is_wood or column[y, z, x] == AIR):
                    column[y, z, x] = cell[3]

    for z in range(SIZE):
        for x in range(SIZE):
            sx, sz = x + MARGIN, z + MARGIN
            y, lots = survey[GROUND, sz, sx] + 1, flora.lots[survey[BIOME, sz, sx]]
            if not _fertile(survey, sx, sz) or column[y, z, x] != AIR:
                continue
            roll = chance_at(seed - 2, x0 + x, z0 + z)
            column[y, z, x] = lots[PLANTS, roll % LOTS]
            if (roll >> 12) % 200 < survey[PATCH, sz, sx] - DRIFT_PATCH:
                # Flowers of a kind grow together, in squares whose edges the roll blurs.
                kind = chance_at(seed - 3, (x0 + x + (roll >> 20) % 8) >> 4, (z0 + z + (roll >> 24) % 8) >> 4)
                column[y, z, x] = lots[FLOWERS, kind % LOTS]
