"""Hoes till the ground, and shears take a fleece."""

import esper
from pyglm import glm

from components import Appearance, Creature, EntityUsed, Intent, ItemUsed, Kind, Placing, Position, Swung
from components.voxels.grid import STEPS, UP, middle_of, moved
from systems.actions.items import held, scatter, wear
from systems.core.system import System
from systems.shared.items.mining import roll


class TillingSystem(System):
    """Reads `ItemUsed`. A hoe turns a block with nothing on it into what it `tills_to`."""

    def __init__(self) -> None:
        self.uses = self.world.events.reader(ItemUsed, item="#hoe")

    def process(self, dt: float) -> None:
        world = self.world
        for use in self.uses:
            ground = use.target and world.blocks.at(*use.target.cell)
            if not (use.target and ground and ground.definition.tills_to):
                continue
            cell = use.target.cell
            hook = Placing(cell, ground.definition.tills_to, actor=use.actor, cause="tilled")
            if world.blocks[moved(cell, STEPS[UP])] == "air" and world.allows(hook):
                world.blocks[cell] = hook.block
                wear(world, use.actor, use.slot)
                world.events.emit(Swung(use.actor))
                world.play(f"place_{ground.definition.material}", middle_of(cell))
                world.show.particles(middle_of(cell, 1.05), count=8, speed=1.5, like=hook.block)


class ShearingSystem(System):
    """Reads `EntityUsed`. Writes a `Creature` that has a `fleece`, and its `Appearance`."""

    def __init__(self) -> None:
        self.uses = self.world.events.reader(EntityUsed)

    def process(self, dt: float) -> None:
        world, kinds = self.world, self.world.content.creatures
        shearers = {
            use.entity: use.actor
            for use in self.uses
            if (stack := held(use.actor)) and stack.item in world.content.named("#shears")
        }
        for entity, (creature, kind, look, position) in esper.get_components(
            Creature, Kind, Appearance, Position
        ):
            if not (creature.shorn_for or entity in shearers) or not (species := kinds.get(kind.name)):
                continue
            if creature.shorn_for:
                creature.shorn_for = max(creature.shorn_for - dt, 0)
                look.model = look.model if creature.shorn_for else species.model
            elif species.fleece:
                player, at = shearers[entity], position.value + glm.dvec3(0, species.height, 0)
                creature.shorn_for, look.model = species.fleece.seconds, species.fleece.model
                for stack in roll(species.fleece.drops, world.random):
                    scatter(world, stack, at, player, "shorn")
                wear(world, player, esper.component_for_entity(player, Intent).slot)
                world.events.emit(Swung(player))
                world.play("shear", at)
