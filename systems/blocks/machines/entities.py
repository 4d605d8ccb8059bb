"""The dropped items and the carts that hoppers and droppers can reach, by cell."""

from collections import defaultdict
from collections.abc import Iterator

import esper
from pyglm import glm

from components import Body, Creature, DroppedItem, Inventory, Player
from components.ecs import components_by_type
from components.transient import transient
from components.voxels.grid import Cell, cell_at
from systems.actions.transfers import Container, entity_container
from systems.core.queries import Bodies, awake_bodies, sleeping_bodies
from systems.core.world import World

ITEM_LIFTS_BLOCKS = (0.01, 0.45)
"""An item counts as in the cell of each point this far above it. So one that lies in a hopper's bowl is
above the hopper, and so is one that lies on a slab or a path over it."""
Occupant = tuple[Cell, int]
"""A cell, and an entity that is in it."""


@transient("_sleepers", "_resting")
class ReachableEntities:
    """A spatial hash of the dropped items, and of the *vehicles*: carts and other things that hold items.

    Sleeping bodies are looked at again only when the list of them has changed.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._sleepers: Bodies | None = None
        self._resting: set[Occupant] = set()
        self._occupants: set[Occupant] = set()
        self._by_cell: dict[Cell, set[int]] = defaultdict(set)

    def update(self) -> set[Cell]:
        """Find where everything is now. Returns the cells that anything has entered or left."""
        if (sleepers := sleeping_bodies()) is not self._sleepers:
            self._sleepers, self._resting = sleepers, set(_occupants(sleepers))
        before, self._occupants = self._occupants, self._resting.union(_occupants(awake_bodies()))
        changes = before ^ self._occupants
        for cell, entity in changes:
            self._by_cell[cell] ^= {entity}
            if not self._by_cell[cell]:
                del self._by_cell[cell]
        return {cell for cell, _ in changes}

    def items_in(self, cell: Cell) -> list[tuple[int, DroppedItem]]:
        oldest_first = sorted(self._by_cell.get(cell, ()))
        found = ((each, components_by_type(each).get(DroppedItem)) for each in oldest_first)
        return [(entity, item) for entity, item in found if item]

    def vehicle_in(self, cell: Cell) -> Container | None:
        """The slots of the vehicle whose middle is in a cell. Of several, the oldest has the cell."""
        vehicles = [entity for entity in self._by_cell.get(cell, ()) if _is_vehicle(entity)]
        if not vehicles:
            return None
        return entity_container(self._world, min(sorted(vehicles), key=self._world.identify))


def _occupants(bodies: Bodies) -> Iterator[Occupant]:
    for entity, (position, _, body) in bodies:
        for lift in _lifts(entity, body):
            yield cell_at(position.value + glm.dvec3(0, lift, 0)), entity


def _lifts(entity: int, body: Body) -> tuple[float, ...]:
    if esper.has_component(entity, DroppedItem):
        return ITEM_LIFTS_BLOCKS
    return (body.height / 2,) if _is_vehicle(entity) else ()


def _is_vehicle(entity: int) -> bool:
    components = components_by_type(entity)
    return Inventory in components and Player not in components and Creature not in components
