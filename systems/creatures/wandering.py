"""Creatures stroll, graze, and run from what hurts them."""

from functools import partial
from math import atan2, cos, sin, tau

import esper
from pyglm import glm

from components import Body, Damaged, Intent, Kind, Mind, Player, Position
from components.voxels.grid import Cell
from systems.core.system import System
from systems.shared.physics.pathfinding import FLUID, Ground, standing_cell

AWAKE_WITHIN, LIVELY_WITHIN = 64.0, 20.0
"""A creature that stands still costs nothing. So it strolls less the further it is from every player."""
STROLL = 0.4
"""The share of its speed."""
REST = (2.0, 9.0)
PANIC = 6.0
"""Seconds."""
STARTLES_WITHIN = 8.0


class WanderingSystem(System):
    """Reads `Damaged`. Gives a `Mind` with no prey its route: a straight run that keeps off cliffs."""

    def __init__(self) -> None:
        self.hurts = self.world.events.reader(Damaged)

    def process(self, dt: float) -> None:
        random = self.world.random
        for hurt in self.hurts:
            self._startle(hurt)
        players = [position.value for _, (_, position) in esper.get_components(Player, Position)]
        for _, (mind, position, body, intent) in esper.get_components(Mind, Position, Body, Intent):
            mind.fear -= dt
            if mind.route or mind.prey is not None:
                continue
            mind.rest -= dt
            if mind.rest > 0 and mind.fear <= 0 and not body.submerged:
                continue
            mind.rest, mind.grazing = random.uniform(*REST), mind.fear <= 0 and random.random() < 0.4
            distance = min(map(partial(glm.distance, position.value), players), default=0.0)
            calm = mind.fear <= 0 and not body.submerged
            if distance > AWAKE_WITHIN or (calm and random.random() * distance**2 > LIVELY_WITHIN**2):
                continue
            away = position.value - mind.danger
            spreads = (0.6, 1.5, 2.5, 3.2) if mind.fear > 0 else (tau, tau)
            for spread in spreads:
                bearing = atan2(away.z, away.x) + random.uniform(-spread, spread)
                if route := self._run(position.value, body, bearing, random.randint(3, 8)):
                    mind.follow(route, 1.0 if mind.fear > 0 else STROLL)
                    intent.pitch = 0
                    break

    def _startle(self, hurt: Damaged) -> None:
        """The one that was hurt flees, and if it was attacked, so does the rest of its herd."""
        if not (found := esper.try_components(hurt.entity, Kind, Position)):
            return
        kind, place = found
        species = self.world.content.creatures.get(kind.name)
        if species is None or species.hostile or not species.timid:
            return
        attacker = esper.try_component(hurt.actor, Position) if hurt.actor else None
        for entity in self.world.nearby(place.value, STARTLES_WITHIN if attacker else 0, Mind, Kind):
            if esper.component_for_entity(entity, Kind) == kind:
                mind = esper.component_for_entity(entity, Mind)
                mind.fear, mind.danger, mind.route = PANIC, +(attacker or place).value, []

    def _run(self, feet: glm.dvec3, body: Body, bearing: float, length: int) -> list[Cell]:
        ground, start = Ground(self.world.blocks, body), standing_cell(feet)
        route = [start]
        for along in range(1, length + 1):
            x, y, z = here = route[-1]
            dx, dz = start[0] + round(cos(bearing) * along) - x, start[2] + round(sin(bearing) * along) - z
            if not (dx or dz):
                continue
            cell = ground.step(here, dx, dz)
            if cell is None or cell[1] < y - 2 or (ground.kind(*cell) == FLUID and not body.submerged):
                break
            route.append(cell)
        return route[:0:-1]
