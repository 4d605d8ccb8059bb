"""Players join, die and respawn. Any other entity that dies drops its items and is deleted."""

from collections import Counter
from collections.abc import Iterable

import esper
from pyglm import glm

from components import (
    Appearance,
    Breath,
    Chatted,
    Creature,
    Dead,
    Died,
    DroppedItem,
    Equipment,
    Health,
    Hunger,
    Intent,
    Inventory,
    ItemStack,
    Joined,
    Kind,
    Phrase,
    Player,
    Position,
    Respawn,
    Respawned,
    Spilling,
    Workspace,
)
from components.ecs import components_by_type, entities_with_all
from components.entities.creature import Remains
from components.players.experience import Experience
from components.players.inventory import USUAL_DROP_SECONDS
from components.players.survival import Belongings
from components.transient import transient
from components.voxels.grid import cell_at
from systems.actions.creatures import hostile_near, is_persistent, species_of
from systems.actions.items import scatter
from systems.actions.ordering import position_key
from systems.actions.respawning import arrive_at, respawn_point
from systems.core.system import System
from systems.shared.items.mining import roll

DEATH_DROP_SECONDS = 1200.0
"""How long a dead player's items stay on the ground: long enough to walk back to them."""
SPILL_BLOCKS = 8.0
"""They scatter no further than this, unless something carries them off."""
EXPERIENCE_KEPT_SHARE = 0.5
"""What is left of it when a player dies and drops their belongings."""
BELONGINGS_CHECK_TICKS = 10
SAFE_RESPAWN_RADIUS_BLOCKS = 20.0
"""Hostile creatures this close to a player who respawns are deleted."""


