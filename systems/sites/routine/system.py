"""The folk keep a day: they work, gather, go home at dusk and sleep. They run home from danger.

A villager chooses its activity from the clock, and a place from its activity. An A* search then finds the way
a few cells at a time, and `SteeringSystem` walks it. Far from every player, it stands where it is.
"""

from collections import deque
from dataclasses import dataclass
from functools import partial
from math import dist
from operator import itemgetter

import esper
from pyglm import glm

from components import Body, Creature, Intent, Kind, Mind, Player, Position, Swung, Workspace
from components.content.creatures import Species
from components.content.folk import Folk
from components.entities.intent import look_angles
from components.entities.villager import Activity, Villager
from components.voxels.grid import Cell, middle_of
from systems.actions.creatures import species_of
from systems.actions.ordering import position_key
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System
from systems.shared.physics.pathfinding import Search, standing_cell
from systems.sites.routine import places, sleep
from systems.sites.routine.doorways import GroundWithDoors, use_doors

THINK_SECONDS = 0.5
ACTIVE_BLOCKS = 64.0
SEARCHED_CELLS_PER_SECOND = 240
"""Shared by all villagers."""
WALKING_PACE = 0.55
"""The share of its full speed."""
PAUSE_SECONDS = (5.0, 14.0)
RETRY_SECONDS = 1.5
SQUARE_RADIUS_BLOCKS = 5
YARD_RADIUS_BLOCKS = 4
NOTICE_BLOCKS = 4.0
"""A villager who stands still turns to a player who is this near, and by day waits for them."""
DANGER_BLOCKS = 9.0
DANGER_HEIGHT_BLOCKS = 4.0
"""What lurks further than this below, in a cave, is not feared."""
HIDING_SECONDS = 12.0
STROKE_CHANCE = 0.3
"""Of a stroke of work, at each thought."""
NEVER_WANDERS_SECONDS = 60.0


@dataclass(slots=True)
class Errand:
    """A search for a villager's way somewhere."""

    entity: int
    activity: Activity | None
    search: Search


