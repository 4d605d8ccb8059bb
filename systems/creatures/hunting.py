"""Hostile creatures pick a player, find their way to them, and attack.

The work is *time-sliced* in two ways, so that a crowd costs little on any one tick. Creatures take turns to
think, and their A* searches wait in a queue, of which the first advances by a few cells on each tick.
"""

from operator import itemgetter

import esper
from pyglm import glm

from components import Body, Intent, Kind, Mind, Mode, Player, Position
from components.content.creatures import Species
from components.ecs import CachedQuery
from components.voxels.grid import Cell
from systems.actions.launching import PROJECTILE_WEIGHT
from systems.actions.players import is_out_of_play
from systems.core.system import System
from systems.shared.physics.pathfinding import Ground, Search, search, standing_cell
from systems.shared.physics.raycast import eye_of, in_sight

HEARING_BLOCKS = 14.0
"""A creature hears a player through walls, but only from half as far if the player sneaks."""
SIGHT_BLOCKS = 24.0
PURSUIT_BLOCKS = 32.0
"""It keeps after its prey, seen or not, until they are this far away."""
CHARGE_BLOCKS = 2.2
"""From this near, it leaves its route and runs straight at its prey, striking."""
ARMS_LENGTH_BLOCKS = 1.5
SHOOTING_BLOCKS = 13.0
AIM_BELOW_EYES_BLOCKS = 0.4

THINK_INTERVAL_TICKS = 12
"""Each creature thinks on one tick in this many."""
SEARCH_CELLS_PER_TICK = 12
"""The budget for pathfinding, which all creatures share."""
REPATH_SECONDS = 0.8
"""The wait before a creature searches again. Each cell of its route adds a little to that."""
ROUTE_CELLS_PER_REPATH_SECOND = 10
REPATH_WHEN_BLOCKED_SECONDS = 4.0

Thinker = tuple[int, tuple[Mind, Kind, Intent, Body]]


