"""Spawning and despawning: how many creatures there are, and where.

Animals come by day and hostile creatures in the dark, up to a cap. Daylight removes the hostile ones.
"""

from enum import Enum, auto
from math import cos, sin, tau

import esper
from pyglm import glm

from components import Body, Creature, Difficulty, Intent, Kind, Mind, Player, Position
from components.content.creatures import Species
from components.content.states import LightFilter
from components.voxels.grid import Cell, cell_at, middle_of
from systems.core.system import System
from systems.core.world import World
from systems.shared.physics.pathfinding import OPEN, Ground

# How far from a player a creature may appear: horizontally, and above or below.
MIN_SPAWN_BLOCKS = 24.0
MAX_SPAWN_BLOCKS = 46.0
MAX_SPAWN_HEIGHT_BLOCKS = 20

CAP_RADIUS_BLOCKS = 80.0
MAX_ANIMALS = 12
"""Within the cap radius of each player."""
MAX_HOSTILE = 7
"""Within the cap radius of each player. Those in caves and those outdoors each have a cap of this size."""
MAX_CREATURES = 60
"""In all the loaded world: of animals, and again of hostile creatures."""
MAX_PLAYERS_PER_RUN = 4
"""With more players than this, each run spawns around a random few of them."""
HOSTILE_ATTEMPTS_PER_SECOND = 0.3
MAX_DARK_SKY_LIGHT = 7
"""The most sky light that a hostile creature can bear by day. An animal needs more than this to spawn."""

DESPAWN_BLOCKS = 72.0
"""A hostile creature that is further than this from every player is removed at once."""
SUNLIT_DESPAWN_CHANCE = 0.35
"""A hostile creature's chance of being removed in each second of daylight."""
IDLE_DESPAWN_CHANCE = SUNLIT_DESPAWN_CHANCE / 20
"""The same for one that is far off and has no prey. That makes room for another, which might be met."""
DESPAWN_PUFF_COLOR = "#6a5f86"

Creatures = list[tuple[int, Species, glm.dvec3]]
"""Each one's entity, species and position."""


class Habitat(Enum):
    """Whether any sky light reaches a place. Each habitat has a cap of its own."""

    OUTDOORS = auto()
    CAVE = auto()


def _sky_light(world: World, cell: Cell) -> int:
    light = world.blocks.light(*cell)
    return light[0] if light else 0


def _habitat(world: World, cell: Cell) -> Habitat:
    return Habitat.OUTDOORS if _sky_light(world, cell) > 0 else Habitat.CAVE


def _loaded_creatures(world: World) -> Creatures:
    """Every creature of a known species, oldest first so that random draws do not depend on esper's order."""
    species = world.content.creatures
    return [
        (entity, species[kind.name], position.value)
        for entity, (_, kind, position) in sorted(esper.get_components(Creature, Kind, Position))
        if kind.name in species
    ]


