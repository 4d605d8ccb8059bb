"""Where a player comes back to life."""

from itertools import product
from math import hypot

import esper
from pyglm import glm

from components import Body
from components.players.survival import Home
from components.voxels.grid import Cell, around, column_at, middle_of, moved
from systems.core.world import World
from systems.shared.physics.pathfinding import FLOOR, OPEN, SIDES, Ground, standing_cell

NEAREST_FIRST = sorted(product(range(-8, 9), range(-8, 9), range(-8, 9)), key=lambda step: hypot(*step))


def respawn_point(world: World, player: int) -> glm.dvec3:
    """Beside their bed if it still stands, and otherwise at the spawn point."""
    ground = Ground(world.blocks, esper.component_for_entity(player, Body))
    if home := esper.try_component(player, Home):
        _load_round(world, middle_of(home.bed))
        if (bed := world.blocks.at(*home.bed)) and bed.definition.bed:
            return _bedside(ground, home.bed)
        esper.remove_component(player, Home)
        world.say("Your bed is gone.", player)
    _load_round(world, world.spawn_point)
    return _firm_ground(ground, world.spawn_point)


def _load_round(world: World, point: glm.dvec3) -> None:
    for key in around(column_at(point)):
        world.blocks.load(key)


def _bedside(ground: Ground, bed: Cell) -> glm.dvec3:
    beside = (cell for dx, dz in SIDES if (cell := ground.step(bed, dx, dz)) and cell[1] <= bed[1])
    return middle_of(next(beside, moved(bed, (0, 1, 0))), 0)


def _firm_ground(ground: Ground, wish: glm.dvec3) -> glm.dvec3:
    """The nearest place to stand, for the spawn point may have been dug out or built over since."""
    start = standing_cell(wish)
    for step in NEAREST_FIRST:
        x, y, z = cell = moved(start, step)
        if ground.kind(x, y - 1, z) == FLOOR and ground.kind(x, y, z) == OPEN and ground.clear(x, y, z):
            return wish if cell == start else middle_of(cell, 0)
    return wish
