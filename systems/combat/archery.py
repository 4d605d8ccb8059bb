"""Shooting: a player releases a drawn bow, or a ranged creature finishes taking aim."""

import esper
from pyglm import glm

from components import (
    Body,
    Creature,
    Equipment,
    Hand,
    Intent,
    Inventory,
    ItemReleased,
    ItemUsed,
    Kind,
    Phrase,
    Projectile,
    Swung,
)
from components.entities.enchanted_shot import EnchantedShot
from components.players.player import FULL_DRAW_SECONDS
from systems.actions.attacks import attacks_by_shooting, wind_up
from systems.actions.items import use_up, wear
from systems.actions.launching import shoot
from systems.actions.ordering import position_key
from systems.actions.players import is_creative
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.items.enchantments import effects_of
from systems.shared.physics.raycast import eye_of

MIN_DRAW_STRENGTH = 0.2
"""A bow that is released at less than this fraction of a full draw does not shoot."""
CREATURE_AIM_ERROR = 0.035
"""The standard deviation of the error that is added to each axis of a creature's unit aim vector."""


def _is_anyone_attacking(system: System) -> bool:
    # `CombatSystem` has just read this same query, so its rows are still in the processor's cache.
    for _, (hand, intent, _) in esper.get_components(Hand, Intent, Body):
        if intent.attack or hand.engaged_for:
            return True
    return False


@run_if(has_events, _is_anyone_attacking)
class ArcherySystem(System):
    """Creates a `Projectile` for each shot.

    Reads `ItemUsed` and `ItemReleased` for bows, and the `Intent.attack` of a creature that `shoots`.
    Writes a creature's `Hand.engaged_for` and a player's `Inventory`. Emits `Swung`.
    """

    def __init__(self) -> None:
        self.draws = self.world.events.reader(ItemUsed, item="#shoots")
        self.releases = self.world.events.reader(ItemReleased, item="#shoots")

    def process(self, dt: float) -> None:
        world = self.world
        for draw in self.draws:
            world.play("bow_draw", eye_of(draw.actor))
        for release in self.releases:
            self._player_shoots(release)
        shots = {}
        for entity, (hand, intent, _) in esper.get_components(Hand, Intent, Body):
            if not ((intent.attack or hand.engaged_for) and esper.has_components(entity, Creature, Kind)):
                continue
            species = world.content.creatures.get(esper.component_for_entity(entity, Kind).name)
            if not (species and species.shoots and attacks_by_shooting(world, entity, species, intent)):
                continue
            if not intent.attack:
                hand.engaged_for = 0.0
            elif wind_up(world, entity, species, hand, dt):
                shots[entity] = (species.shoots, intent.looking)
        for entity in sorted(shots, key=position_key):
            projectile, looking = shots[entity]
            error = glm.dvec3(*(world.random.gauss(0, CREATURE_AIM_ERROR) for _ in range(3)))
            shoot(world, projectile, eye_of(entity), looking + error, entity)
            world.events.emit(Swung(entity))

    def _player_shoots(self, release: ItemReleased) -> None:
        """Shoot as hard as the bow was drawn. In survival, this uses up ammunition and wears the bow."""
        world = self.world
        player = release.actor
        kind = world.content.item_definition(release.item).shoots
        strength = min(release.seconds / FULL_DRAW_SECONDS, 1)
        if kind is None or strength < MIN_DRAW_STRENGTH:
            return
        ammunition = None if is_creative(player) else world.content.projectiles[kind].item
        if ammunition:
            quiver = _quiver(player, ammunition)
            slot = _slot_with(quiver, ammunition)
            if slot is None:
                world.say(
                    Phrase(
                        "You have nothing to shoot. You need: {item}.",
                        item=Phrase(world.content.title(ammunition)),
                    ),
                    player,
                )
                return
            use_up(world, player, slot, inventory=quiver)
        looking = esper.component_for_entity(player, Intent).looking
        shot = shoot(world, kind, eye_of(player) - glm.dvec3(0, 0.1, 0), looking, player, strength)
        esper.component_for_entity(shot, Projectile).recoverable = bool(ammunition)
        bow = esper.component_for_entity(player, Inventory).slots[release.slot]
        if effects := effects_of(world.content, bow):
            pierces = sum(effect.pierces for effect in effects)
            esper.add_component(shot, EnchantedShot(pierces, any(effect.returns for effect in effects)))
        wear(world, player, release.slot)


def _quiver(player: int, ammunition: str) -> Inventory:
    """Where a player takes ammunition from: the off hand if it has any, and otherwise the pack."""
    equipment = esper.try_component(player, Equipment)
    if equipment and equipment.off_hand.count(ammunition):
        return equipment.off_hand
    return esper.component_for_entity(player, Inventory)


def _slot_with(inventory: Inventory, item: str) -> int | None:
    """The first slot that holds an item."""
    for slot, stack in enumerate(inventory.slots):
        if stack and stack.item == item:
            return slot
    return None