@run_if(any_with(Villager))
class RoutineSystem(System):
    """Reads the clock, blocks and open screens. Writes `Villager`, `Mind`, `Intent` and doors."""

    def __init__(self) -> None:
        self.errands = deque[Errand]()

    def process(self, dt: float) -> None:
        villagers = esper.get_components(Villager, Mind, Position)
        if not villagers:
            return
        for _, (villager, mind, position) in sorted(villagers, key=itemgetter(0)):
            if villager.activity is None:  # It has just been made or loaded, and has yet to think.
                mind.route = []
                villager.home = villager.home or standing_cell(position.value)
            mind.rest_seconds = NEVER_WANDERS_SECONDS
            if mind.route or villager.door:
                use_doors(self.world, villager, mind, position.value)
        seconds = self.world.clock.seconds
        if seconds // THINK_SECONDS != (seconds - dt) // THINK_SECONDS:
            self._think(sorted((entity for entity, _ in villagers), key=position_key))
        self._search(round(SEARCHED_CELLS_PER_SECOND * dt))

    def _think(self, entities: list[int]) -> None:
        players = esper.get_components(Player, Position, Workspace)
        visitors = [position.value for _, (_, position, _) in players]
        customers = {workspace.entity: position.value for _, (_, position, workspace) in players}
        dangers = None
        for entity in entities:
            species = species_of(self.world, entity)
            if not (species and species.folk and esper.has_components(entity, Intent, Body)):
                continue
            mind = esper.component_for_entity(entity, Mind)
            feet = esper.component_for_entity(entity, Position).value
            visitor = min(visitors, key=partial(glm.distance, feet), default=None)
            if visitor is None or glm.distance(visitor, feet) > ACTIVE_BLOCKS:
                continue
            dangers = self._dangers() if dangers is None else dangers
            villager = esper.component_for_entity(entity, Villager)
            self._survey(villager, species.folk)
            self._watch_for_danger(villager, mind, feet, dangers)
            customer = customers.get(self.world.identify(entity))
            self._begin(
                villager, mind, "trading" if customer is not None else self._wanted(villager, species.folk)
            )
            if self._stays_asleep(entity, villager, species) or mind.route:
                continue
            self._stand(entity, villager, species.folk, feet, visitor if customer is None else customer)
            is_in_no_hurry = villager.activity in ("working", "gathering")
            if not (is_in_no_hurry and glm.distance(visitor, feet) < NOTICE_BLOCKS):
                self._move_on(entity, villager, species, feet)

    def _dangers(self) -> list[glm.dvec3]:
        kinds = {name for name, species in self.world.content.creatures.items() if species.hostile}
        creatures = esper.get_components(Creature, Kind, Position)
        return [position.value for _, (_, kind, position) in creatures if kind.name in kinds]

    def _survey(self, villager: Villager, folk: Folk) -> None:
        day = self.world.clock.day
        if (
            villager.home
            and villager.surveyed_on != day
            and places.survey(self.world, villager, folk, villager.home)
        ):
            villager.surveyed_on = day

    def _watch_for_danger(
        self, villager: Villager, mind: Mind, feet: glm.dvec3, dangers: list[glm.dvec3]
    ) -> None:
        villager.afraid_for = max(villager.afraid_for - THINK_SECONDS, 0)
        level = (at for at in dangers if abs(at.y - feet.y) < DANGER_HEIGHT_BLOCKS)
        if mind.flee_seconds > 0 or any(glm.distance(at, feet) < DANGER_BLOCKS for at in level):
            villager.afraid_for = HIDING_SECONDS

    def _wanted(self, villager: Villager, folk: Folk) -> Activity:
        hour = self.world.clock.hour
        if _is_between(hour, *folk.works):
            return "hiding" if villager.afraid_for else "working"
        if _is_between(hour, *folk.gathers):
            return "hiding" if villager.afraid_for else "gathering"
        return "resting"

    def _begin(self, villager: Villager, mind: Mind, activity: Activity) -> None:
        if activity != villager.activity:
            villager.activity = activity
            villager.pause_seconds = 0
            villager.workplace = None
            mind.route = []
        if villager.afraid_for:
            mind.pace = 1.0

    def _stays_asleep(self, entity: int, villager: Villager, species: Species) -> bool:
        if villager.asleep:
            is_calm = (
                villager.activity == "resting" and esper.component_for_entity(entity, Mind).flee_seconds <= 0
            )
            if not (is_calm and sleep.is_in_bed(self.world, entity, villager)):
                sleep.get_up(entity, villager, species)
        return villager.asleep

    def _stand(
        self, entity: int, villager: Villager, folk: Folk, feet: glm.dvec3, visitor: glm.dvec3
    ) -> None:
        """Turn to a visitor, or get on with some work, or turn to the others in the square."""
        intent = esper.component_for_entity(entity, Intent)
        if villager.activity == "trading" or glm.distance(visitor, feet) < NOTICE_BLOCKS:
            _face(intent, visitor - feet + glm.dvec3(0, 0.4, 0))
        elif villager.workplace and glm.distance(middle_of(villager.workplace), feet) < 2:
            _face(intent, middle_of(villager.workplace, 0) - feet)
            if self.world.random.random() < STROKE_CHANCE:
                self.world.events.emit(Swung(entity))
                if folk.sound:
                    self.world.play(folk.sound, middle_of(villager.workplace), volume=0.5)
        elif villager.activity == "gathering" and villager.square:
            _face(intent, middle_of(villager.square, 0) - feet)

    def _move_on(self, entity: int, villager: Villager, species: Species, feet: glm.dvec3) -> None:
        """After a pause, choose the next place to be and start to look for the way."""
        villager.pause_seconds -= THINK_SECONDS
        is_searching = any(errand.entity == entity for errand in self.errands)
        if villager.activity == "trading" or is_searching or villager.home is None:
            return
        here = standing_cell(feet)
        if villager.activity in ("resting", "hiding") and dist(here, villager.home) < 1.5:
            if villager.activity == "resting" and esper.component_for_entity(entity, Mind).flee_seconds <= 0:
                sleep.lie_down(self.world, entity, villager, species)
            return
        if villager.pause_seconds > 0:
            return
        ground = GroundWithDoors(self.world.blocks, esper.component_for_entity(entity, Body))
        goal = self._next_place(villager, villager.home, ground)
        stays = goal is not None and villager.activity in ("working", "gathering")
        villager.pause_seconds = self.world.random.uniform(*PAUSE_SECONDS) if stays else RETRY_SECONDS
        if goal is not None and goal != here:
            errand = Errand(entity, villager.activity, Search(ground, here, goal))
            if villager.afraid_for:
                self.errands.appendleft(errand)
            else:
                self.errands.append(errand)

    def _next_place(self, villager: Villager, home: Cell, ground: GroundWithDoors) -> Cell | None:
        world = self.world
        if villager.activity == "working" and villager.workplaces:
            villager.workplace = world.random.choice(villager.workplaces)
            return places.spot_beside(world, ground, villager.workplace)
        if villager.activity == "gathering" and villager.square:
            return places.spot_near(world, ground, villager.square, SQUARE_RADIUS_BLOCKS)
        if villager.activity in ("working", "gathering"):
            return places.spot_near(world, ground, home, YARD_RADIUS_BLOCKS)
        return home

    def _search(self, cells: int) -> None:
        """Carry on with the searches, oldest first, and give each villager its route as that is found."""
        for _ in range(cells):
            if not self.errands:
                return
            errand = self.errands[0]
            found = esper.entity_exists(errand.entity) and esper.try_components(errand.entity, Villager, Mind)
            if not found or found[0].activity != errand.activity:
                self.errands.popleft()
                continue
            if (route := errand.search.advance(1)) is not None:
                villager, mind = found
                mind.follow(route, 1.0 if villager.afraid_for else WALKING_PACE)
                esper.component_for_entity(errand.entity, Intent).pitch = 0
                self.errands.popleft()


def _is_between(hour: float, start: float, end: float) -> bool:
    """The hours may run past midnight."""
    return (hour - start) % 24 < (end - start) % 24 or end - start == 24


def _face(intent: Intent, towards: glm.dvec3) -> None:
    if glm.length(towards.xz) > 0.1:
        intent.yaw, intent.pitch = look_angles(towards)
