"""A companion follows its owner, sits when told, and fights for them."""

from itertools import product

import esper
from pyglm import glm

from components import Body, Damaged, Health, Intent, Mind, Position
from components.ecs import components_of
from components.entities.kept import Followers, Kept
from components.voxels.grid import Cell, cell_at, column_at, middle_of, moved
from systems.actions.animals import Animal, hold_still, is_free, kept_animals, lead
from systems.actions.creatures import hostile_near, species_of
from systems.actions.players import is_out_of_play, teleport
from systems.core.run_conditions import any_with, has_events, run_if
from systems.core.system import System
from systems.shared.physics.pathfinding import FLOOR, FLUID, OPEN, Ground, Search, standing_cell
from systems.shared.physics.raycast import eye_of, in_sight

HEEL_BLOCKS = 3.5
"""A companion that is this near its owner has no need to move."""
RUN_BLOCKS = 6.0
TROT_PACE = 0.7
CATCH_UP_BLOCKS = 18.0
"""From further than this it is put beside its owner."""
GUARD_BLOCKS = 7.0
"""It attacks a creature that comes this near to its owner while hunting them."""
MIN_FIGHTING_HEALTH = 0.3
"""With less than this share of its health, it keeps out of fights."""
SEARCH_CELLS_PER_RUN = 24
DRIFT_BLOCKS = 4
"""How far an unloaded companion may be from where it was last seen."""
PLACES_BESIDE = sorted(
    (step for step in product(range(-2, 3), (0, 1, -1, -2), range(-2, 3)) if step[0] or step[2]),
    key=lambda step: abs(abs(step[0]) + abs(step[2]) - 2) + abs(step[1]),
)
"""The steps from an owner to where a companion may be put, with those that are two blocks off first."""


