"""Sound and particle effects for gameplay events, such as a block breaking or a creature being hurt."""

import esper
from pyglm import glm

from components import (
    BlockBroken,
    BlockHit,
    BlockPlaced,
    Body,
    Damaged,
    Exploded,
    Health,
    ItemCrafted,
    ItemPickedUp,
    Player,
    Position,
)
from components.voxels.grid import middle_of
from systems.actions.creatures import species_of
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System

QUIET_CAUSES = ("exploded", "lit", "washed")
"""Blocks broken by these get no effect, since a blast, a fuse or a flood has a sound of its own."""


@run_if(has_events)
class EffectsSystem(System):
    """Reads the events of digging, building, crafting and fighting. Emits `Sound`, and shows particles."""

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.hits = reader(BlockHit)
        self.broken = reader(BlockBroken)
        self.placed = reader(BlockPlaced)
        self.pickups = reader(ItemPickedUp)
        self.crafts = reader(ItemCrafted)
        self.hurts = reader(Damaged)
        self.blasts = reader(Exploded)

    def process(self, dt: float) -> None:
        world = self.world
        show = world.show
        for hit in self.hits:
            self._play_block_sound("dig", hit.block, hit.hit.point)
            show.particles(
                hit.hit.point + glm.dvec3(*hit.hit.normal) * 0.08,
                count=4,
                speed=1.3,
                seconds=0.4,
                size=0.06,
                like=hit.block,
            )
        for broken in self.broken:
            if broken.cause not in QUIET_CAUSES:
                volume = 0.3 if broken.cause == "decayed" else 1
                self._play_block_sound("break", broken.block, middle_of(broken.cell), volume)
                show.particles(middle_of(broken.cell), count=26, speed=2.0, seconds=0.55, like=broken.block)
        for placed in self.placed:
            self._play_block_sound("place", placed.block, middle_of(placed.cell))
        for sound, reader in (("pickup", self.pickups), ("craft", self.crafts)):
            for player in sorted({event.player for event in reader}):
                world.play(sound, esper.component_for_entity(player, Position).value)
        for hurt in self.hurts:
            if esper.entity_exists(hurt.entity) and esper.has_components(hurt.entity, Position, Health):
                self._play_hurt_sounds(hurt)
        for blast in self.blasts:
            world.play("explosion", blast.at, volume=4)
            # A yellow flash, orange flames, and grey smoke that rises.
            show.particles(blast.at, "#ffd27a", 30, 2.6 * blast.power, 0.35, size=0.7, weight=0)
            show.particles(blast.at, "#f08a3c", 30, 1.8 * blast.power, 0.5, size=0.6, weight=0)
            show.particles(blast.at, "#77706c", 40, 0.7 * blast.power, 1.4, size=0.8, weight=-0.2)

    def _play_block_sound(self, act: str, block: str, at: glm.dvec3, volume: float = 1) -> None:
        """Play the sound of a block's material for an act: `dig`, `break` or `place`."""
        if (definition := self.world.content.blocks.get(block)) and not definition.fluid:
            self.world.play(f"{act}_{definition.material}", at, volume)

    def _play_hurt_sounds(self, hurt: Damaged) -> None:
        """Play the sound of the impact, and then the voice of the player or the creature."""
        world = self.world
        entity = hurt.entity
        body = esper.try_component(entity, Body) or Body()
        species = species_of(world, entity)
        at = esper.component_for_entity(entity, Position).value + glm.dvec3(0, body.height * 0.6, 0)
        fatal = esper.component_for_entity(entity, Health).points <= 0
        if hurt.cause == "struck":
            world.play("hit", at)
        elif hurt.cause == "fell":
            world.play("land", at)
        if esper.has_component(entity, Player):
            world.play("die" if fatal else "hurt", at)
        elif species and (voice := species.sounds.get("die" if fatal else "hurt")):
            world.play(voice, at)
