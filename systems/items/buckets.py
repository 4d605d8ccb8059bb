"""Buckets: scooping up a fluid's source block, and pouring it out again."""

import esper

from components import Breaking, Hit, Intent, ItemUsed, Swung
from components.voxels.grid import middle_of, moved
from systems.actions.building import place_block
from systems.actions.items import give, use_up
from systems.actions.players import is_creative
from systems.actions.pointing import source_pointed_at
from systems.core.system import System


class BucketSystem(System):
    """Reads `ItemUsed`, for an item that `scoops` or `pours`.

    Writes blocks and `Inventory`. Emits `Swung`.
    """

    def __init__(self) -> None:
        self.scoops = self.world.events.reader(ItemUsed, item="#scoops")
        self.pours = self.world.events.reader(ItemUsed, item="#pours")

    def process(self, dt: float) -> None:
        for use in self.scoops:
            intent = esper.component_for_entity(use.actor, Intent)
            hit = source_pointed_at(self.world, use.actor, intent)
            if hit and (intent.sighting is None or intent.sighting.fluid == self.world.blocks[hit.cell]):
                self._scoop(use, hit)
        for use in self.pours:
            if use.target:
                self._pour(use, use.target)

    def _scoop(self, use: ItemUsed, hit: Hit) -> None:
        world = self.world
        fluid = world.blocks.at(*hit.cell)
        if not (fluid and fluid.depth and (full_bucket := fluid.definition.item)):
            return
        if world.allows(Breaking(hit.cell, fluid.name, [], actor=use.actor, cause="scooped")):
            world.blocks[hit.cell] = "air"
            use_up(world, use.actor, use.slot, becomes=full_bucket)
            if is_creative(use.actor):
                give(world, use.actor, full_bucket)
            world.events.emit(Swung(use.actor))
            world.play("bucket_fill", middle_of(hit.cell))

    def _pour(self, use: ItemUsed, hit: Hit) -> None:
        world = self.world
        against = world.blocks.at(*hit.cell)
        cell = hit.cell if against and against.definition.replaceable else moved(hit.cell, hit.normal)
        fluid = world.content.item_definition(use.item).pours
        # Pouring into a source changes nothing, but still empties the bucket.
        if fluid and (
            world.blocks.at(*cell) is world.content.block(fluid)
            or place_block(world, cell, fluid, use.actor, "poured")
        ):
            use_up(world, use.actor, use.slot)
            world.events.emit(Swung(use.actor))
            world.play("bucket_empty", middle_of(cell))
