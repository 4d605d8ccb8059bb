"""Rooms that are built into caves. Each lies within one column, so no neighbour needs to know of it."""

from random import Random

import numpy as np

from components import Content, Region
from components.chunk import AIR
from components.voxels.grid import SIZE, ColumnKey
from game.worldgen.caves import LAVA_LEVEL, ROOF
from game.worldgen.ground import Column

KEEP = -1
DOORWAY = slice(1, 3)
"""The layers in which a cave that meets a wall stays open."""


class Rooms:
    """The structures that have a chance in `caves`."""

    def __init__(self, seed: int, content: Content) -> None:
        self._seed, self._rooms = seed, []
        for name, structure in content.structures.items():
            if structure.caves:
                region = Region.from_text(structure.layers, structure.key)
                ids = np.array([content.block(block).id if block else KEEP for block in region.palette])
                self._rooms.append((name, structure.caves, ids[region.cells].transpose(1, 2, 0)))

    def build(self, column: Column, key: ColumnKey, lowest_ground: int) -> None:
        for name, chance, room in self._rooms:
            random, (height, depth, width) = Random(f"{self._seed} {key} {name}"), room.shape
            if random.random() >= chance:
                continue
            z, x = (1 + int(random.random() * (SIZE - 1 - side)) for side in (depth, width))
            plot = column[: max(lowest_ground - ROOF - height, 0), z : z + depth, x : x + width]
            # Level with the floor of a cave that passes through the middle of one of its walls.
            doors = plot[:, [0, -1, depth // 2, depth // 2], [width // 2, width // 2, 0, -1]] == AIR
            floors = np.flatnonzero((~doors[:-2] & doors[1:-1] & doors[2:]).any(axis=1))
            if not len(floors := floors[floors > LAVA_LEVEL]):
                continue
            y = floors[int(random.random() * len(floors))]
            site, built = column[y : y + height, z : z + depth, x : x + width], room != KEEP
            walls = np.ones((depth, width), bool)
            walls[1:-1, 1:-1] = False
            built[DOORWAY] &= ~(walls & (site[DOORWAY] == AIR))
            site[built] = room[built]
