"""The lie of the land: the height and the biome of each place in and around a column.

Height never depends on the biome, so there is no step where two biomes meet.
"""

from math import sin, tau

import numpy as np
from numpy.typing import NDArray

from components.voxels.grid import SIZE
from game.worldgen.noise import Field, Floats, chance_at
from systems.core.kernel import helper, kernel

SEA_LEVEL = 62
"""The y of the sea's top block."""
MARGIN = 8
"""The survey reaches this far past the column, to find the trees that hang over into it."""
SPAN = SIZE + 2 * MARGIN
STEP = 4
"""Broad noise is sampled this many blocks apart, and interpolated."""

SHELF = 12.0
"""The height from one shelf of a hillside to the next."""

BROAD_FIELDS = (
    Field(1000, 5),
    Field(640, 2),
    Field(210, 3),
    Field(100, 3),
    Field(330),
    Field(600, 4),
    Field(90, 2),
    Field(760, 3),
    Field(480, 3),
    Field(34),
    Field(38, 2),
)
CONTINENT, RANGES, RIDGES, HILLS, ROUGHNESS, RIVERS, CLIFFS, WARMTH, WETNESS, PATCHES, CRAGS = range(11)
FINE_FIELDS = (Field(13),)

# The layers of a survey. PATCH is from -100 to 100, and marks drifts of flowers and mouths of caves.
GROUND, BIOME, PATCH = range(3)
Survey = NDArray[np.int32]


@helper
def _ramp(low: float, high: float, value: float) -> float:
    """0 below `low` and 1 above `high`, with a smooth rise between."""
    t = min(max((value - low) / (high - low), 0.0), 1.0)
    return t * t * (3 - 2 * t)


@helper
def _height(at: Floats, inland: float, fine: float) -> float:
    """The ground's height before rivers cut it, from the broad fields `at` one place."""
    sea_bed = 36 + 16 * _ramp(-0.5, -0.15, inland) + 10.5 * _ramp(-0.2, 0.02, inland)
    ashore = _ramp(0.0, 0.2, inland)
    land = 4.5 * _ramp(-0.04, 0.09, inland) + 7 * _ramp(0.1, 0.9, inland)
    hilliness = 7 + 24 * _ramp(-0.25, 0.55, at[ROUGHNESS])
    hills = (at[HILLS] + 0.1 * at[CRAGS] + 0.22) * (hilliness * ashore + 9 * (1 - _ramp(-0.3, -0.05, inland)))

    ranges = _ramp(0.14, 0.52, at[RANGES]) * _ramp(-0.08, 0.25, inland)
    ridge = max(1 - 2.1 * abs(at[RIDGES]), 0.0)
    mountains = ranges * (16 + 66 * ridge * ridge) + _ramp(0.0, 0.5, ranges) * (11 * at[CRAGS] + 2.2 * fine)
    cliffs = 13 * _ramp(0.03, 0.3, ranges) * _ramp(0.0, 0.06, at[CLIFFS] + 0.04 * fine)
    return float(sea_bed + land + hills + mountains + cliffs + 0.55 * fine)


@helper
def _shelved(height: float, crags: float, fine: float) -> float:
    """An even slope would look like a contour map. This breaks it into shelves and banks."""
    shelves = 1.9 * sin((height + 16 * crags + 2.5 * fine) * tau / SHELF) + 0.7 * fine
    return height + shelves * _ramp(SEA_LEVEL + 3, SEA_LEVEL + 14, height)


@kernel
def survey_land(
    survey: Survey, broad: Floats, fine: Floats, spans: Floats, at: Floats, seed: int, x0: int, z0: int
) -> None:
    """Fill `survey`, [layer, z, x], whose first place is at x0, z0.

    `spans` is [biome, measure, low or high], with measures in the order of `measures` below.
    `at` is room for the broad fields at one place.
    """
    for z in range(SPAN):
        for x in range(SPAN):
            row, column, south, east = z // STEP, x // STEP, z % STEP / STEP, x % STEP / STEP
            for field in range(len(at)):
                near = broad[field, row, column] * (1 - east) + broad[field, row, column + 1] * east
                far = broad[field, row + 1, column] * (1 - east) + broad[field, row + 1, column + 1] * east
                at[field] = near + (far - near) * south
            detail, inland = fine[0, z, x], at[CONTINENT] * 1.7 + 0.24
            height = _height(at, inland, detail)

            # A river runs where its field crosses zero. Higher land gets a wider valley.
            off_course, above_sea = abs(at[RIVERS]), max(height - SEA_LEVEL - 1, 0.0)
            valley = (0.09 + above_sea * 0.003) * (1 + 0.45 * at[CRAGS] + 0.06 * detail)
            height -= above_sea * (1 - _ramp(0.012, valley, off_course))
            river = 1 - _ramp(0.004, 0.03, off_course)
            height = _shelved(height - max(height - SEA_LEVEL + 3.5, 0.0) * river, at[CRAGS], detail)

            # Jitter frays the borders of biomes, so that one thins out into the next.
            jitter = (chance_at(seed, x0 + x, z0 + z) % 256 / 128 - 1) * 0.006 + detail * 0.022
            temperature = at[WARMTH] * 1.5 - max(height - 80, 0.0) * 0.005 + jitter
            level = float(int(height + (jitter * 150 if height > 90 else 0.0)))
            measures = (temperature, at[WETNESS] * 1.5 + jitter, inland + jitter, level, river)
            biome, measure = 0, 0
            while measure < len(measures) and biome < len(spans) - 1:
                fits = spans[biome, measure, 0] <= measures[measure] <= spans[biome, measure, 1]
                biome, measure = (biome, measure + 1) if fits else (biome + 1, 0)
            survey[GROUND, z, x], survey[BIOME, z, x] = int(height), biome
            survey[PATCH, z, x] = int(at[PATCHES] * 100)


@helper
def lowest_beside(survey: Survey, x: int, z: int) -> int:
    """The lowest ground at a place in the survey and the four next to it."""
    ground = survey[GROUND]
    return int(min(ground[z, x], ground[z, x - 1], ground[z, x + 1], ground[z - 1, x], ground[z + 1, x]))
