"""Players arrive, die and come back. Anything else that dies leaves its drops and goes."""

from itertools import product
from math import hypot

import esper
from pyglm import glm

from components import (
    Appearance,
    Body,
    Breath,
    Creature,
    Dead,
    Died,
    DroppedItem,
    Equipment,
    Health,
    Home,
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
from components.creature import Remains
from components.grid import around, column_at, middle_of, moved
from systems.actions.items import scatter
from systems.actions.players import teleport
from systems.core.harvest import roll
from systems.core.paths import FLOOR, OPEN, SIDES, Ground, standing_cell
from systems.core.system import System

BELONGINGS_LAST = 1200.0
"""Seconds, which is long enough to walk back."""
SANCTUARY = 20.0
_NEAR = range(-8, 9)
NEAREST_FIRST = sorted(product(_NEAR, _NEAR, _NEAR), key=lambda step: hypot(*step))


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
            if intent.take(Respawn) and esper.has_component(player, Dead):
                self._respawn(player)

    def _die(self, death: Died, is_player: bool) -> None:
        world, entity = self.world, death.entity
        inventories = _inventories(entity)
        stacks = [stack for inventory in inventories for stack in inventory.slots if stack]
        creature, kind = esper.try_component(entity, Creature), esper.try_component(entity, Kind)
        if creature and kind and (species := world.content.creatures.get(kind.name)):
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
            known = death.actor is not None and esper.entity_exists(death.actor)
            killer = esper.try_component(death.actor, Kind) if death.actor is not None and known else None
            rival = esper.try_component(death.actor, Player) if death.actor is not None and known else None
            names = killer.name if killer else "", rival.name if rival else ""
            esper.add_component(entity, Dead(death.at, death.cause, *names))
            return
        if look := esper.try_component(entity, Appearance):
            esper.create_entity(Remains(look), Position(death.at))
        esper.delete_entity(entity)

    def _respawn(self, player: int) -> None:
        esper.remove_component(player, Dead)
        health = esper.component_for_entity(player, Health)
        health.points = health.maximum
        esper.add_component(player, Hunger())
        esper.add_component(player, Breath())
        teleport(
            player,
            bedside
            if (bedside := self._bedside(player)) is not None
            else self._firm_ground(player, self.world.spawn_point),
        )
        self._scare_off_hunters(player)
        self.world.events.emit(Respawned(player))

    def _scare_off_hunters(self, player: int) -> None:
        """Otherwise those that killed a player beside their spawn point would do so again and again."""
        world = self.world
        for entity in world.nearby(
            esper.component_for_entity(player, Position).value, SANCTUARY, Creature, Kind
        ):
            if (
                species := world.content.creatures.get(esper.component_for_entity(entity, Kind).name)
            ) and species.hostile:
                world.show.puff(esper.component_for_entity(entity, Position).value)
                esper.delete_entity(entity)

    def _firm_ground(self, player: int, wish: glm.dvec3) -> glm.dvec3:
        """The nearest place to stand, for the spawn point may have been dug out or built over since."""
        blocks, start = self.world.blocks, standing_cell(wish)
        for key in around(column_at(wish)):
            blocks.load(key)
        ground = Ground(blocks, esper.component_for_entity(player, Body))
        for step in NEAREST_FIRST:
            x, y, z = cell = moved(start, step)
            if ground.kind(x, y - 1, z) == FLOOR and ground.kind(x, y, z) == OPEN and ground.clear(x, y, z):
                return wish if cell == start else middle_of(cell, 0)
        return wish

    def _bedside(self, player: int) -> glm.dvec3 | None:
        if (home := esper.try_component(player, Home)) is None:
            return None
        blocks, (x, _, z) = self.world.blocks, home.bed
        for dx, dz in SIDES:
            blocks.load((x + dx >> 4, z + dz >> 4))
        if not ((bed := blocks.at(*home.bed)) and bed.definition.bed):
            esper.remove_component(player, Home)
            self.world.say("Your bed is gone.", player)
            return None
        ground = Ground(blocks, esper.component_for_entity(player, Body))
        beside = (
            cell for dx, dz in SIDES if (cell := ground.step(home.bed, dx, dz)) and cell[1] <= home.bed[1]
        )
        return middle_of(next(beside, (x, home.bed[1] + 1, z)), 0)


def _inventories(entity: int) -> list[Inventory]:
    pack, equipment = esper.try_component(entity, Inventory), esper.try_component(entity, Equipment)
    workspace = esper.try_component(entity, Workspace)
    found = [
        pack,
        equipment.worn if equipment else None,
        *((workspace.cursor, workspace.grid) if workspace else ()),
    ]
    return list(filter(None, found))
