"""Hoes till the ground, and shears take a fleece."""

import esper
from pyglm import glm

from components import Appearance, Creature, EntityUsed, Intent, ItemUsed, Kind, Placing, Position, Swung
from components.content.creatures import Fleece
from components.voxels.grid import STEPS, UP, middle_of, moved
from systems.actions.items import held, scatter, wear
from systems.actions.ordering import position_key
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.items.mining import roll


@run_if(has_events)
class TillingSystem(System):
    """Reads `ItemUsed`, for a hoe. Turns a block with air above it into what it `tills_to`. Emits `Swung`."""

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
    """Shears a creature whose species has a `fleece`, and grows the fleece back.

    Reads `EntityUsed`. Writes `Creature.shorn_for` and `Appearance`, and drops items. Emits `Swung`.
    """

    def __init__(self) -> None:
        self.uses = self.world.events.reader(EntityUsed)

    def process(self, dt: float) -> None:
        content = self.world.content
        shearers = {}  # For each creature that shears were used on, the player who used them.
        for use in self.uses:
            stack = held(use.actor)
            if stack and stack.item in content.named("#shears"):
                shearers[use.entity] = use.actor
        shorn = {}
        creatures = esper.get_components(Creature, Kind, Appearance, Position)
        for entity, (creature, kind, appearance, position) in creatures:
            if not (creature.shorn_for or entity in shearers):
                continue
            if (species := content.creatures.get(kind.name)) is None:
                continue
            if creature.shorn_for:
                creature.shorn_for = max(creature.shorn_for - dt, 0)
                if creature.shorn_for == 0:
                    appearance.model = species.model
            elif species.fleece:
                creature.shorn_for = species.fleece.seconds
                appearance.model = species.fleece.model
                shorn[entity] = (species.fleece, position.value + glm.dvec3(0, species.height, 0))
        for entity in sorted(shorn, key=position_key):
            self._drop_fleece(shearers[entity], *shorn[entity])

    def _drop_fleece(self, player: int, fleece: Fleece, at: glm.dvec3) -> None:
        world = self.world
        for stack in roll(fleece.drops, world.random):
            scatter(world, stack, at, player, "shorn")
        wear(world, player, esper.component_for_entity(player, Intent).slot)
        world.events.emit(Swung(player))
        world.play("shear", at)
