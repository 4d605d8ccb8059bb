"""Underground rooms, such as vaults, placed so that a cave leads into them.

Each room lies within one column, so no neighbouring column needs to know of it.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray

from components import Content, Region
from components.chunk import AIR
from components.voxels.grid import SIZE, ColumnKey
from game.worldgen.caves import LAVA_LEVEL, ROOF_THICKNESS
from game.worldgen.ground import Column

KEEP = -1
"""In a room's template, a cell that leaves the terrain as it is."""
DOORWAY_LAYERS = slice(1, 3)
"""The layers of a room in which its wall is left open where it meets a cave."""


class Rooms:
    """Places the structures whose `caves` field gives them a chance of appearing in each column."""

    def __init__(self, seed: int, content: Content) -> None:
        self._seed = seed
        self._rooms = []
        for name, structure in content.structures.items():
            if structure.caves:
                region = Region.from_text(structure.layers, structure.key)
                ids = np.array([content.block(block).id if block else KEEP for block in region.palette])
                template = ids[region.cells].transpose(1, 2, 0)  # [y, z, x], as a column is.
                self._rooms.append((name, structure.caves, template))

    def place(self, column: Column, key: ColumnKey, lowest_ground: int) -> None:
        """Give each kind of room its chance in a column whose caves have been carved."""
        for name, chance, template in self._rooms:
            random = Random(f"{self._seed} {key} {name}")
            if random.random() >= chance:
                continue
            height, depth, width = template.shape
            z = 1 + int(random.random() * (SIZE - 1 - depth))
            x = 1 + int(random.random() * (SIZE - 1 - width))
            footprint = column[:, z : z + depth, x : x + width]
            max_y = max(lowest_ground - ROOF_THICKNESS - height, 0)
            floors = _cave_floors(footprint[:max_y])
            if len(floors):
                y = floors[int(random.random() * len(floors))]
                _stamp(template, footprint[y : y + height])


def _cave_floors(footprint: Column) -> NDArray[np.intp]:
    """Each y, above the lava, at which a cave's floor meets the middle of one of a room's four walls."""
    _, depth, width = footprint.shape
    wall_zs = [0, -1, depth // 2, depth // 2]
    wall_xs = [width // 2, width // 2, 0, -1]
    air = footprint[:, wall_zs, wall_xs] == AIR  # [y, wall]
    solid_with_two_air_above = ~air[:-2] & air[1:-1] & air[2:]
    floors = np.flatnonzero(solid_with_two_air_above.any(axis=1))
    return floors[floors > LAVA_LEVEL]


def _stamp(template: NDArray[np.int64], site: Column) -> None:
    """Write a room into a part of a column of the same shape, leaving doorways where caves meet its walls."""
    walls = np.ones(template.shape[1:], bool)
    walls[1:-1, 1:-1] = False
    doorways = walls & (site[DOORWAY_LAYERS] == AIR)
    written = template != KEEP
    written[DOORWAY_LAYERS] &= ~doorways
    site[written] = template[written]
