"""Creatures stroll, graze, and run from what hurts them."""

from functools import partial
from math import atan2, cos, sin, tau

import esper
from pyglm import glm

from components import Body, Creature, Damaged, Intent, Kind, Mind, Player, Position
from components.voxels.grid import Cell, cell_at, middle_of
from systems.actions.creatures import species_of
from systems.actions.roaming import leader_of, roaming_route, route_to_leader
from systems.core.system import System
from systems.shared.physics.pathfinding import FLUID, Ground, standing_cell

# A creature that stands still costs nothing, so it strolls less the further it is from every player.
FULL_ACTIVITY_BLOCKS = 20.0
"""Within this distance it strolls after every rest. Beyond, the chance falls with the distance squared."""
RESTLESS_BLOCKS = 24.0
"""Within this distance a swimmer or a flier takes no rests at all."""
MAX_ACTIVITY_BLOCKS = 64.0
"""Beyond this distance it starts no route at all."""

STROLL_PACE = 0.4
"""The share of its full speed at which a calm creature walks."""
CATCHING_UP_PACE = 0.55
"""The same for one of a pack or a school that goes after its leader."""
REST_SECONDS = (2.0, 9.0)
GRAZING_CHANCE = 0.4
ROUTE_BLOCKS = (3, 8)
SCHOOL_ROUTE_BLOCKS = (1, 2)
"""One that is with the leader of its school or flock goes only this far, so as not to be left behind."""
MAX_DROP_BLOCKS = 2
FLEE_SECONDS = 6.0
HERD_RADIUS_BLOCKS = 8.0
POST_RADIUS_BLOCKS = 4.0
"""A guard that is further than this from its post strolls towards it."""

# For each attempt at a route: how far its bearing may be from straight away from the danger, in radians.
FLEEING_SPREADS = (0.6, 1.5, 2.5, 3.2)
STROLLING_SPREADS = (tau, tau)


class WanderingSystem(System):
    """Reads `Damaged` and blocks. Writes a `Mind` that has no prey.

    After each rest, it gives that mind a route: a straight line that keeps off cliffs and out of fluids.
    """

    def __init__(self) -> None:
        self.hurts = self.world.events.reader(Damaged)

    def process(self, dt: float) -> None:
        for hurt in self.hurts:
            self._startle(hurt)

        ready = []
        for entity, (mind, position, body, intent) in esper.get_components(Mind, Position, Body, Intent):
            mind.flee_seconds -= dt
            if mind.route or mind.prey is not None or mind.lurking:
                continue
            mind.rest_seconds -= dt
            is_restless = (body.submerged or body.flying) and not body.asleep
            if mind.rest_seconds <= 0 or mind.flee_seconds > 0 or is_restless:
                ready.append((entity, mind, position, body, intent))

        players = [position.value for _, (_, position) in esper.get_components(Player, Position)]
        for entity, mind, position, body, intent in ready:
            self._choose_route(entity, mind, position.value, body, intent, players)

    def _choose_route(
        self, entity: int, mind: Mind, feet: glm.dvec3, body: Body, intent: Intent, players: list[glm.dvec3]
    ) -> None:
        """Set the length of a creature's next rest and, if it is near enough to a player, its next route."""
        random = self.world.random
        fleeing = mind.flee_seconds > 0
        distance = min(map(partial(glm.distance, feet), players), default=0.0)
        species = species_of(self.world, entity)
        roams = species is not None and species.moves in ("swims", "flies")
        if roams and not fleeing and mind.rest_seconds > 0 and distance > RESTLESS_BLOCKS:
            return
        mind.rest_seconds = random.uniform(*REST_SECONDS)
        mind.grazing = not (fleeing or roams) and random.random() < GRAZING_CHANCE
        if distance > MAX_ACTIVITY_BLOCKS:
            return

        calm = not fleeing and (roams or not body.submerged)
        if calm and random.random() * distance**2 > FULL_ACTIVITY_BLOCKS**2:
            return

        lengths = ROUTE_BLOCKS
        if species and species.pack and calm and (leader := leader_of(self.world, entity, feet)) != entity:
            if route := route_to_leader(self.world, leader, species, feet, body):
                mind.follow(route, CATCHING_UP_PACE)
                return
            if roams:
                lengths = SCHOOL_ROUTE_BLOCKS

        away = feet - mind.danger
        spreads = FLEEING_SPREADS if fleeing else STROLLING_SPREADS
        if species and species.hostile and (way_back := _way_to_post(entity, feet)) is not None:
            away, spreads = way_back, FLEEING_SPREADS
        for spread in spreads:
            bearing = atan2(away.z, away.x) + random.uniform(-spread, spread)
            length = random.randint(*lengths)
            if species and roams:
                route = roaming_route(self.world, species, feet, body, bearing, length)
            else:
                route = self._straight_route(feet, body, bearing, length)
            if route:
                mind.follow(route, 1.0 if fleeing else STROLL_PACE)
                intent.pitch = 0
                return

    def _startle(self, hurt: Damaged) -> None:
        """A timid creature that was hurt flees. If it was attacked, so do the others of its kind nearby."""
        if not (found := esper.try_components(hurt.entity, Kind, Position)):
            return
        kind, position = found
        species = self.world.content.creatures.get(kind.name)
        if species is None or species.hostile or not species.timid:
            return
        attacker = esper.try_component(hurt.actor, Position) if hurt.actor else None
        radius = HERD_RADIUS_BLOCKS if attacker else 0
        danger = attacker.value if attacker else position.value
        for entity in self.world.nearby(position.value, radius, Mind, Kind):
            if esper.component_for_entity(entity, Kind) == kind:
                mind = esper.component_for_entity(entity, Mind)
                mind.flee_seconds = FLEE_SECONDS
                mind.danger = glm.dvec3(danger)
                mind.route = []

    def _straight_route(self, feet: glm.dvec3, body: Body, bearing: float, length: int) -> list[Cell]:
        """The cells along a bearing, as far as they are safe, with the next one last as `Mind` wants."""
        ground = Ground(self.world.blocks, body)
        start = here = standing_cell(feet)
        route = []
        for along in range(1, length + 1):
            x, y, z = here
            dx = start[0] + round(cos(bearing) * along) - x
            dz = start[2] + round(sin(bearing) * along) - z
            if not (dx or dz):
                continue
            cell = ground.step(here, dx, dz)
            if cell is None or cell[1] < y - MAX_DROP_BLOCKS:
                break
            if ground.kind(*cell) == FLUID and not body.submerged:
                break
            route.append(cell)
            here = cell
        route.reverse()
        return route


def _way_to_post(entity: int, feet: glm.dvec3) -> glm.dvec3 | None:
    """From a guard that has strayed to its post, which it takes up the first time that it is asked."""
    creature = esper.try_component(entity, Creature)
    if creature is None or not creature.persistent:
        return None
    creature.post = creature.post or cell_at(feet)
    way = middle_of(creature.post) - feet
    return way if glm.length(way.xz) > POST_RADIUS_BLOCKS else None