@run_if(has_events, any_with(Kept, Followers), lambda self: self.searches)
class FollowingSystem(System):
    """Reads `Kept` and `Damaged`. Writes a companion's `Mind` and `Position`, and its owner's `Followers`.

    It loads the column of a companion that has been left behind.
    """

    def __init__(self) -> None:
        self.hurts = self.world.events.reader(Damaged)
        self.searches: dict[int, Search] = {}
        """The path search of each companion that has something in its way."""

    def process(self, dt: float) -> None:
        world = self.world
        hurts = list(self.hurts)
        for player, followers in esper.get_component(Followers):
            self._load_lost(player, followers)
        searches, self.searches = self.searches, {}
        for animal in kept_animals(world):
            entity, kept = animal.entity, animal.kept
            if not (animal.keeping.follows and kept.owner is not None and esper.has_component(entity, Mind)):
                continue
            owner = world.find(kept.owner)
            if owner is not None:
                self._remember(owner, animal)
            is_waiting = kept.sitting or owner is None or is_out_of_play(owner)
            _set_sitting(entity, is_waiting)
            if owner is not None and not is_waiting:
                self._defend(animal, owner, hurts)
                self._follow(animal, owner, searches.get(entity))

    def _remember(self, owner: int, animal: Animal) -> None:
        if not esper.has_component(owner, Followers):
            esper.add_component(owner, Followers())
        cells = esper.component_for_entity(owner, Followers).cells
        stable_id = self.world.identify(animal.entity)
        if animal.kept.sitting:
            cells.pop(stable_id, None)
        else:
            cells[stable_id] = cell_at(animal.feet)

    def _load_lost(self, owner: int, followers: Followers) -> None:
        """Load each follower that is not loaded, once there is a place for it. Forget any that has died."""
        world = self.world
        lost = [stable_id for stable_id in followers.cells if world.find(stable_id) is None]
        if not lost or is_out_of_play(owner) or self._place_beside(owner) is None:
            return
        for stable_id in lost:
            drifts = product((-DRIFT_BLOCKS, DRIFT_BLOCKS), (0,), (-DRIFT_BLOCKS, DRIFT_BLOCKS))
            keys = sorted({column_at(middle_of(moved(followers.cells[stable_id], step))) for step in drifts})
            columns = [world.blocks.load(key) for key in keys]
            if all(columns) and world.find(stable_id) is None:
                del followers.cells[stable_id]

    def _defend(self, animal: Animal, owner: int, hurts: list[Damaged]) -> None:
        mind, health = components_of(animal.entity, Mind, Health)
        if animal.kept.grown_at or health.points < health.maximum * MIN_FIGHTING_HEALTH:
            mind.prey = None
            return
        mind.flee_seconds = 0.0
        if mind.prey is None and animal.species.armed:
            mind.prey = self._choose_foe(owner, hurts)

    def _choose_foe(self, owner: int, hurts: list[Damaged]) -> int | None:
        """A hostile creature that has traded blows with the owner, or else one that is about to.

        One that `bursts` is left alone, since the blast would be the end of the companion.
        """
        world = self.world
        foes = [hurt.actor for hurt in hurts if hurt.entity == owner]
        foes += [hurt.entity for hurt in hurts if hurt.actor == owner]
        for hostile in hostile_near(world, esper.component_for_entity(owner, Position).value, GUARD_BLOCKS):
            mind = esper.try_component(hostile, Mind)
            if mind and mind.prey == owner and in_sight(world.blocks, eye_of(owner), eye_of(hostile)):
                foes.append(hostile)
        for foe in foes:
            species = species_of(world, foe) if foe is not None and esper.entity_exists(foe) else None
            if species and species.hostile and not species.bursts:
                return foe
        return None

    def _follow(self, animal: Animal, owner: int, searching: Search | None) -> None:
        world, entity = self.world, animal.entity
        mind, body = components_of(entity, Mind, Body)
        goal = esper.component_for_entity(owner, Position).value
        distance = glm.distance(animal.feet, goal)
        if distance > CATCH_UP_BLOCKS and (cell := self._place_beside(owner)):
            mind.prey = None
            hold_still(entity)
            teleport(entity, middle_of(cell, 0))
            world.show.puff(middle_of(cell))
            return
        if not is_free(entity) or world.clock.seconds < animal.kept.courts_until:
            return
        pace = 1.0 if distance > RUN_BLOCKS else TROT_PACE
        if distance <= HEEL_BLOCKS or distance > CATCH_UP_BLOCKS or animal.species.moves == "flies":
            lead(world, entity, animal.species, goal, pace, HEEL_BLOCKS)
        elif searching:
            self._search(animal, searching, pace)
        elif not mind.route or glm.distance(middle_of(mind.route[0]), goal) > HEEL_BLOCKS:
            # It heads straight for its owner, and searches for a path only when that gets it nowhere.
            is_under_way = lead(world, entity, animal.species, goal, pace, HEEL_BLOCKS)
            if not is_under_way:
                ends = standing_cell(animal.feet), standing_cell(goal)
                self._search(animal, Search(Ground(world.blocks, body), *ends), pace)

    def _search(self, animal: Animal, searching: Search, pace: float) -> None:
        """Advance a companion's search by a few cells, and give it the route if that finishes it."""
        route = searching.advance(SEARCH_CELLS_PER_RUN)
        if route is None:
            self.searches[animal.entity] = searching
            return
        # It has walked on during the search, so drop the cells that are already behind it.
        if (here := standing_cell(animal.feet)) in route:
            del route[route.index(here) :]
        hold_still(animal.entity)
        esper.component_for_entity(animal.entity, Mind).follow(route, pace)
        esper.component_for_entity(animal.entity, Intent).pitch = 0

    def _place_beside(self, owner: int) -> Cell | None:
        """A cell in the owner's sight, with a floor or water to bear a companion."""
        blocks = self.world.blocks
        ground = Ground(blocks, Body(height=1))
        feet = standing_cell(esper.component_for_entity(owner, Position).value)
        for step in PLACES_BESIDE:
            x, y, z = cell = moved(feet, step)
            is_safe = ground.kind(x, y, z) == OPEN and ground.kind(x, y - 1, z) in (FLOOR, FLUID)
            if is_safe and in_sight(blocks, eye_of(owner), middle_of(cell)):
                return cell
        return None


def _set_sitting(entity: int, sitting: bool) -> None:
    """A companion's model sits while its body sneaks. In water it only keeps afloat."""
    mind, intent, body = components_of(entity, Mind, Intent, Body)
    if sitting:
        mind.prey = None
        hold_still(entity)
    sneaking = sitting and not body.submerged
    if intent.sneak != sneaking or body.sneaking != sneaking:
        intent.sneak = body.sneaking = sneaking
