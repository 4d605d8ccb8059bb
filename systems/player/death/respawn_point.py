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

SEARCH_OFFSETS = sorted(product(range(-8, 9), range(-8, 9), range(-8, 9)), key=lambda step: hypot(*step))
"""Every offset of up to 8 blocks on each axis, nearest first."""


def respawn_point(world: World, player: int) -> glm.dvec3:
    """Where to put a player's feet: beside their bed if it still stands, and otherwise at the spawn point."""
    ground = Ground(world.blocks, esper.component_for_entity(player, Body))
    if home := esper.try_component(player, Home):
        _load_columns_around(world, middle_of(home.bed))
        if (bed := world.blocks.at(*home.bed)) and bed.definition.bed:
            return _beside_bed(ground, home.bed)
        esper.remove_component(player, Home)
        world.say("Your bed is gone.", player)
    _load_columns_around(world, world.spawn_point)
    return _nearest_standing_place(ground, world.spawn_point)


def _load_columns_around(world: World, point: glm.dvec3) -> None:
    for key in around(column_at(point)):
        world.blocks.load(key)


def _beside_bed(ground: Ground, bed: Cell) -> glm.dvec3:
    """A place to stand next to a bed and no higher than it, or on top of the bed if there is none."""
    for dx, dz in SIDES:
        cell = ground.step(bed, dx, dz)
        if cell and cell[1] <= bed[1]:
            return middle_of(cell, 0)
    return middle_of(moved(bed, (0, 1, 0)), 0)


def _nearest_standing_place(ground: Ground, wanted: glm.dvec3) -> glm.dvec3:
    """The nearest place to stand, since the spawn point may have been dug out or built over."""
    start = standing_cell(wanted)
    for step in SEARCH_OFFSETS:
        x, y, z = cell = moved(start, step)
        if ground.kind(x, y - 1, z) == FLOOR and ground.kind(x, y, z) == OPEN and ground.clear(x, y, z):
            return wanted if cell == start else middle_of(cell, 0)
    return wanted
