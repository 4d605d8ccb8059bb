"""Creatures that can fight pick their prey, find their way to it, and attack.

The work is *time-sliced* in two ways, so that a crowd costs little on any one tick. Creatures take turns to
think, and their A* searches wait in a queue, of which the first advances by a few cells on each tick.
"""

import esper
from pyglm import glm

from components import Damaged, Kind, Mind, Position, Swung
from components.ecs import CachedQuery, components_by_type
from components.entities.creature import PURSUIT_BLOCKS
from components.voxels.grid import Cell
from systems.actions.attacks import RECOVERY_SECONDS
from systems.core.system import System
from systems.creatures.hunting import circling, senses
from systems.creatures.hunting.attacking import (
    aim_point,
    attack_range,
    brace,
    has_clear_arc,
    has_escaped,
    steer_attack,
)
from systems.creatures.hunting.hunter import HUNTER_COMPONENTS, Hunter
from systems.shared.physics.navigation import leads_to, straight_route, terrain_for
from systems.shared.physics.pathfinding import Search, standing_cell
from systems.shared.physics.piloting import halt
from systems.shared.physics.raycast import in_sight

THINK_INTERVAL_TICKS = 12
"""Each creature thinks on one tick in this many."""
CLOSE_BLOCKS = 9.0
"""Within this distance of prey that it can see, a creature corrects its course whenever it thinks."""
MIN_STRETCH_CELLS = 6
"""Far from its prey, a creature takes any straight stretch of this length towards it, and needs no search."""
ALERT_VOLUME = 2.5

SEARCH_CELLS_PER_TICK = 12
"""The budget for pathfinding, which all creatures share."""
REPATH_SECONDS = 0.8
"""The wait before a creature searches again. Each cell of its route adds a little to that."""
ROUTE_CELLS_PER_REPATH_SECOND = 10
REPATH_WHEN_BLOCKED_SECONDS = 4.0
"""It waits this much longer for each search in a row that has found no way, such as into a closed house."""
MAX_REPATH_SECONDS = 20.0


