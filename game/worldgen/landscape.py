"""The default generator: survey the land, lay the ground, add ores, carve caves and rooms, plant."""

import numpy as np
from pyglm import glm

from components import Content
from components.chunk import AIR
from components.voxels.grid import HEIGHT, SIZE, ColumnKey, around
from game.worldgen import tables
from game.worldgen.caves import CAVE_FIELDS, carve_caves
from game.worldgen.ground import Column, lay_ground, lay_veins
from game.worldgen.height_map import (
    BIOME,
    BROAD_FIELDS,
    FINE_FIELDS,
    GROUND,
    MARGIN,
    SEA_LEVEL,
    SPAN,
    STEP,
    Survey,
    survey_land,
)
from game.worldgen.noise import Noise
from game.worldgen.planting import plant
from game.worldgen.rooms import Rooms

HEADROOM = 28
"""Room above the ground for the tallest tree."""
SPAWN_SPACING = 3
"""Columns between the places that are tried as a spawn point."""
CHOOSY_RINGS, LAST_RING = 10, 40


class Landscape:
    """Oceans, rivers, forests, deserts, mountains and caves."""

    version = 1

    def __init__(self, seed: int, content: Content) -> None:
        self.content = content
        self.seed = seed % (1 << 62)
        self.broad = Noise(seed, "broad", BROAD_FIELDS)
        self.fine = Noise(seed, "fine", FINE_FIELDS)
        self.caves = Noise(seed, "caves", CAVE_FIELDS)
        self.ids = tables.materials(content)
        self.spans, self.covers = tables.biome_spans(content), tables.biome_covers(content)
        self.ores, self.flora = tables.ore_rows(content), tables.flora(content)
        self.rooms = Rooms(self.seed, content)

    def survey(self, key: ColumnKey) -> Survey:
        """The ground's height and biome in a column, and for `MARGIN` blocks around it."""
        x, z = key[0] * SIZE - MARGIN, key[1] * SIZE - MARGIN
        broad, fine = self.broad.sheet(x, z, STEP, SPAN // STEP + 1), self.fine.sheet(x, z, 1, SPAN)
        survey = np.empty((3, SPAN, SPAN), np.int32)
        survey_land(survey, broad, fine, self.spans, np.empty(len(broad)), self.seed, x, z)
        return survey

    def column(self, key: ColumnKey) -> Column:
        survey, where = self.survey(key), (self.seed, key[0] * SIZE, key[1] * SIZE)
        highest = max(int(survey[GROUND].max()), SEA_LEVEL)
        column = np.zeros((min((highest + HEADROOM) // SIZE * SIZE + SIZE, HEIGHT), SIZE, SIZE), np.uint16)
        lay_ground(column, survey, self.covers, self.ids, *where)
        lay_veins(column, self.ores, self.ids, *where)
        noise = self.caves.volume(where[1], where[2], STEP, SIZE // STEP + 1, highest // STEP + 2)
        carve_caves(column, survey, noise, np.empty(noise.shape[:2]), self.ids, *where)
        self.rooms.build(column, key, int(survey[GROUND].min()))
        plant(column, survey, self.flora, *where)
        return column

    def spawn_point(self) -> glm.dvec3:
        """Open, level, dry ground, looked for in widening rings. At first only grassland will do."""
        for ring in range(LAST_RING):
            for x, z in around((0, 0), ring):
                key = x * SPAWN_SPACING, z * SPAWN_SPACING
                if max(abs(x), abs(z)) == ring and (point := self._clearing(key, ring < CHOOSY_RINGS)):
                    return point
        # Only a mod that has covered the land leaves no clearing anywhere.
        filled = self.column((0, 0))[:, 0, 0].nonzero()[0]
        return glm.dvec3(0.5, int(filled[-1]) + 1, 0.5)

    def _clearing(self, key: ColumnKey, choosy: bool) -> glm.dvec3 | None:
        survey = self.survey(key)
        ground = survey[GROUND, MARGIN:-MARGIN, MARGIN:-MARGIN]
        top = self.covers[survey[BIOME, SPAN // 2, SPAN // 2], tables.TOP]
        if ground.min() <= SEA_LEVEL or np.ptp(ground) > 6:
            return None
        if choosy and self.content.states[top].name != "grass_block":
            return None
        column = self.column(key)
        for x, z in around((SIZE // 2, SIZE // 2), 5):
            y = int(ground[z, x]) + 1
            footing = (column[y - 1, z - 1 : z + 2, x - 1 : x + 2] != AIR).all()
            open_sky = not column[y:, z, x].any()
            if footing and open_sky and not column[y + 1 :, z - 2 : z + 3, x - 2 : x + 3].any():
                return glm.dvec3(key[0] * SIZE + x + 0.5, y, key[1] * SIZE + z + 0.5)
        return None
