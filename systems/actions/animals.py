"""What the systems for kept animals share: finding them, keeping and taming them, and leading them."""

from typing import NamedTuple

import esper
from pyglm import glm

from components import (
    Appearance,
    Body,
    Creature,
    Equipment,
    Intent,
    Kind,
    Mind,
    Player,
    Position,
    Riding,
    Rules,
    Velocity,
)
from components.content.creatures import Species
from components.content.keeping import Keeping, Mount
from components.ecs import components_of
from components.entities.kept import Kept
from components.voxels.grid import Cell, cell_at
from systems.core.world import World
from systems.shared.physics.navigation import straight_route, terrain_for
from systems.shared.physics.pathfinding import Ground, standing_cell

CROWD_RADIUS_BLOCKS = 12.0
MAX_CROWD = 16
"""Animals do not breed among so many of their own kind."""
MAX_APPROACH_CELLS = 6
RIDDEN_BUOYANCY = 1.25
"""A mount floats high enough to keep its rider's head dry."""
WAIT_SECONDS = 2.0
"""How long an animal that is led or held goes without choosing a stroll of its own."""


class Animal(NamedTuple):
    """One loaded animal that is kept."""

    entity: int
    kept: Kept
    species: Species
    keeping: Keeping
    feet: glm.dvec3


def kept_animals(world: World) -> list[Animal]:
    """Oldest first, so that nothing depends on esper's order."""
    animals = []
    for entity, (kept, kind, position) in esper.get_components(Kept, Kind, Position):
        species = world.content.creatures.get(kind.name)
        if species and species.keeping:
            animals.append(Animal(entity, kept, species, species.keeping, position.value))
    return animals


def eats(world: World, keeping: Keeping, item: str) -> bool:
    return any(item in world.content.named(food) for food in keeping.accepts)


def keep(world: World, entity: int, keeping: Keeping) -> Kept:
    """Make an animal a kept one, which never despawns, if it is not one already."""
    if kept := esper.try_component(entity, Kept):
        return kept
    kept = Kept(cell_at(esper.component_for_entity(entity, Position).value))
    if keeping.gives and not keeping.gives.input:
        kept.gives_at = world.clock.seconds + keeping.gives.seconds
    esper.add_component(entity, kept)
    esper.component_for_entity(entity, Creature).persistent = True
    return kept


def tame(world: World, entity: int, keeping: Keeping, owner: int) -> None:
    """Give an animal an owner, who is named by their stable id."""
    keep(world, entity, keeping).owner = owner
    if keeping.model:
        esper.component_for_entity(entity, Appearance).model = keeping.model


def is_saddled(entity: int) -> bool:
    equipment = esper.try_component(entity, Equipment)
    return equipment is not None and any(equipment.worn.slots) and not esper.has_component(entity, Player)


def of_its_kind(world: World, entity: int, radius: float) -> list[int]:
    """The other creatures of an entity's species that are near it, nearest first."""
    kind = esper.component_for_entity(entity, Kind)
    near = world.nearby(esper.component_for_entity(entity, Position).value, radius, Creature, Kind)
    return [other for other in near if other != entity and esper.component_for_entity(other, Kind) == kind]


def is_crowded(world: World, entity: int) -> bool:
    return len(of_its_kind(world, entity, CROWD_RADIUS_BLOCKS)) + 1 >= MAX_CROWD


def is_free(entity: int) -> bool:
    """Whether an animal can be led: it has a `Mind`, and is not fleeing, fighting or told to sit."""
    mind = esper.try_component(entity, Mind)
    kept = esper.try_component(entity, Kept)
    return bool(mind and mind.flee_seconds <= 0 and mind.prey is None and not (kept and kept.sitting))


def postpone_stroll(entity: int) -> None:
    if mind := esper.try_component(entity, Mind):
        mind.rest_seconds = WAIT_SECONDS


def hold_still(entity: int) -> None:
    """Stop an animal, and put off its next stroll."""
    if mind := esper.try_component(entity, Mind):
        mind.route = []
        mind.grazing = False
        mind.flee_seconds = 0.0
        mind.rest_seconds = WAIT_SECONDS


def lead(world: World, entity: int, species: Species, to: glm.dvec3, pace: float, gap: float) -> bool:
    """Send an animal straight towards a point, or have it face the point if that is within `gap` blocks.

    Returns whether it is there or has somewhere to go. No path is searched for, so a wall stops it.
    """
    hold_still(entity)
    feet = esper.component_for_entity(entity, Position).value
    intent = esper.component_for_entity(entity, Intent)
    if glm.distance(feet, to) <= gap:
        intent.face(to - feet + glm.dvec3(0, gap / 4, 0))
        return True
    terrain = terrain_for(world.blocks, esper.component_for_entity(entity, Body), species.moves)
    if species.moves in ("flies", "swims"):
        route = straight_route(terrain, cell_at(feet), cell_at(to))
    else:
        route = _approach(terrain, standing_cell(feet), standing_cell(to))
        intent.pitch = 0
    esper.component_for_entity(entity, Mind).follow(route, pace)
    return bool(route)


def ridden_mounts(world: World) -> set[int | None]:
    return {world.find(riding.mount) for _, riding in esper.get_component(Riding)}


def steered_mount(world: World, rider: int) -> int | None:
    """The kept animal that a player rides. Only the usual steps move it, so a guest can predict it."""
    riding = esper.try_component(rider, Riding)
    mount = world.find(riding.mount) if riding else None
    return (
        mount if mount is not None and esper.has_components(mount, Kept, Position, Velocity, Body) else None
    )


def set_gait(body: Body, species: Species, mount: Mount | None) -> None:
    """Make a body move as `mount` says, or with None as it does with no rider."""
    usual = Body()
    body.pace = (mount.speed if mount else species.speed) / Rules().walk_speed
    body.spring = mount.jump if mount else usual.spring
    body.step_height = mount.step_height if mount else usual.step_height
    body.buoyancy = RIDDEN_BUOYANCY if mount else usual.buoyancy


def show_hearts(world: World, entity: int, count: int) -> None:
    position, body = components_of(entity, Position, Body)
    world.show.hearts(position.value + glm.dvec3(0, body.height + 0.15, 0), count)


def _approach(ground: Ground, start: Cell, goal: Cell) -> list[Cell]:
    """A few steps that each come nearer to the goal (greedy search), with the next one last."""
    route: list[Cell] = []
    here = start
    while len(route) < MAX_APPROACH_CELLS:
        east, south = goal[0] - here[0], goal[2] - here[2]
        dx, dz = (east > 0) - (east < 0), (south > 0) - (south < 0)
        straight = [(dx, 0), (0, dz)] if abs(east) > abs(south) else [(0, dz), (dx, 0)]
        steps = (ground.step(here, *step) for step in [(dx, dz), *straight] if step != (0, 0))
        if (cell := next(filter(None, steps), None)) is None:
            break
        route.insert(0, cell)
        here = cell
    return route