class HuntingSystem(System):
    """Reads players, blocks, `Damaged` and `Swung`. Writes a creature's `Mind` and `Intent`."""

    def __init__(self) -> None:
        self.hurts = self.world.events.reader(Damaged)
        self.swings = self.world.events.reader(Swung)
        self.searches: dict[int, Search] = {}
        """The path search of each creature that is waiting for a route, oldest first."""
        self.attackers: set[int] = set()
        """The creatures that are winding up, which have to be aimed on every tick."""
        self._turns_given = 0
        self._thinkers = CachedQuery((Mind, Kind), self._group_by_turn)

    def process(self, dt: float) -> None:
        world = self.world
        if self.hurts.queue or self.swings.queue:
            self._react_to_blows()

        hunters = []
        for entity, name in self._thinkers.get()[world.clock.ticks % THINK_INTERVAL_TICKS]:
            species = world.content.creatures.get(name)
            if species and species.armed and (hunter := self._hunter(entity)):
                hunters.append(hunter)
        if hunters:
            players = senses.targets(world)
            for hunter in hunters:
                self._think(hunter, players, dt * THINK_INTERVAL_TICKS)
        if self.attackers:
            for entity in sorted(self.attackers):
                self._go_on_attacking(entity)
        if self.searches:
            self._advance_oldest_search()

    def _react_to_blows(self) -> None:
        for hurt in self.hurts:
            senses.retaliate(self.world, hurt)
            if hurt.cause == "struck" and (hunter := self._hunter(hurt.entity)):
                brace(hunter)
        for swing in self.swings:
            if swing.entity in self.attackers and (hunter := self._hunter(swing.entity)):
                self._recover(hunter)

    def _group_by_turn(self) -> list[list[tuple[int, str]]]:
        """The creatures that think on each tick of the cycle, oldest first, with the names of their kinds.

        New creatures are given turns in rotation. Taking the turn from the entity's id would be simpler,
        but then any unrelated entity, by shifting the ids, would change what a creature does.
        """
        groups: list[list[tuple[int, str]]] = [[] for _ in range(THINK_INTERVAL_TICKS)]
        for entity, (mind, kind) in esper.get_components(Mind, Kind):
            if mind.think_turn is None:
                mind.think_turn = self._turns_given % THINK_INTERVAL_TICKS
                self._turns_given += 1
            groups[mind.think_turn].append((entity, kind.name))
        return groups

    def _hunter(self, entity: int) -> Hunter | None:
        """None for a creature that is gone, or cannot fight."""
        parts = components_by_type(entity)
        species = self.world.content.creatures.get(parts[Kind].name) if Kind in parts else None
        if not (species and species.armed and all(map(parts.__contains__, HUNTER_COMPONENTS))):
            return None
        return Hunter(entity, species, *map(parts.__getitem__, HUNTER_COMPONENTS))

    def _think(self, hunter: Hunter, players: list[senses.Target], dt: float) -> None:
        """Choose a creature's prey. Then attack it, circle it, or go nearer."""
        world, species, mind = self.world, hunter.species, hunter.mind
        prey = mind.prey = senses.choose_prey(world, hunter, players)
        if prey is None:
            self._rest(hunter)
            return
        if not mind.hunting:
            self._begin_hunt(hunter)

        eye, target = hunter.eye, aim_point(hunter, prey)
        distance = glm.distance(eye, target)
        seen = distance < senses.SIGHT_BLOCKS and in_sight(world.blocks, eye, target)
        if hunter.entity in self.attackers:
            if has_escaped(world, species, prey, distance, seen):
                self._stop_attacking(hunter)
            return
        _count_down(mind, dt)
        if mind.recovery_seconds > 0 or hunter.hand.melee_cooldown > 0:
            return
        near = seen and distance < circling.CIRCLING_WITHIN_BLOCKS
        if near and circling.circles(species) and not circling.take_turn(world, hunter):
            self.searches.pop(hunter.entity, None)
            circling.circle(world, hunter, prey)
        elif (
            seen
            and distance < attack_range(world, species, prey)
            and has_clear_arc(world, species, eye, target)
        ):
            self.searches.pop(hunter.entity, None)
            self.attackers.add(hunter.entity)
            mind.route = []
            mind.aim = target
            hunter.intent.attack = True
        else:
            self._approach(hunter, prey, distance, seen)

    def _rest(self, hunter: Hunter) -> None:
        """With no prey, a creature ends its hunt, and lies in wait if it is one that ambushes."""
        mind = hunter.mind
        if mind.hunting:
            mind.hunting = False
            mind.pursuit_blocks = PURSUIT_BLOCKS
            mind.route = []
            self.searches.pop(hunter.entity, None)
            self._stop_attacking(hunter)
        if hunter.species.ambush:
            _set_lurking(hunter, lurking=True)

    def _begin_hunt(self, hunter: Hunter) -> None:
        mind, species = hunter.mind, hunter.species
        mind.hunting = True
        mind.grazing = False
        mind.rest_seconds = 0.0
        mind.failed_searches = 0
        # Half of a pack circles each way, which surrounds the prey. A flier first gains height.
        mind.clockwise = (mind.think_turn or 0) % 2 == 0
        mind.wait_seconds = circling.TAKE_OFF_SECONDS if species.moves == "flies" else 0.0
        if mind.lurking:
            _set_lurking(hunter, lurking=False)
        pack = circling.pack_of(self.world, hunter) if species.pack else []
        first_of_pack = not any(other.hunting for other in pack)
        if first_of_pack and "alert" in species.sounds:
            self.world.play(species.sounds["alert"], hunter.eye, ALERT_VOLUME)
        for other in pack:
            if other.prey is None:
                other.prey = mind.prey
                other.pursuit_blocks = max(mind.pursuit_blocks, PURSUIT_BLOCKS + circling.CALL_BLOCKS / 2)

    def _go_on_attacking(self, entity: int) -> None:
        if (hunter := self._hunter(entity)) is None:
            self.attackers.remove(entity)
        elif hunter.mind.prey is None or not senses.can_be_hunted(hunter.mind.prey):
            self._stop_attacking(hunter)
        else:
            hunter.mind.route = []
            steer_attack(self.world, hunter, hunter.mind.prey)

    def _recover(self, hunter: Hunter) -> None:
        """After an attack, a creature keeps still for a moment. One that circles then draws off."""
        self._stop_attacking(hunter)
        mind = hunter.mind
        mind.recovery_seconds = RECOVERY_SECONDS
        mind.wait_seconds = RECOVERY_SECONDS + circling.WAIT_SECONDS
        mind.rest_seconds = 0.0
        # In a pack, the next one waits until this one has recovered.
        mind.turn_seconds = RECOVERY_SECONDS

    def _stop_attacking(self, hunter: Hunter) -> None:
        self.attackers.discard(hunter.entity)
        hunter.hand.engaged_for = 0.0
        hunter.intent.attack = False
        hunter.intent.pitch = 0.0
        halt(hunter.intent)

    def _approach(self, hunter: Hunter, prey: int, distance: float, seen: bool) -> None:
        """Go straight for the prey if nothing is in the way, which is cheap. Otherwise queue a search."""
        mind = hunter.mind
        due = mind.rest_seconds <= 0 and hunter.entity not in self.searches
        if not (due or (seen and (distance < CLOSE_BLOCKS or mind.failed_searches))):
            return
        terrain = terrain_for(self.world.blocks, hunter.body, hunter.species.moves)
        start = terrain.cell_of(hunter.position.value)
        goal = terrain.cell_of(esper.component_for_entity(prey, Position).value)
        if distance > CLOSE_BLOCKS:
            goal = circling.vantage(hunter.species, goal)
        route = straight_route(terrain, start, goal)
        if leads_to(route, goal):
            self.searches.pop(hunter.entity, None)
            _follow(mind, route)
        elif due and distance > senses.HEARING_BLOCKS and len(route) >= MIN_STRETCH_CELLS:
            _follow(mind, route)
        elif due:
            self.searches[hunter.entity] = Search(terrain, start, goal)

    def _advance_oldest_search(self) -> None:
        entity = next(iter(self.searches))
        if (route := self.searches[entity].advance(SEARCH_CELLS_PER_TICK)) is not None:
            del self.searches[entity]
            _start_route(entity, route)


