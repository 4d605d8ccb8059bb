"""The cells round a player, as ids: what block each is, how it is lit, and who is in it."""

from functools import lru_cache
from itertools import product
from math import floor

import esper
import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from components import DroppedItem, Kind, Player, Position
from components.chunk import MAX_LIGHT, SKY_SHIFT
from components.ecs import CachedQuery, components_by_type, rows_oldest_first, switched_to
from components.voxels.grid import SIZE, Cell, ColumnKey, cell_at
from game.agents.observations.grid import MAX_REACH, WRAP, LocalGrid
from game.agents.observations.names import ID_TYPE, MAX_ID, PLAYER, UNKNOWN, Ids
from game.agents.observations.sensor import Field, Observation
from systems.core.world import World

LEVELS = np.array([(packed >> SKY_SHIFT, packed & MAX_LIGHT) for packed in range(256)], np.uint8)
"""The sky light and the block light in each byte of light."""
MARKS = (DroppedItem, Kind, Player)
"""What an entity must have to be seen. Where several share a cell, the last of these wins."""


class VoxelSensor:
    """Sees a cube that reaches `radius` cells each way from the cell of the player's feet, through walls.

    Its arrays are indexed [x, y, z], which run east, up and south whichever way the player faces.
    """

    def __init__(self, radius: int = 5) -> None:
        if not isinstance(radius, int) or not 1 <= radius <= MAX_REACH:
            raise ValueError(f"radius is a whole number of blocks from 1 to {MAX_REACH}, not {radius!r}")
        self.radius = radius
        cube = (2 * radius + 1,) * 3
        self.fields = {
            "voxels": Field(0, MAX_ID, cube, ID_TYPE),
            "light": Field(0, MAX_LIGHT, (*cube, 2), np.uint8),
            "entities": Field(0, MAX_ID, cube, ID_TYPE),
            "offset": Field(0, 1, (3,), np.float32),
        }
        self._grid = LocalGrid()
        self._ids = Ids()
        self._last_land: tuple[NDArray[np.int16], NDArray[np.uint8]] | None = None
        self._last_seen: object = None

    def observe(self, world: World, player: int) -> Observation:
        with switched_to(world.esper_world):
            feet = esper.component_for_entity(player, Position).value
            middle = cell_at(feet)
            self._ids.follow(world.content)
            entities = self._entities(player, middle)
        self._grid.update(world.blocks, middle, self.radius)
        voxels, light = self._land(world, middle)
        return {
            "voxels": voxels.copy(),
            "light": light.copy(),
            "entities": entities,
            "offset": np.array(tuple(glm.fract(feet)), np.float32),
        }

    def _land(self, world: World, middle: Cell) -> tuple[NDArray[np.int16], NDArray[np.uint8]]:
        """The blocks and the light. On most steps, neither they nor the player's cell have changed."""
        is_complete = all(map(world.blocks.chunks.__contains__, _columns_round(middle, self.radius)))
        seen = middle, self._grid.version, self._ids.version
        if self._last_land and is_complete and seen == self._last_seen:
            return self._last_land
        places = _places_round(middle, self.radius)
        voxels = self._ids.by_block_id.take(self._grid.blocks.take(places))
        land = voxels, LEVELS.take(self._grid.light.take(places), axis=0)
        if not is_complete:
            self._mark_unloaded(world, voxels, middle)
        self._last_land, self._last_seen = land if is_complete else None, seen
        return land

    def _mark_unloaded(self, world: World, voxels: NDArray[np.int16], middle: Cell) -> None:
        west, north = middle[0] - self.radius, middle[2] - self.radius
        for key in _columns_round(middle, self.radius):
            if key not in world.blocks.chunks:
                x, z = key[0] * SIZE - west, key[1] * SIZE - north
                voxels[max(x, 0) : x + SIZE, :, max(z, 0) : z + SIZE] = UNKNOWN

    def _entities(self, player: int, middle: Cell) -> NDArray[np.int16]:
        """The id of the creature, other player or dropped item whose feet are in each cell."""
        side = 2 * self.radius + 1
        entities = np.zeros((side, side, side), ID_TYPE)
        corner = glm.dvec3(*middle) - self.radius
        centre = corner + side / 2
        for entity, (mark, position) in _visible_entities.get():
            # Most are far off, so a quick test comes before the exact one.
            if glm.distance(position.value, centre) > side or entity == player:
                continue
            x, y, z = map(floor, position.value - corner)
            if 0 <= x < side and 0 <= y < side and 0 <= z < side and components_by_type(entity):
                entities[x, y, z] = self._id_of(mark)
        return entities

    def _id_of(self, mark: DroppedItem | Kind | Player) -> int:
        if isinstance(mark, Player):
            return PLAYER
        return self._ids.of(mark.name if isinstance(mark, Kind) else mark.stack.item)


_visible_entities = CachedQuery(
    (*MARKS, Position), lambda: [row for mark in MARKS for row in rows_oldest_first(mark, Position)]
)


@lru_cache(maxsize=16)
def _columns_round(middle: Cell, radius: int) -> list[ColumnKey]:
    xs, _, zs = (range((at - radius) >> 4, ((at + radius) >> 4) + 1) for at in middle)
    return list(product(xs, zs))


@lru_cache(maxsize=16)
def _places_round(middle: Cell, radius: int) -> NDArray[np.intp]:
    """For each cell of a cube, [x, y, z], its index in a flattened array of the `LocalGrid`."""
    xs, ys, zs = (np.arange(at - radius, at + radius + 1) % WRAP for at in middle)
    return xs[:, None, None] + (ys[:, None] * WRAP + zs) * WRAP
