"""The enchantments that act after a dig or a blow, and those on boots that allow another jump.

The others act where their subject is: in `change_drops`, `ProjectileSystem` and `damage`.
"""

import esper
from pyglm import glm

from components import BlockBroken, Body, Creature, Equipment, Intent, Position
from components.content.enchantments import GLINT_COLOR, Chain
from components.entities.intent import look_direction
from components.events.melee import Struck
from systems.actions.building import break_block
from systems.actions.creatures import species_of
from systems.actions.health import damage, knock_back
from systems.actions.items import held, wear, wielded
from systems.actions.ordering import position_key
from systems.actions.players import is_creative
from systems.core.run_conditions import has_events, once_in, run_if
from systems.core.system import System
from systems.gear.enchantments.chains import chained_cells
from systems.shared.items.enchantments import effects_of
from systems.shared.items.mining import harvests
from systems.shared.items.repair import uses_left
from systems.shared.items.weapons import weapon_damage
from systems.shared.physics.raycast import eye_of, in_sight

SWEEP_REACH_BLOCKS = 3.5
SWEEP_KNOCKBACK = 0.8
SWEEP_SPARK_DEGREES = range(-60, 61, 20)
ARMOR_CHECK_TICKS = 20


@run_if(has_events, once_in(ARMOR_CHECK_TICKS))
class EnchantmentSystem(System):
    """Reads `BlockBroken`, `Struck` and `Equipment`. Writes blocks, `Health` and `Body.air_jumps`."""

    def __init__(self) -> None:
        self.breaks = self.world.events.reader(BlockBroken)
        self.blows = self.world.events.reader(Struck)

    def process(self, dt: float) -> None:
        content = self.world.content
        for broken in list(self.breaks):
            if broken.cause == "dug" and broken.actor is not None and esper.entity_exists(broken.actor):
                for effect in effects_of(content, held(broken.actor)):
                    if effect.chain:
                        self._break_chain(broken, broken.actor, effect.chain)
        for blow in self.blows:
            effects = effects_of(content, held(blow.actor)) if esper.entity_exists(blow.actor) else []
            if share := sum(effect.sweep for effect in effects):
                self._sweep(blow, share)
        if self.world.clock.ticks % ARMOR_CHECK_TICKS == 0:
            for _, (equipment, body) in esper.get_components(Equipment, Body):
                jumps = sum(effect.air_jumps for effect in effects_of(content, *equipment.worn.slots))
                if jumps != body.air_jumps:
                    body.air_jumps = jumps

    def _break_chain(self, broken: BlockBroken, player: int, chain: Chain) -> None:
        """Break the rest of a tree or a vein, unless the player sneaks. The tool's last use is spared."""
        world = self.world
        content = world.content
        intent = esper.component_for_entity(player, Intent)
        tool = wielded(world, player)
        is_accepted = any(broken.block in content.named(pattern) for pattern in chain.accepts)
        if intent.sneak or not (is_accepted and harvests(content, content.blocks[broken.block], tool)):
            return
        for cell in chained_cells(world.blocks, broken.cell, broken.block, chain):
            stack = held(player)
            if stack is None or (content.uses(stack.item) and uses_left(content, stack) <= 1):
                break
            if break_block(world, cell, player, "chained", drops=not is_creative(player), tool=tool):
                wear(world, player, intent.slot)

    def _sweep(self, blow: Struck, share: float) -> None:
        """Strike the other hostile creatures that are in front of a player, within reach and in sight."""
        world = self.world
        player = blow.actor
        eye = eye_of(player)
        feet = esper.component_for_entity(player, Position).value
        yaw = esper.component_for_entity(player, Intent).yaw
        points = share * weapon_damage(world.content, wielded(world, player))
        world.play("sweep", eye)
        for degrees in SWEEP_SPARK_DEGREES:
            spark = eye + look_direction(yaw + degrees, -12) * 1.8
            world.show.particles(spark, GLINT_COLOR, 3, 0.4, 0.3, size=0.07, weight=0)
        for other in sorted(world.nearby(feet, SWEEP_REACH_BLOCKS, Creature, Body), key=position_key):
            species = species_of(world, other)
            offset = esper.component_for_entity(other, Position).value - feet
            is_enemy = other != blow.entity and species is not None and species.hostile
            is_exposed = glm.dot(offset, look_direction(yaw, 0)) > 0 and in_sight(
                world.blocks, eye, eye_of(other)
            )
            if is_enemy and is_exposed and damage(world, other, points, player, "struck"):
                knock_back(other, offset, SWEEP_KNOCKBACK)
