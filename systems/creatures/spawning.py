"""Animals come by day and hostile creatures in the dark, up to a cap. Daylight ends the hostile ones."""

from math import cos, sin, tau

import esper
from pyglm import glm

from components import Body, Creature, Difficulty, Intent, Kind, Mind, Player, Position
from components.content.creatures import Species
from components.content.states import Filter
from components.voxels.grid import Cell, cell_at, middle_of
from systems.core.system import System
from systems.core.world import World
from systems.shared.physics.pathfinding import OPEN, Ground

NEAREST, FURTHEST, HEIGHTS = 24.0, 46.0, 20
"""How far from a player a creature may appear, and how far above or below."""
COUNTED_WITHIN, FORGOTTEN_BEYOND = 80.0, 72.0
MAX_ANIMALS, MAX_HOSTILE = 12, 7
"""Near each player. Hostile creatures in caves and in the open are capped apart."""
MAX_CREATURES = 60
"""In all the loaded world: of animals, and again of hostile creatures."""
PLAYERS_A_RUN = 4
HOSTILE_A_SECOND = 0.3
DARK = 7
"""The most sky light that a hostile creature can bear by day. It appears only where no torch reaches."""
FADING = 0.35
"""Its chance of fading away in each second of daylight."""
Census = list[tuple[int, Species, glm.dvec3]]


def sky_light(world: World, cell: Cell) -> int:
    return (world.blocks.light(*cell) or (0, 0))[0]


def creatures(world: World) -> Census:
    found = sorted(esper.get_components(Creature, Kind, Position))
    kinds = world.content.creatures
    return [
        (entity, kinds[kind.name], place.value) for entity, (_, kind, place) in found if kind.name in kinds
    ]


class SpawningSystem(System):
    """Reads light and the rules. Creates creatures that have `spawns`, out of each player's way."""

    def process(self, dt: float) -> None:
        world = self.world
        if not world.rules.spawning:
            return
        players, living = sorted(esper.get_components(Player, Position, Intent)), creatures(world)
        if len(players) > PLAYERS_A_RUN:
            players = world.random.sample(players, PLAYERS_A_RUN)
        for _, (_, position, _) in players:
            near = [(kind, at) for _, kind, at in living if glm.distance(at, position.value) < COUNTED_WITHIN]
            threat = world.rules.difficulty is not Difficulty.PEACEFUL
            if threat and world.random.random() < HOSTILE_A_SECOND * dt:
                in_the_open = [sky_light(world, cell_at(at)) > 0 for kind, at in near if kind.hostile]
                room = {side: MAX_HOSTILE - in_the_open.count(side) for side in (False, True)}
                self._try(position.value, room, living, hostile=True)
            elif not world.clock.night:
                room = {False: 0, True: MAX_ANIMALS - sum(not kind.hostile for kind, _ in near)}
                self._try(position.value, room, living, hostile=False)

    def _try(self, centre: glm.dvec3, room: dict[bool, int], living: Census, hostile: bool) -> None:
        """Put a group down at a random place, if it suits them. `room` is by whether it is in the open."""
        world, random = self.world, self.world.random
        kinds = {name: s for name, s in world.content.creatures.items() if s.spawns and s.hostile == hostile}
        left = MAX_CREATURES - sum(species.hostile == hostile for _, species, _ in living)
        if not kinds or left <= 0 or max(room.values()) <= 0:
            return
        [name] = random.choices(list(kinds), [s.spawns.weight for s in kinds.values() if s.spawns])
        species, bearing, distance = kinds[name], random.uniform(0, tau), random.uniform(NEAREST, FURTHEST)
        assert species.spawns is not None
        x, level, z = cell_at(centre + glm.dvec3(cos(bearing), 0, sin(bearing)) * distance)
        heights = range(level + HEIGHTS, level - HEIGHTS, -1)
        ground = Ground(world.blocks, Body(height=species.height))
        for _ in range(min(random.randint(*sorted(species.spawns.group)), left)):
            places = [(x, y, z) for y in heights if self._suits(species, ground, (x, y, z))]
            places = [cell for cell in places if room[sky_light(world, cell) > 0] > 0]
            if not places:
                return
            cell = random.choice(places)
            room[sky_light(world, cell) > 0] -= 1
            creature = world.spawn(name, middle_of(cell, 0))
            living.append((creature, species, middle_of(cell, 0)))
            esper.component_for_entity(creature, Intent).yaw = random.uniform(0, 360)
            x, z = x + random.choice((-2, -1, 1, 2)), z + random.randint(-2, 2)
            heights = range(cell[1] - 2, cell[1] + 3)

    def _suits(self, species: Species, ground: Ground, cell: Cell) -> bool:
        world, (x, y, z) = self.world, cell
        floor_block = world.blocks.at(x, y - 1, z)
        if not (floor_block and floor_block.filter is Filter.OPAQUE and floor_block.solids):
            return False
        if ground.kind(x, y, z) != OPEN or not ground.clear(x, y, z):
            return False
        if (light := world.blocks.light(x, y, z)) is None:
            return False
        if (
            species.spawns
            and species.spawns.on
            and floor_block.name not in world.content.named(species.spawns.on)
        ):
            return False
        sky, glow = light
        lit_right = not glow and (world.clock.night or not sky) if species.hostile else sky > DARK
        return lit_right and not world.nearby(middle_of(cell, 0), NEAREST, Player)


class FadingSystem(System):
    """Deletes hostile creatures: in daylight, far from every player, and in a peaceful world."""

    def process(self, dt: float) -> None:
        world = self.world
        players = [position.value for _, (_, position) in esper.get_components(Player, Position)]
        for entity, species, at in creatures(world):
            if not species.hostile:
                continue
            distance = min((glm.distance(at, player) for player in players), default=0.0)
            mind = esper.try_component(entity, Mind)
            sunlit = (
                not world.clock.night
                and sky_light(world, cell_at(at + glm.dvec3(0, species.height, 0))) > DARK
            )
            # One that lurks out of range makes room, now and then, for one that might be met.
            lurking = distance > NEAREST and mind is not None and mind.prey is None
            chance = FADING if sunlit else FADING / 20 if lurking else 0.0
            gone = world.rules.difficulty is Difficulty.PEACEFUL or distance > FORGOTTEN_BEYOND
            if gone or world.random.random() < chance * dt:
                esper.delete_entity(entity)
                world.show.puff(at + glm.dvec3(0, species.height / 2, 0), "#6a5f86")
