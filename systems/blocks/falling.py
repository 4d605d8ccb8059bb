"""Sand and gravel fall: an unsupported block becomes an entity, and becomes a block again where it lands."""

import esper
from pyglm import glm

from components import Body, Fuse, ItemStack, NeighborChanged, Position, UpdateWanted
from components.entities.loose_blocks import LooseBlock
from components.errors import ContentError
from components.voxels.grid import DOWN, STEPS, UP, Cell, cell_at, in_world, middle_of, moved
from systems.actions.items import scatter
from systems.actions.launching import make_loose_block
from systems.actions.ordering import position_key
from systems.core.run_conditions import any_with, has_events, run_if
from systems.core.system import System

MAX_FALLING_BLOCKS = 96
"""The most blocks in the air at once, which bounds the cost of a landslide."""
RETRY_SECONDS = 0.5
"""How long a block that is over that limit waits before it tries to fall again."""


@run_if(has_events, any_with(LooseBlock))
class FallingSystem(System):
    """Turns a block that `falls` into a `LooseBlock` entity when nothing is under it, and back on landing.

    Reads `NeighborChanged` and each loose block's `Body`. Writes blocks. Emits `UpdateWanted` to try
    again.
    """

    def __init__(self) -> None:
        self.updates = self.world.events.reader(NeighborChanged, block="#falls")

    def process(self, dt: float) -> None:
        world = self.world
        # A lit explosive never turns back into a block.
        loose = {
            entity: parts
            for entity, parts in esper.get_components(LooseBlock, Position, Body)
            if not esper.has_component(entity, Fuse)
        }
        falling = len(loose)
        for entity in sorted(loose, key=position_key):
            block, position, body = loose.pop(entity)
            if body.on_ground and (cell := self._land(entity, block, position.value)):
                _stack_on_top(cell, loose)

        for update in self.updates:
            state = world.blocks.at(*update.cell)
            below = world.blocks.at(*moved(update.cell, STEPS[DOWN]))
            unsupported = below and below.definition.replaceable and update.cell[1] > 0
            if not (state and state.definition.falls and unsupported):
                continue
            if falling >= MAX_FALLING_BLOCKS:
                world.events.emit(UpdateWanted(update.cell, RETRY_SECONDS))
                continue
            falling += 1
            world.blocks.write_one(update.cell, "air", update.by_script)
            entity = make_loose_block(update.cell, state.key)
            esper.component_for_entity(entity, LooseBlock).by_script = update.by_script

    def _land(self, entity: int, loose: LooseBlock, feet: glm.dvec3) -> Cell | None:
        """Turn a loose block back into a block and return its cell, or into an item if the cell is taken."""
        world = self.world
        cell = cell_at(feet + glm.dvec3(0, 0.1, 0))  # Just above the floor, clear of rounding errors.
        try:
            state = world.content.block(loose.block)
        except ContentError:
            return None  # The block's mod is missing, so the entity stays until the mod is back.
        esper.delete_entity(entity)
        while (there := world.blocks.at(*cell)) and there.definition.falls:  # Others have landed here first.
            cell = moved(cell, STEPS[UP])
        if in_world(*cell) and (there := world.blocks.at(*cell)) and there.definition.replaceable:
            world.blocks.write_one(cell, loose.block, loose.by_script)
            world.play(f"place_{state.definition.material}", middle_of(cell))
            return cell
        scatter(world, ItemStack(state.definition.item or state.name), feet, None, "broken")
        return None


def _stack_on_top(cell: Cell, loose: dict[int, tuple[LooseBlock, Position, Body]]) -> None:
    """Loose blocks pass through one another. Any that is in a cell where one has landed goes on top of it."""
    for _, position, body in loose.values():
        if cell_at(position.value + glm.dvec3(0, 0.1, 0)) == cell or cell_at(position.value) == cell:
            position.value = middle_of(cell, 1)
            body.on_ground = True
