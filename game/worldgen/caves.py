"""Winding tunnels and wide caverns."""

from components.chunk import AIR
from components.voxels.grid import SIZE
from game.worldgen.ground import Column
from game.worldgen.height_map import GROUND, MARGIN, PATCH, SEA_LEVEL, STEP, Survey, lowest_beside
from game.worldgen.noise import Field, Floats, chance_at, scramble
from game.worldgen.tables import Materials
from systems.core.kernel import helper, kernel

CAVE_FIELDS = (Field(52, squash=1.7), Field(52, squash=1.7), Field(60, squash=2.6))
"""Each of the first two is zero on a wavy surface, and a tunnel follows the line where those cross.
A cavern opens where the third is high."""
TUNNEL_WIDTH = 0.085
CAVERN_THRESHOLD = 0.52
LAVA_LEVEL = 8
ROOF = 5
MOUTH_PATCH = -35


@helper
def may_open(survey: Survey, x: int, z: int) -> bool:
    """Whether a cave may reach the surface here. Nothing is planted there, and no water is near."""
    return bool(survey[PATCH, z, x] < MOUTH_PATCH and lowest_beside(survey, x, z) > SEA_LEVEL + 1)


@helper
def _level(noise: Floats, field: int, layer: int, x: int, z: int) -> float:
    """A field's value at a place, on one of the sampled layers."""
    row, column, south, east = z // STEP, x // STEP, z % STEP / STEP, x % STEP / STEP
    near = noise[field, layer, row, column] * (1 - east) + noise[field, layer, row, column + 1] * east
    far = noise[field, layer, row + 1, column] * (1 - east) + noise[field, layer, row + 1, column + 1] * east
    return float(near + (far - near) * south)


@kernel
def carve_caves(
    column: Column, survey: Survey, noise: Floats, levels: Floats, ids: Materials, seed: int, x0: int, z0: int
) -> None:
    """`noise` is [field, y, z, x], sampled STEP blocks apart. `levels` is room for [field, y]."""
    for z in range(SIZE):
        for x in range(SIZE):
            sx, sz = x + MARGIN, z + MARGIN
            ground, patch = survey[GROUND, sz, sx], survey[PATCH, sz, sx]
            highest = ground if may_open(survey, sx, sz) else lowest_beside(survey, sx, sz) - ROOF
            for field in range(len(CAVE_FIELDS)):
                for layer in range(highest // STEP + 2):
                    levels[field, layer] = _level(noise, field, layer, x, z)
            roll, on_floor = chance_at(seed, x0 + x, z0 + z), True
            for y in range(3, highest + 1):
                layer, up = y // STEP, y % STEP / STEP
                a = levels[0, layer] * (1 - up) + levels[0, layer + 1] * up
                b = levels[1, layer] * (1 - up) + levels[1, layer + 1] * up
                c = levels[2, layer] * (1 - up) + levels[2, layer + 1] * up
                # Caverns close up towards the bedrock and the surface.
                cavern = c - 0.05 * max(8 - y, 0) - 0.02 * max(y + 22 - min(ground, 76), 0) > CAVERN_THRESHOLD
                if not cavern and a * a + b * b > (TUNNEL_WIDTH * (1 + 0.6 * c)) ** 2:
                    on_floor = True
                    continue
                column[y, z, x] = ids.lava if y <= LAVA_LEVEL else AIR
                if on_floor and patch > 30 and LAVA_LEVEL + 1 < y < ground - 12:
                    column[y - 1, z, x] = ids.moss_block
                    if scramble(roll + y) % 22 == 0:
                        column[y, z, x] = ids.glowcap
                on_floor = False
