"""Adding creatures around the players, up to a cap: animals by day, and hostile creatures in the dark."""

from collections import Counter
from math import cos, sin, tau

import esper
from pyglm import glm

from components import Intent, Player, Position
from components.content.creatures import Place
from components.voxels.grid import cell_at, middle_of
from systems.core.system import System
from systems.creatures.spawning import stalking
from systems.creatures.spawning.census import Counted, census
from systems.creatures.spawning.habitats import natives, place_counted_in, spawn_cells
from systems.shared.difficulty import challenge

# How far from a player a creature may appear: horizontally, and above or below.
MIN_SPAWN_BLOCKS = 24.0
MAX_SPAWN_BLOCKS = 46.0
MAX_STALKER_SPAWN_BLOCKS = 28.0
MAX_SPAWN_HEIGHT_BLOCKS = 20
GROUP_HEIGHT_BLOCKS = 4
"""How far above or below the last of its group a creature may appear."""

CAP_RADIUS_BLOCKS = 80.0
ANIMAL_CAPS: dict[Place, int] = {"surface": 12, "water": 8, "air": 4, "caves": 4}
"""Within the cap radius of each player. The caps of hostile creatures depend on the difficulty."""
MAX_HOSTILE_IN_WATER = 3
MAX_CREATURES = 60
"""In all the loaded world: of animals on the surface, and again of hostile creatures."""
MAX_OTHER_ANIMALS = 24
"""The same for those of the water, the air and the caves, which never rest and so cost more."""
MAX_PLAYERS_PER_RUN = 4
"""With more players than this, each run spawns around a random few of them."""

HOSTILE_ATTEMPTS: dict[Place, float] = {"surface": 0.2, "caves": 0.2, "air": 0.15, "water": 0.1}
ANIMAL_ATTEMPTS: dict[Place, float] = {"surface": 1.7, "water": 0.4, "air": 0.1, "caves": 0.1}
"""How many times a second a spot is tried for each player, in each kind of place."""
UNDER_THE_SKY: tuple[Place, ...] = ("surface", "air")
"""In these, hostile creatures spawn only at night, and animals only by day."""
FIRST_NIGHT_SHARE = 0.1
"""The share of the usual attempts that is made under the sky, on a player's first night."""


class SpawningSystem(System):
    """Reads players, blocks, light and the rules. Creates creatures whose species has `spawns`.

    Writes each player's `Threat`, and the `Mind.prey` of a creature that it sends after them.
    """

    def __init__(self) -> None:
        self.creatures: list[Counted] = []
        """The census of this run, to which each new creature is added."""

    def process(self, dt: float) -> None:
        world = self.world
        if not world.rules.spawning:
            return
        self.creatures = census(world)
        players = esper.get_components(Player, Position, Intent)
        if len(players) > MAX_PLAYERS_PER_RUN:
            players = world.random.sample(players, MAX_PLAYERS_PER_RUN)
        for player, (_, position, _) in players:
            self._spawn_around(player, position.value, dt)

    def _spawn_around(self, player: int, centre: glm.dvec3, dt: float) -> None:
        world = self.world
        threat = stalking.threat_to(world, player)
        spared = stalking.is_spared(world, threat)
        for place, per_second in ANIMAL_ATTEMPTS.items():
            in_season = place not in UNDER_THE_SKY or not world.clock.night
            if in_season and world.random.random() < per_second * dt:
                self._try_to_spawn(centre, place, hostile=False)
        for place, per_second in HOSTILE_ATTEMPTS.items():
            in_season = place not in UNDER_THE_SKY or world.clock.night
            share = FIRST_NIGHT_SHARE if spared and place in UNDER_THE_SKY else 1
            if in_season and world.random.random() < per_second * share * dt:
                self._try_to_spawn(centre, place, hostile=True, alone=spared)

        wanted = stalking.wants_stalker(world, player, centre, threat, self.creatures)
        if wanted and not stalking.send_stalker(world, player, centre, threat, self.creatures):
            # This one is sent on the next run.
            place = world.random.choice(UNDER_THE_SKY)
            self._try_to_spawn(centre, place, hostile=True, alone=spared, max_blocks=MAX_STALKER_SPAWN_BLOCKS)

    def _vacancies(self, centre: glm.dvec3, place: Place, hostile: bool) -> int:
        """How many more creatures a kind of place may have around a player."""
        world = self.world
        same_temper = [each for each in self.creatures if each.species.hostile == hostile]
        places = [place_counted_in(world, each.species, cell_at(each.at)) for each in same_temper]
        near = Counter(
            its_place
            for each, its_place in zip(same_temper, places, strict=True)
            if glm.distance(each.at, centre) < CAP_RADIUS_BLOCKS
        )
        if hostile:
            cap = challenge(world.rules).hostile_cap
            if place == "water":
                cap = min(cap, MAX_HOSTILE_IN_WATER)
            return min(cap - near["surface" if place == "air" else place], MAX_CREATURES - len(places))
        on_surface = places.count("surface")
        in_world = (
            MAX_CREATURES - on_surface if place == "surface" else MAX_OTHER_ANIMALS - len(places) + on_surface
        )
        return min(ANIMAL_CAPS[place] - near[place], in_world)

    def _try_to_spawn(
        self,
        centre: glm.dvec3,
        place: Place,
        *,
        hostile: bool,
        alone: bool = False,
        max_blocks: float = MAX_SPAWN_BLOCKS,
    ) -> None:
        """Put a group of one native species at a random spot around `centre`, if that spot suits them.

        With `alone`, the group is of one.
        """
        world, random = self.world, self.world.random
        if (vacancies := self._vacancies(centre, place, hostile)) <= 0:
            return
        bearing = random.uniform(0, tau)
        distance = random.uniform(MIN_SPAWN_BLOCKS, max_blocks)
        x, level, z = cell_at(centre + glm.dvec3(cos(bearing), 0, sin(bearing)) * distance)
        if not (weights := natives(world, place, hostile, world.biome_at(x, z))):
            return
        [name] = random.choices(list(weights), list(weights.values()))
        species = world.content.creatures[name]
        assert species.spawns is not None

        heights = range(level + MAX_SPAWN_HEIGHT_BLOCKS, level - MAX_SPAWN_HEIGHT_BLOCKS, -1)
        group_size = 1 if alone else random.randint(*sorted(species.spawns.group))
        for member in range(min(group_size, vacancies)):
            spots = [middle_of(cell, 0) for cell in spawn_cells(world, species, place, x, z, heights)]
            spots = [spot for spot in spots if not world.nearby(spot, MIN_SPAWN_BLOCKS, Player)]
            if spots:
                spot = random.choice(spots)
                creature = world.spawn(name, spot)
                self.creatures.append(Counted(creature, species, spot))
                esper.component_for_entity(creature, Intent).yaw = random.uniform(0, 360)
                heights = range(round(spot.y) - GROUP_HEIGHT_BLOCKS, round(spot.y) + GROUP_HEIGHT_BLOCKS + 1)
            elif member == 0:
                return
            # The next of the group goes within two blocks of this one, but not in the same place.
            x += random.choice((-2, -1, 1, 2))
            z += random.randint(-2, 2)
