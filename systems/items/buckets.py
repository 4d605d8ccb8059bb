"""Buckets: scooping up a fluid's source block, and pouring it out again."""

import esper

from components import Hit, Intent, ItemUsed, Swung
from components.voxels.grid import moved
from systems.actions.fluids import pour, scoop
from systems.actions.items import give, use_up, wielded
from systems.actions.players import is_creative
from systems.actions.pointing import source_pointed_at
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.waterlogging import can_be_filled


@run_if(has_events)
class BucketSystem(System):
    """Reads `ItemUsed`, for an item that `scoops` or `pours`.

    Writes blocks and `Inventory`. Emits `Swung`.
    """

    def __init__(self) -> None:
        self.scoops = self.world.events.reader(ItemUsed, item="#scoops")
        self.pours = self.world.events.reader(ItemUsed, item="#pours")

    def process(self, dt: float) -> None:
        for use in self.scoops:
            # The same press may have filled the bucket already, from an animal.
            if not wielded(self.world, use.actor).scoops:
                continue
            intent = esper.component_for_entity(use.actor, Intent)
            hit = source_pointed_at(self.world, use.actor, intent)
            if hit and (intent.sighting is None or intent.sighting.fluid == self.world.blocks[hit.cell]):
                self._scoop(use, hit)
        for use in self.pours:
            if use.target:
                self._pour(use, use.target)

    def _scoop(self, use: ItemUsed, hit: Hit) -> None:
        world = self.world
        if full_bucket := scoop(world, hit.cell, use.actor):
            use_up(world, use.actor, use.slot, becomes=full_bucket)
            if is_creative(use.actor):
                give(world, use.actor, full_bucket)
            world.events.emit(Swung(use.actor))

    def _pour(self, use: ItemUsed, hit: Hit) -> None:
        world = self.world
        against = world.blocks.at(*hit.cell)
        fluid = world.content.item_definition(use.item).pours
        if not (against and fluid):
            return
        # Sneaking pours beside a block that could be waterlogged, and not into it.
        sneaking = esper.component_for_entity(use.actor, Intent).sneak
        is_into = against.definition.replaceable or (can_be_filled(against, fluid) and not sneaking)
        cell = hit.cell if is_into else moved(hit.cell, hit.normal)
        if pour(world, cell, fluid, use.actor):
            use_up(world, use.actor, use.slot)
            world.events.emit(Swung(use.actor))
