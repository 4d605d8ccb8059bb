"""Hostile creatures pick a player, find their way to them, and attack."""

from itertools import islice

import esper
from pyglm import glm

from components import Body, Intent, Kind, Mind, Mode, Player, Position
from components.content.creatures import Species
from components.voxels.grid import Cell
from systems.actions.launching import PROJECTILE_WEIGHT
from systems.actions.players import is_out_of_play
from systems.core.system import System
from systems.shared.physics.pathfinding import Ground, Search, search, standing_cell
from systems.shared.physics.raycast import eye_of, in_sight

HEARING, SIGHT, GIVES_UP = 14.0, 24.0, 32.0
"""Blocks. It hears through walls, but only half as far if the player sneaks."""
LUNGE, CLOSE_ENOUGH, SHOOTING_RANGE = 2.2, 1.5, 13.0
TURNS = 12
"""Each creature thinks on one tick in this many."""
CELLS_PER_TICK = 12
"""The searching that all of them share."""
RETHINK, RETHINK_WHEN_BARRED = 0.8, 4.0
"""Seconds."""


class HuntingSystem(System):
    """Reads players and blocks. Writes a hostile creature's `Mind`, and its `Intent` once it can attack."""

    def __init__(self) -> None:
        self.searches: dict[int, Search] = {}
        self.lunging: set[int] = set()

    def process(self, dt: float) -> None:
        world, turn = self.world, self.world.clock.ticks % TURNS
        thinkers = [row for row in esper.get_components(Mind, Kind, Intent, Body) if row[0] % TURNS == turn]
        for entity, (mind, kind, intent, body) in thinkers:
            species = world.content.creatures.get(kind.name)
            if species and species.hostile:
                self._think(entity, species, mind, intent, body, dt * TURNS)
        self.lunging = set(filter(_lunges_on, self.lunging))
        for entity, under_way in list(islice(self.searches.items(), 1)):
            try:
                for _ in range(CELLS_PER_TICK):
                    next(under_way)
            except StopIteration as finished:
                del self.searches[entity]
                self._set_off(entity, finished.value)

    def _think(
        self, entity: int, species: Species, mind: Mind, intent: Intent, body: Body, dt: float
    ) -> None:
        eye, had_prey = eye_of(entity), mind.prey is not None
        mind.prey, intent.attack = self._choose(eye, mind.prey), False
        if had_prey and not mind.route:
            intent.forward = 0
        if mind.prey is None:
            return
        feet = esper.component_for_entity(mind.prey, Position).value
        target = eye_of(mind.prey) - glm.dvec3(0, 0.4, 0)
        distance = glm.distance(eye, target)
        mind.rest, mind.grazing = mind.rest - dt if had_prey else 0.0, False
        if distance < (SHOOTING_RANGE if species.shoots else LUNGE) and in_sight(
            self.world.blocks, eye, target
        ):
            if species.shoots:
                flight = distance / self.world.content.projectiles[species.shoots].speed
                target.y += self.world.rules.gravity * PROJECTILE_WEIGHT * flight**2 / 2
            mind.route = []
            self.searches.pop(entity, None)
            intent.face(target - eye)
            intent.attack, intent.forward = True, not species.shoots and distance > CLOSE_ENOUGH
            intent.jump = bool(body.submerged or (body.against_wall and intent.forward))
            self.lunging.add(entity)
        elif mind.rest <= 0 and entity not in self.searches:
            start = standing_cell(esper.component_for_entity(entity, Position).value)
            self.searches[entity] = search(Ground(self.world.blocks, body), start, standing_cell(feet))

    def _choose(self, eye: glm.dvec3, prey: int | None) -> int | None:
        noticed = []
        for entity, (player, body, _) in esper.get_components(Player, Body, Position):
            if player.mode is Mode.CREATIVE or is_out_of_play(entity):
                continue
            theirs = eye_of(entity)
            distance = glm.distance(eye, theirs)
            heard = distance < (GIVES_UP if entity == prey else HEARING / 2 if body.sneaking else HEARING)
            if heard or (distance < SIGHT and in_sight(self.world.blocks, eye, theirs)):
                noticed.append((distance, entity))
        return min(noticed)[1] if noticed else None

    def _set_off(self, entity: int, route: list[Cell]) -> None:
        if not (found := esper.try_components(entity, Mind, Position)):
            return
        mind, position = found
        # It has walked on while it searched.
        if (here := standing_cell(position.value)) in route:
            del route[route.index(here) :]
        mind.follow(route, 1.0)
        mind.rest = RETHINK + len(route) / 10 if route else RETHINK_WHEN_BARRED


def _lunges_on(entity: int) -> bool:
    """Stop it at arm's length. By its next turn to think, its head would be inside its prey's."""
    found = esper.entity_exists(entity) and esper.try_components(entity, Mind, Intent, Position)
    if not found or not (found[1].attack and found[1].forward):
        return False
    mind, intent, position = found
    prey = mind.prey and esper.entity_exists(mind.prey) and esper.try_component(mind.prey, Position)
    if prey and glm.distance(prey.value, position.value) <= CLOSE_ENOUGH:
        intent.forward = 0
    return True
