"""Sand and gravel fall."""

import esper
from pyglm import glm

from components import Body, Fuse, ItemStack, NeighborChanged, Position, UpdateWanted
from components.entities.loose_blocks import LooseBlock
from components.errors import ContentError
from components.voxels.grid import DOWN, STEPS, cell_at, in_world, middle_of, moved
from systems.actions.items import scatter
from systems.actions.launching import loosen
from systems.core.system import System

MAX_FALLING = 96
"""The rest of a landslide waits its turn."""


class FallingSystem(System):
    """Reads `NeighborChanged`. Makes a `LooseBlock` of a block that `falls`, and sets it where it lands."""

    def __init__(self) -> None:
        self.updates = self.world.events.reader(NeighborChanged, block="#falls")

    def process(self, dt: float) -> None:
        world, falling = self.world, 0
        for entity, (loose, position, body) in sorted(esper.get_components(LooseBlock, Position, Body)):
            if not esper.has_component(entity, Fuse):
                falling += 1
                if body.on_ground:
                    self._land(entity, loose.block, position.value)
        for update in self.updates:
            state, below = world.blocks.at(*update.cell), world.blocks.at(*moved(update.cell, STEPS[DOWN]))
            if not (
                state and state.definition.falls and below and below.definition.replaceable and update.cell[1]
            ):
                continue
            if falling >= MAX_FALLING:
                world.events.emit(UpdateWanted(update.cell, 0.5))
                continue
            falling += 1
            world.blocks[update.cell] = "air"
            loosen(update.cell, state.key)

    def _land(self, entity: int, block: str, feet: glm.dvec3) -> None:
        """On a torch or a slab, it breaks into an item."""
        world, cell = self.world, cell_at(feet + glm.dvec3(0, 0.1, 0))
        try:
            state = world.content.block(block)
        except ContentError:
            return  # It lies there until its mod is back.
        esper.delete_entity(entity)
        if in_world(*cell) and (there := world.blocks.at(*cell)) and there.definition.replaceable:
            world.blocks[cell] = block
            world.play(f"place_{state.definition.material}", middle_of(cell))
        else:
            scatter(world, ItemStack(state.definition.item or state.name), feet, None, "broken")
