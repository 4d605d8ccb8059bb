"""Players arrive, die and come back. Anything else that dies leaves its drops and goes."""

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
    Joined,
    Kind,
    Player,
    Position,
    Respawn,
    Respawned,
    Spilling,
    Workspace,
)
from components.entities.creature import Remains
from components.voxels.grid import cell_at
from systems.actions.creatures import hostile_near, species_of
from systems.actions.items import scatter
from systems.actions.players import teleport
from systems.core.system import System
from systems.player.death.respawn_point import respawn_point
from systems.shared.items.mining import roll

BELONGINGS_LAST = 1200.0
"""Seconds, which is long enough to walk back."""
SANCTUARY = 20.0


class LifeSystem(System):
    """Reads `Health` and `Died`, and takes `Respawn`. Writes `Dead`. Emits `Joined` and `Respawned`."""

    def __init__(self) -> None:
        self.present: set[int] = set()
        self.deaths = self.world.events.reader(Died)

    def process(self, dt: float) -> None:
        players = {entity for entity, _ in esper.get_component(Player)}
        for player in sorted(players - self.present):
            self.world.events.emit(Joined(player))
        self.present = players
        deaths = {death.entity: death for death in self.deaths}
        for entity in sorted(entity for entity, health in esper.get_component(Health) if health.points <= 0):
            if not esper.has_component(entity, Dead):
                at = +(esper.try_component(entity, Position) or Position()).value
                self._die(deaths.get(entity, Died(entity, at, None, "")), entity in players)
        for player, (_, intent) in esper.get_components(Player, Intent):
            if intent.actions and intent.take(Respawn) and esper.has_component(player, Dead):
                self._respawn(player)

    def _die(self, death: Died, is_player: bool) -> None:
        world, entity = self.world, death.entity
        inventories = _inventories(entity)
        stacks = [stack for inventory in inventories for stack in inventory.slots if stack]
        if (creature := esper.try_component(entity, Creature)) and (species := species_of(world, entity)):
            fleece = species.fleece.drops if species.fleece and not creature.shorn_for else ()
            stacks += roll(species.drops + fleece, world.random)
        hook = Spilling(entity, death.at, stacks, actor=death.actor, cause=death.cause)
        if not (is_player and world.rules.keep_belongings) and world.allows(hook):
            for inventory in inventories:
                inventory.slots = [None] * len(inventory.slots)
            for stack in hook.drops:
                item = scatter(world, stack, hook.at + glm.dvec3(0, 0.6, 0), entity, "spilt")
                if item is not None and is_player:
                    esper.component_for_entity(item, DroppedItem).seconds_left = BELONGINGS_LAST
        if is_player:
            killer = esper.try_component(death.actor, Kind) if death.actor else None
            rival = esper.try_component(death.actor, Player) if death.actor else None
            names = killer.name if killer else "", rival.name if rival else ""
            esper.add_component(entity, Dead(death.at, death.cause, *names))
            return
        if look := esper.try_component(entity, Appearance):
            esper.create_entity(Remains(look), Position(death.at))
        esper.delete_entity(entity)

    def _respawn(self, player: int) -> None:
        x, y, z = cell_at(esper.remove_component(player, Dead).at)
        self.world.events.emit(Chatted(f"You died at x {x}, y {y}, z {z}.", to=player))
        health = esper.component_for_entity(player, Health)
        health.points = health.maximum
        esper.add_component(player, Hunger())
        esper.add_component(player, Breath())
        teleport(player, place := respawn_point(self.world, player))
        # Otherwise those that killed a player beside their spawn point would do so again and again.
        for hunter in hostile_near(self.world, place, SANCTUARY):
            self.world.show.puff(esper.component_for_entity(hunter, Position).value)
            esper.delete_entity(hunter)
        self.world.events.emit(Respawned(player))


def _inventories(entity: int) -> list[Inventory]:
    pack, equipment = esper.try_component(entity, Inventory), esper.try_component(entity, Equipment)
    workspace = esper.try_component(entity, Workspace)
    found = [
        pack,
        equipment.worn if equipment else None,
        *((workspace.cursor, workspace.grid) if workspace else ()),
    ]
    return list(filter(None, found))
