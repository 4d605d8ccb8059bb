"""Where a swimmer or a flier goes when it has nothing to chase."""

from math import cos, sin

import esper
from pyglm import glm

from components import Body, Kind, Mind, Position
from components.content.creatures import Species
from components.voxels.grid import Cell, cell_at
from systems.core.world import World
from systems.shared.physics.navigation import straight_route, terrain_for
from systems.shared.physics.pathfinding import OPEN, Ground

FLYING_HEIGHT_BLOCKS = (1, 5)
"""How far above whatever is under it a flier keeps."""
MAX_DIVE_BLOCKS = 8
SWIMMING_RISE_BLOCKS = (-2, 2)
SCHOOL_RADIUS_BLOCKS = 16.0
SCHOOL_SPREAD_BLOCKS = 2.5
"""One of a school that is further than this from its leader goes after it."""


def roaming_route(
    world: World, species: Species, feet: glm.dvec3, body: Body, bearing: float, length: int
) -> list[Cell]:
    """The cells along a bearing, to a random height, as far as the water or the air goes."""
    terrain = terrain_for(world.blocks, body, species.moves)
    x, y, z = cell_at(feet + glm.dvec3(cos(bearing), 0, sin(bearing)) * length)
    if species.moves == "flies":
        y += world.random.randint(*FLYING_HEIGHT_BLOCKS) - _height_above_ground(terrain, (x, y, z))
    else:
        y += world.random.randint(*SWIMMING_RISE_BLOCKS)
    return straight_route(terrain, cell_at(feet), (x, y, z))


def leader_of(world: World, entity: int, feet: glm.dvec3) -> int:
    """The oldest of a creature's kind nearby, which may be the creature itself."""
    kind = esper.try_component(entity, Kind)
    near = world.nearby(feet, SCHOOL_RADIUS_BLOCKS, Mind, Kind)
    return min((other for other in near if esper.component_for_entity(other, Kind) == kind), default=entity)


def route_to_leader(world: World, leader: int, species: Species, feet: glm.dvec3, body: Body) -> list[Cell]:
    """For one of a `pack` that has strayed: a route to where its leader is going."""
    route = esper.component_for_entity(leader, Mind).route
    goal = route[0] if route else cell_at(esper.component_for_entity(leader, Position).value)
    if glm.distance(feet, glm.dvec3(goal)) < SCHOOL_SPREAD_BLOCKS:
        return []
    terrain = terrain_for(world.blocks, body, species.moves)
    # Leaving out the last cell keeps them from all making for the same one.
    return straight_route(terrain, terrain.cell_of(feet), goal)[1:]


def _height_above_ground(terrain: Ground, cell: Cell) -> int:
    """How many open cells there are under one, up to `MAX_DIVE_BLOCKS`."""
    x, y, z = cell
    depths = range(MAX_DIVE_BLOCKS)
    return next((depth for depth in depths if terrain.kind(x, y - depth - 1, z) != OPEN), MAX_DIVE_BLOCKS)