def _count_down(mind: Mind, dt: float) -> None:
    """Advance a hunter's timers. One of a pack whose turn runs out goes back to circling."""
    mind.rest_seconds -= dt
    mind.recovery_seconds -= dt
    mind.braced_seconds -= dt
    mind.wait_seconds -= dt
    if 0 < mind.turn_seconds <= dt:
        mind.wait_seconds = max(mind.wait_seconds, circling.WAIT_SECONDS)
    mind.turn_seconds -= dt


def _set_lurking(hunter: Hunter, lurking: bool) -> None:
    """A creature that lies in wait sneaks, which is how animation and guests know of it."""
    hunter.mind.lurking = lurking
    hunter.mind.route = []
    hunter.intent.sneak = lurking
    hunter.body.sneaking = lurking


def _follow(mind: Mind, route: list[Cell]) -> None:
    mind.follow(route, 1.0)
    mind.failed_searches = 0
    mind.rest_seconds = REPATH_SECONDS + len(route) / ROUTE_CELLS_PER_REPATH_SECOND


def _start_route(entity: int, route: list[Cell]) -> None:
    """Give a creature the route that its search found, if the creature still exists."""
    if not (found := esper.try_components(entity, Mind, Position)):
        return
    mind, position = found
    # It has moved on during the search, so drop the cells that are already behind it.
    here = standing_cell(position.value)
    if here in route:
        del route[route.index(here) :]
    if route:
        _follow(mind, route)
    else:
        mind.route = []
        mind.failed_searches += 1
        mind.rest_seconds = min(REPATH_WHEN_BLOCKED_SECONDS * mind.failed_searches, MAX_REPATH_SECONDS)