class SpawningSystem(System):
    """Reads players, blocks, light and the rules. Creates creatures whose species has `spawns`."""

    def process(self, dt: float) -> None:
        world = self.world
        if not world.rules.spawning:
            return
        creatures = _loaded_creatures(world)
        players = sorted(esper.get_components(Player, Position, Intent))
        if len(players) > MAX_PLAYERS_PER_RUN:
            players = world.random.sample(players, MAX_PLAYERS_PER_RUN)
        peaceful = world.rules.difficulty is Difficulty.PEACEFUL
        for _, (_, position, _) in players:
            centre = position.value
            near = [(kind, at) for _, kind, at in creatures if glm.distance(at, centre) < CAP_RADIUS_BLOCKS]
            if not peaceful and world.random.random() < HOSTILE_ATTEMPTS_PER_SECOND * dt:
                vacancies = {Habitat.OUTDOORS: MAX_HOSTILE, Habitat.CAVE: MAX_HOSTILE}
                for kind, at in near:
                    if kind.hostile:
                        vacancies[_habitat(world, cell_at(at))] -= 1
                self._try_to_spawn_group(centre, vacancies, creatures, hostile=True)
            elif not world.clock.night:
                animals = sum(1 for kind, _ in near if not kind.hostile)
                vacancies = {Habitat.OUTDOORS: MAX_ANIMALS - animals, Habitat.CAVE: 0}
                self._try_to_spawn_group(centre, vacancies, creatures, hostile=False)

    def _try_to_spawn_group(
        self, centre: glm.dvec3, vacancies: dict[Habitat, int], creatures: Creatures, hostile: bool
    ) -> None:
        """Put a group of one random species at a random place around `centre`, if that place suits them.

        `vacancies` is how many more each habitat may have. Each new creature is added to `creatures`.
        """
        world, random = self.world, self.world.random
        weights = {
            name: species.spawns.weight
            for name, species in world.content.creatures.items()
            if species.spawns and species.hostile == hostile
        }
        world_vacancies = MAX_CREATURES - sum(1 for _, species, _ in creatures if species.hostile == hostile)
        if not weights or world_vacancies <= 0 or max(vacancies.values()) <= 0:
            return
        [name] = random.choices(list(weights), list(weights.values()))
        species = world.content.creatures[name]
        assert species.spawns is not None

        bearing = random.uniform(0, tau)
        distance = random.uniform(MIN_SPAWN_BLOCKS, MAX_SPAWN_BLOCKS)
        x, level, z = cell_at(centre + glm.dvec3(cos(bearing), 0, sin(bearing)) * distance)
        heights = range(level + MAX_SPAWN_HEIGHT_BLOCKS, level - MAX_SPAWN_HEIGHT_BLOCKS, -1)
        ground = Ground(world.blocks, Body(height=species.height))
        group_size = random.randint(*sorted(species.spawns.group))
        for _ in range(min(group_size, world_vacancies)):
            places = [(x, y, z) for y in heights if self._can_spawn_at(species, ground, (x, y, z))]
            places = [cell for cell in places if vacancies[_habitat(world, cell)] > 0]
            if not places:
                return
            cell = random.choice(places)
            vacancies[_habitat(world, cell)] -= 1
            creature = world.spawn(name, middle_of(cell, 0))
            creatures.append((creature, species, middle_of(cell, 0)))
            esper.component_for_entity(creature, Intent).yaw = random.uniform(0, 360)
            # The next of the group goes within two blocks of this one, but not in the same place.
            x += random.choice((-2, -1, 1, 2))
            z += random.randint(-2, 2)
            heights = range(cell[1] - 2, cell[1] + 3)

    def _can_spawn_at(self, species: Species, ground: Ground, cell: Cell) -> bool:
        """Whether a cell has the right floor, room to stand, the right light and no player near it."""
        world = self.world
        x, y, z = cell
        floor_block = world.blocks.at(x, y - 1, z)
        if not (floor_block and floor_block.filter is LightFilter.OPAQUE and floor_block.solids):
            return False
        if ground.kind(x, y, z) != OPEN or not ground.clear(x, y, z):
            return False
        if (light := world.blocks.light(x, y, z)) is None:
            return False
        wanted_floor = species.spawns.on if species.spawns else None
        if wanted_floor and floor_block.name not in world.content.named(wanted_floor):
            return False
        sky_light, block_light = light
        if species.hostile:
            # Never where a torch reaches, and by day only where the sky does not.
            light_suits = block_light == 0 and (world.clock.night or sky_light == 0)
        else:
            light_suits = sky_light > MAX_DARK_SKY_LIGHT
        return light_suits and not world.nearby(middle_of(cell, 0), MIN_SPAWN_BLOCKS, Player)


class FadingSystem(System):
    """Reads players, light and the rules. Deletes (despawns) hostile creatures.

    They go in daylight, when far from every player, and in a peaceful world.
    """

    def process(self, dt: float) -> None:
        world = self.world
        players = [position.value for _, (_, position) in esper.get_components(Player, Position)]
        peaceful = world.rules.difficulty is Difficulty.PEACEFUL
        for entity, species, at in _loaded_creatures(world):
            if not species.hostile:
                continue
            distance = min((glm.distance(at, player) for player in players), default=0.0)
            chance = self._chance_per_second(entity, at + glm.dvec3(0, species.height, 0), distance)
            if peaceful or distance > DESPAWN_BLOCKS or world.random.random() < chance * dt:
                esper.delete_entity(entity)
                world.show.puff(at + glm.dvec3(0, species.height / 2, 0), DESPAWN_PUFF_COLOR)

    def _chance_per_second(self, entity: int, head: glm.dvec3, player_distance: float) -> float:
        if not self.world.clock.night and _sky_light(self.world, cell_at(head)) > MAX_DARK_SKY_LIGHT:
            return SUNLIT_DESPAWN_CHANCE
        mind = esper.try_component(entity, Mind)
        if player_distance > MIN_SPAWN_BLOCKS and mind is not None and mind.prey is None:
            return IDLE_DESPAWN_CHANCE
        return 0.0