class HuntingSystem(System):
    """Reads players and blocks. Writes a hostile creature's `Mind`, and its `Intent` once it can attack."""

    def __init__(self) -> None:
        self.searches: dict[int, Search] = {}
        """The path search of each creature that is waiting for a route, oldest first."""
        self.attackers: set[int] = set()
        """The creatures that may be charging, which have to be checked on every tick."""
        self._turns_given = 0
        self._thinkers = CachedQuery((Mind, Kind, Intent, Body), self._group_by_turn)

    def process(self, dt: float) -> None:
        world = self.world
        turn = world.clock.ticks % THINK_INTERVAL_TICKS
        for entity, (mind, kind, intent, body) in self._thinkers.get()[turn]:
            species = world.content.creatures.get(kind.name)
            if species and species.hostile:
                self._think(entity, species, mind, intent, body, dt * THINK_INTERVAL_TICKS)
        self.attackers = {entity for entity in self.attackers if _update_charge(entity)}
        self._advance_oldest_search()

    def _group_by_turn(self) -> list[list[Thinker]]:
        """The creatures that think on each tick of the cycle, oldest first.

        New creatures are given turns in rotation. Taking the turn from the entity's id would be simpler,
        but then any unrelated entity, by shifting the ids, would change what a creature does.
        """
        groups: list[list[Thinker]] = [[] for _ in range(THINK_INTERVAL_TICKS)]
        for row in sorted(esper.get_components(Mind, Kind, Intent, Body), key=itemgetter(0)):
            _, (mind, _, _, _) = row
            if mind.think_turn is None:
                mind.think_turn = self._turns_given % THINK_INTERVAL_TICKS
                self._turns_given += 1
            groups[mind.think_turn].append(row)
        return groups

    def _think(
        self, entity: int, species: Species, mind: Mind, intent: Intent, body: Body, dt: float
    ) -> None:
        """Choose a creature's prey. Then attack it if that is possible, or else ask for a route to it."""
        eye = eye_of(entity)
        had_prey = mind.prey is not None
        mind.prey = self._choose_prey(eye, mind.prey)
        intent.attack = False
        if had_prey and not mind.route:
            intent.forward = 0
        if mind.prey is None:
            return

        mind.grazing = False
        if had_prey:
            mind.rest_seconds -= dt
        else:
            mind.rest_seconds = 0.0
        target = eye_of(mind.prey) - glm.dvec3(0, AIM_BELOW_EYES_BLOCKS, 0)
        distance = glm.distance(eye, target)
        attack_range = SHOOTING_BLOCKS if species.shoots else CHARGE_BLOCKS
        if distance < attack_range and in_sight(self.world.blocks, eye, target):
            if species.shoots:
                # Aim high, by as far as the projectile will drop on its way.
                flight_seconds = distance / self.world.content.projectiles[species.shoots].speed
                target.y += self.world.rules.gravity * PROJECTILE_WEIGHT * flight_seconds**2 / 2
            mind.route = []
            self.searches.pop(entity, None)
            charging = not species.shoots and distance > ARMS_LENGTH_BLOCKS
            intent.face(target - eye)
            intent.attack = True
            intent.forward = 1 if charging else 0
            intent.jump = bool(body.submerged) or (body.against_wall and charging)
            self.attackers.add(entity)
        elif mind.rest_seconds <= 0 and entity not in self.searches:
            start = standing_cell(esper.component_for_entity(entity, Position).value)
            goal = standing_cell(esper.component_for_entity(mind.prey, Position).value)
            self.searches[entity] = search(Ground(self.world.blocks, body), start, goal)

    def _choose_prey(self, eye: glm.dvec3, prey: int | None) -> int | None:
        """The nearest player whom a creature hears, sees or is already after."""
        noticed = []
        for entity, (player, body, _) in esper.get_components(Player, Body, Position):
            if player.mode is Mode.CREATIVE or is_out_of_play(entity):
                continue
            if entity == prey:
                sensed_within = PURSUIT_BLOCKS
            elif body.sneaking:
                sensed_within = HEARING_BLOCKS / 2
            else:
                sensed_within = HEARING_BLOCKS
            player_eye = eye_of(entity)
            distance = glm.distance(eye, player_eye)
            sensed = distance < sensed_within
            if sensed or (distance < SIGHT_BLOCKS and in_sight(self.world.blocks, eye, player_eye)):
                noticed.append((distance, entity))
        if not noticed:
            return None
        _, nearest = min(noticed)
        return nearest

    def _advance_oldest_search(self) -> None:
        if not self.searches:
            return
        entity = next(iter(self.searches))
        oldest = self.searches[entity]
        try:
            for _ in range(SEARCH_CELLS_PER_TICK):
                next(oldest)
        except StopIteration as finished:
            del self.searches[entity]
            _start_route(entity, finished.value)


def _start_route(entity: int, route: list[Cell]) -> None:
    """Give a creature the route that its search found, if the creature still exists."""
    if not (found := esper.try_components(entity, Mind, Position)):
        return
    mind, position = found
    # It has walked on during the search, so drop the cells that are already behind it.
    here = standing_cell(position.value)
    if here in route:
        del route[route.index(here) :]
    mind.follow(route, 1.0)
    if route:
        mind.rest_seconds = REPATH_SECONDS + len(route) / ROUTE_CELLS_PER_REPATH_SECOND
    else:
        mind.rest_seconds = REPATH_WHEN_BLOCKED_SECONDS


def _update_charge(entity: int) -> bool:
    """Stop a charging creature at arm's length from its prey. Returns whether it was charging.

    This cannot wait for the creature's next turn to think, by when its head would be inside its prey's.
    """
    found = esper.try_components(entity, Mind, Intent, Position)
    if not found or not esper.entity_exists(entity):
        return False
    mind, intent, position = found
    if not (intent.attack and intent.forward):
        return False
    if mind.prey and esper.entity_exists(mind.prey):
        prey_position = esper.try_component(mind.prey, Position)
        if prey_position and glm.distance(prey_position.value, position.value) <= ARMS_LENGTH_BLOCKS:
            intent.forward = 0
    return True
