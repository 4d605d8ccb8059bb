"""Finding places in generated land, for setting a task up and for telling an agent where to go."""

from math import cos, hypot, radians, sin, tau

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pyglm import glm

from components import Body, Intent, Position
from components.voxels.grid import HEIGHT, SIZE, Cell, around, moved
from game.testing import Sandbox
from systems import World
from systems.shared.physics.pathfinding import OPEN, SIDES, Ground

MAX_STROLL_CELLS = 600
MAX_OFFSET_BLOCKS = 64.0
"""An agent is told of nothing as further off than this, along any axis."""


def stroll(world: World, start: Cell, distance: float) -> list[Cell]:
    """The cells of a dry walk in a random direction, until it is `distance` away. It can be walked back.

    This is a depth-first search that tries its own direction first. Where the land hems it in, it gives the
    walk that went furthest.
    """
    bearing = world.random.uniform(0, tau)
    aim = start[0] + cos(bearing) * distance, start[2] + sin(bearing) * distance
    ground = Ground(world.blocks, Body())
    ground.max_drop = 1

    def covered(cell: Cell) -> float:
        return hypot(cell[0] - start[0], cell[2] - start[2])

    walk, furthest, seen = [start], [start], {start}
    while walk and covered(walk[-1]) < distance and len(seen) < MAX_STROLL_CELLS:
        x, _, z = here = walk[-1]
        for dx, dz in sorted(SIDES, key=lambda side: hypot(x + side[0] - aim[0], z + side[1] - aim[1])):
            cell = ground.step(here, dx, dz)
            if cell and cell not in seen and ground.kind(*cell) == OPEN and ground.step(cell, -dx, -dz):
                seen.add(cell)
                walk.append(cell)
                if covered(cell) > covered(furthest[-1]):
                    furthest = list(walk)
                break
        else:
            walk.pop()
    return furthest


def blocks_near(world: World, pattern: str, centre: Cell, across: int, up: int) -> list[Cell]:
    """The loaded blocks of a name or a `#tag` in a box round a cell, nearest first."""
    content = world.content
    is_wanted = np.zeros(len(content.states), bool)
    for name in content.named(pattern) & content.blocks.keys():
        is_wanted[[state.id for state in content.states_named(name)]] = True
    x, y, z = centre
    lowest, highest = max(y - up, 0) // SIZE, min(y + up, HEIGHT - 1) // SIZE
    found: list[Cell] = []
    for key in around((x >> 4, z >> 4), -(-across // SIZE)):
        if chunk := world.blocks.chunks.get(key):
            ids = np.concatenate(chunk.blocks.stack[lowest : highest + 1])
            corner = key[0] * SIZE, lowest * SIZE, key[1] * SIZE
            for index in np.flatnonzero(is_wanted.take(ids)).tolist():
                found.append(moved(corner, (index & 15, index >> 8, index >> 4 & 15)))
    inside = [c for c in found if max(abs(c[0] - x), abs(c[2] - z)) <= across and abs(c[1] - y) <= up]
    return sorted(inside, key=lambda cell: (hypot(cell[0] - x, cell[1] - y, cell[2] - z), cell))


def offset_space(*shape: int) -> spaces.Box:
    """The space of one result of `offset_to`, or of an array of them."""
    return spaces.Box(-MAX_OFFSET_BLOCKS, MAX_OFFSET_BLOCKS, (*shape, 3), np.float32)


def offset_to(box: Sandbox, player: int, point: glm.dvec3) -> NDArray[np.float32]:
    """How many blocks a point is to the right of a player's feet, above them, and ahead of them."""
    east, up, south = point - box.get(player, Position).value
    yaw = radians(box.get(player, Intent).yaw)
    offset = glm.dvec3(east * cos(yaw) + south * sin(yaw), up, east * sin(yaw) - south * cos(yaw))
    return np.array(tuple(glm.clamp(offset, -MAX_OFFSET_BLOCKS, MAX_OFFSET_BLOCKS)), np.float32)
