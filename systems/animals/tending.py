"""Some animals visit crops, and make them grow."""

import esper
from pyglm import glm

from components import Kind, Mind, Position
from components.content.creatures import Species
from components.content.states import BlockState
from components.entities.kept import Kept
from components.voxels.grid import Cell, cell_at, middle_of, moved
from systems.actions.animals import is_free, lead
from systems.core.system import System

RANGE_BLOCKS = 7
"""How far across an animal looks for a crop. A kept one also stays this near its home."""
DEPTH_BLOCKS = 7
"""How far down it looks."""
COLUMNS_PER_LOOK = 4
LOOKS_PER_SECOND = 0.25
TOUCH_BLOCKS = 1.4
VISIT_SECONDS = 8.0
"""It gives up a crop that it has not reached in this time."""
TENDING_PACE = 0.6
POLLEN_COLOR = "#ffd84a"


class TendingSystem(System):
    """Reads blocks. Writes the `Mind` of an animal that `tends`, and the `age` of each crop it reaches."""

    def __init__(self) -> None:
        self.visits: dict[int, tuple[Cell, float]] = {}
        """For each animal that is on its way to a crop: the crop, and the time at which it gives up."""

    def process(self, dt: float) -> None:
        world = self.world
        creatures = world.content.creatures
        tenders = {name: each for name, each in creatures.items() if each.keeping and each.keeping.tends}
        visits, self.visits = self.visits, {}
        for entity, (kind, position, _) in esper.get_components(Kind, Position, Mind):
            if kind.name not in tenders or not is_free(entity):
                continue
            species, feet = tenders[kind.name], position.value
            kept = esper.try_component(entity, Kept)
            if entity in visits:
                self._visit(entity, species, feet, *visits[entity])
            elif world.random.random() < LOOKS_PER_SECOND * dt and (crop := self._find_crop(cell_at(feet))):
                self._visit(entity, species, feet, crop, world.clock.seconds + VISIT_SECONDS)
            elif kept and glm.distance(feet, middle_of(kept.home)) > RANGE_BLOCKS:
                lead(world, entity, species, middle_of(kept.home), TENDING_PACE, gap=1)

    def _find_crop(self, centre: Cell) -> Cell | None:
        """Look down a few random columns for a crop that is not ripe."""
        world = self.world
        for _ in range(COLUMNS_PER_LOOK):
            east, south = (world.random.randint(-RANGE_BLOCKS, RANGE_BLOCKS) for _ in range(2))
            for up in range(1, -DEPTH_BLOCKS, -1):
                cell = moved(centre, (east, up, south))
                state = world.blocks.at(*cell)
                if state is None or state.solids:
                    break
                if _next_age(state):
                    return cell
        return None

    def _visit(self, entity: int, species: Species, feet: glm.dvec3, crop: Cell, deadline: float) -> None:
        world = self.world
        state = world.blocks.at(*crop)
        if not (state and (age := _next_age(state)) and world.clock.seconds < deadline):
            return
        top = middle_of(crop, 1.0)
        if glm.distance(feet, top) > TOUCH_BLOCKS:
            self.visits[entity] = crop, deadline
            lead(world, entity, species, top, TENDING_PACE, gap=0)
            return
        world.blocks.change(crop, age=age)
        world.show.particles(top, POLLEN_COLOR, count=14, speed=0.7, seconds=1.2, size=0.06, weight=0.1)
        if call := species.sounds.get("call"):
            world.play(call, top)


def _next_age(state: BlockState) -> str | None:
    """The age that a crop grows to next, or None for a ripe one or any other block."""
    ages = state.definition.states.get("age", ()) if state.definition.grows else ()
    if not ages or state.properties["age"] == ages[-1]:
        return None
    return ages[ages.index(state.properties["age"]) + 1]
