"""Melee attacks, by players and creatures alike."""

import esper

from components import Body, Creature, Hand, Health, Intent, Kind, Player, Striking, Swung
from components.events.melee import Struck
from systems.actions import attacks
from systems.actions.creatures import species_of
from systems.actions.health import damage, knock_back
from systems.actions.items import wear, wielded
from systems.actions.pointing import entity_pointed_at
from systems.core.system import System
from systems.shared.items.weapons import weapon_damage

PLAYER_COOLDOWN_SECONDS = 0.45
FALLING_DAMAGE_FACTOR = 1.5
"""A player who attacks while falling lands a critical hit."""
SPRINT_KNOCKBACK_FACTOR = 1.6


class CombatSystem(System):
    """Damages and knocks back the body that an attacker is looking at.

    Reads `Intent.attack`. Writes the cooldown in the attacker's `Hand`, and the victim's `Health` and
    `Velocity`. Emits `Swung` and `Struck`. An attack is a raycast from the eyes (hitscan), so nothing
    can strike through a wall. A creature winds up first, and one that `bursts` does that in place of a blow.
    """

    def process(self, dt: float) -> None:
        for entity, (hand, intent, body) in esper.get_components(Hand, Intent, Body):
            if not (intent.attack or hand.melee_cooldown or hand.engaged_for):
                continue
            if hand.melee_cooldown > 0:
                hand.melee_cooldown -= dt
            elif intent.attack and not body.paused and esper.has_component(entity, Player):
                self._player_strikes(entity, hand, intent, body)
            elif (intent.attack or hand.engaged_for) and esper.has_component(entity, Creature):
                self._creature_attacks(entity, hand, intent, dt)

    def _player_strikes(self, player: int, hand: Hand, intent: Intent, body: Body) -> None:
        world = self.world
        victim = entity_pointed_at(world, player, intent, [Health, Kind])
        if victim is None or intent.guarding:
            return
        weapon = wielded(world, player)
        points = weapon_damage(world.content, weapon)
        if body.fallen > 0:
            points *= FALLING_DAMAGE_FACTOR
        hand.melee_cooldown = PLAYER_COOLDOWN_SECONDS
        world.events.emit(Swung(player))
        if self._strike(player, victim, points):
            knock_back(victim, intent.looking, SPRINT_KNOCKBACK_FACTOR if body.sprinting else 1)
            if weapon.tool:
                wear(world, player, intent.slot)

    def _creature_attacks(self, entity: int, hand: Hand, intent: Intent, dt: float) -> None:
        """A blow is finished once it is begun, but a creature can stop before it bursts."""
        world = self.world
        species = species_of(world, entity)
        if (
            species is None
            or not species.armed
            or attacks.attacks_by_shooting(world, entity, species, intent)
        ):
            return
        if species.bursts and not intent.attack:
            hand.engaged_for = 0.0
            return
        if not attacks.wind_up(world, entity, species, hand, dt):
            return
        if species.bursts:
            attacks.burst(world, entity, species.bursts)
            return
        hand.melee_cooldown = attacks.RECOVERY_SECONDS
        world.events.emit(Swung(entity))
        victim = attacks.victim_in_reach(world, entity, species, intent)
        if victim is not None and self._strike(entity, victim, species.damage):
            knock_back(victim, intent.looking)

    def _strike(self, attacker: int, victim: int, points: float) -> bool:
        """Run the `Striking` hook and do the damage. Returns whether the victim was hurt."""
        hook = Striking(victim, points, actor=attacker, cause="struck")
        if not (self.world.allows(hook) and esper.entity_exists(victim)):
            return False
        self.world.events.emit(Struck(victim, attacker))
        return damage(self.world, victim, hook.points, attacker, "struck")