@transient("_player_rows")
class LifeSystem(System):
    """Reads `Health`, `Died` and the `Respawn` action. Writes `Dead`. Emits `Joined` and `Respawned`."""

    _player_rows: object = None
    """The query that `known_players` was made from. esper gives the same list until that changes."""

    def __init__(self) -> None:
        self.known_players: set[int] = set()
        self.deaths = self.world.events.reader(Died)

    def process(self, dt: float) -> None:
        if (rows := esper.get_component(Player)) is not self._player_rows:
            self._player_rows = rows
            self._welcome_new_players()
        out_of_health = [entity for entity, health in esper.get_component(Health) if health.points <= 0]
        if out_of_health or self.deaths.queue:
            self._kill(out_of_health, self.known_players)
        for player, (_, intent) in esper.get_components(Player, Intent):
            if intent.actions and intent.take(Respawn) and esper.has_component(player, Dead):
                self._respawn(player)
        if self.world.clock.ticks % BELONGINGS_CHECK_TICKS == 0:
            for _, dead in esper.get_component(Dead):
                self._check_belongings(dead)

    def _welcome_new_players(self) -> None:
        players = entities_with_all(Player)
        for player in sorted(players - self.known_players):
            self.world.events.emit(Joined(player))
        self.known_players = players

    def _kill(self, out_of_health: list[int], players: set[int]) -> None:
        deaths = {death.entity: death for death in self.deaths}
        for entity in sorted(out_of_health, key=position_key):
            if not esper.has_component(entity, Dead):
                # There is no `Died` event if a mod wrote to `Health` directly.
                position = esper.try_component(entity, Position) or Position()
                death = deaths.get(entity) or Died(entity, glm.dvec3(position.value), None, "")
                self._die(death, entity in players)

    def _die(self, death: Died, is_player: bool) -> None:
        """Drop what an entity carried and its species' drops.

        Then mark a player `Dead`, or delete any other.
        """
        world = self.world
        entity = death.entity
        inventories = _inventories(entity)
        stacks = [stack for inventory in inventories for stack in inventory.slots if stack]
        if (creature := esper.try_component(entity, Creature)) and (species := species_of(world, entity)):
            fleece = species.fleece.drops if species.fleece and not creature.shorn_for else ()
            stacks += roll(species.drops + fleece, world.random)
        carried = _counts(stacks)
        hook = Spilling(entity, death.at, stacks, actor=death.actor, cause=death.cause)
        dropped = Counter[str]()
        belongings = Belongings.KEPT if stacks else Belongings.NONE
        if not (is_player and world.rules.keep_belongings) and world.allows(hook):
            for inventory in inventories:
                inventory.slots = [None] * len(inventory.slots)
            if experience := esper.try_component(entity, Experience):
                experience.points *= EXPERIENCE_KEPT_SHARE
            at = hook.at + glm.dvec3(0, 0.6, 0)
            items = [item for stack in hook.drops if (item := scatter(world, stack, at, entity, "spilt"))]
            drops = [esper.component_for_entity(item, DroppedItem) for item in items]
            for drop in drops if is_player else ():
                drop.seconds_left = DEATH_DROP_SECONDS
            if carried and _counts(drop.stack for drop in drops) == carried:
                belongings, dropped = Belongings.DROPPED, carried
            elif carried:
                belongings = Belongings.UNKNOWN
        if is_player:
            actor = components_by_type(death.actor) if death.actor and death.actor != entity else {}
            killer = actor[Kind].name if Kind in actor else ""
            rival = actor[Player].name if Player in actor else ""
            esper.add_component(entity, Dead(death.at, death.cause, killer, rival, belongings, dict(dropped)))
            return
        if appearance := esper.try_component(entity, Appearance):
            esper.create_entity(Remains(appearance), Position(death.at))
        esper.delete_entity(entity)

    def _check_belongings(self, dead: Dead) -> None:
        """Keep `Dead.belongings` true, as lava, a blast or another player takes what was dropped.

        Items merge and are reloaded, so they are counted by name: those nearby, or with a death's long life.
        """
        if not (dead.dropped and self.world.blocks.at(*cell_at(dead.at))):
            return
        lying = _counts(
            item.stack
            for _, (item, position) in esper.get_components(DroppedItem, Position)
            if item.seconds_left > USUAL_DROP_SECONDS or glm.distance(position.value, dead.at) < SPILL_BLOCKS
        )
        dropped = Counter(dead.dropped)
        if lying >= dropped:
            dead.belongings = Belongings.DROPPED
        else:
            dead.belongings = Belongings.PARTLY_GONE if lying & dropped else Belongings.GONE

    def _respawn(self, player: int) -> None:
        x, y, z = cell_at(esper.remove_component(player, Dead).at)
        self.world.events.emit(Chatted(Phrase("You died at x {x}, y {y}, z {z}.", x=x, y=y, z=z), to=player))
        health = esper.component_for_entity(player, Health)
        health.points = health.maximum
        esper.add_component(player, Hunger())
        esper.add_component(player, Breath())
        place = respawn_point(self.world, player)
        arrive_at(player, place)
        # Otherwise creatures that killed a player beside their spawn point would do so again and again.
        for hostile in hostile_near(self.world, place, SAFE_RESPAWN_RADIUS_BLOCKS):
            if is_persistent(self.world, hostile):
                continue
            self.world.show.puff(esper.component_for_entity(hostile, Position).value)
            esper.delete_entity(hostile)
        self.world.events.emit(Respawned(player))


def _counts(stacks: Iterable[ItemStack]) -> Counter[str]:
    counts = Counter[str]()
    for stack in stacks:
        counts[stack.item] += stack.count
    return counts


def _inventories(entity: int) -> list[Inventory]:
    """Every inventory that an entity has: its pack, armour, off hand, cursor and crafting grid."""
    found = []
    if pack := esper.try_component(entity, Inventory):
        found.append(pack)
    if equipment := esper.try_component(entity, Equipment):
        found += [equipment.worn, equipment.off_hand]
    if workspace := esper.try_component(entity, Workspace):
        found += [workspace.cursor, workspace.grid]
    return found
