"""Buckets: scooping up a fluid's source block, and pouring it out again."""

import esper

from components import Breaking, Hit, Intent, ItemUsed, Swung
from components.content.states import SOURCE, BlockState
from components.voxels.grid import Box, middle_of, moved
from systems.actions.building import place_block
from systems.actions.items import give, use_up
from systems.actions.players import is_creative
from systems.core.system import System
from systems.shared.physics.aabb import WHOLE_CELL
from systems.shared.physics.raycast import block_along, eye_of


class BucketSystem(System):
    """Reads `ItemUsed`, for an item that `scoops` or `pours`.

    Writes blocks and `Inventory`. Emits `Swung`.
    """

    def __init__(self) -> None:
        self.scoops = self.world.events.reader(ItemUsed, item="#scoops")
        self.pours = self.world.events.reader(ItemUsed, item="#pours")

    def process(self, dt: float) -> None:
        for use in self.scoops:
            # The ray that found `use.target` passes through fluids, so cast another that stops at a source.
            looking = esper.component_for_entity(use.actor, Intent).looking
            hit = block_along(
                self.world.blocks, eye_of(use.actor), looking, self.world.rules.reach, _outline_with_sources
            )
            if hit:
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


def _outline_with_sources(state: BlockState) -> tuple[Box, ...]:
    """The boxes that a bucket's ray hits: a block's usual outline, or the whole cell of a fluid's source."""
    is_source = state.depth and state.properties.get("level", SOURCE) == SOURCE
    return WHOLE_CELL if is_source else state.outline
