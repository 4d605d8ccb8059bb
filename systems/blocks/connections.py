"""Fences and panes reach out to their neighbours."""

from components import NeighborChanged
from components.content.states import FULL_CUBE, NO_YES, BlockState
from components.voxels.grid import HEADINGS, moved
from systems.core.system import System


class JoiningSystem(System):
    """Reads `NeighborChanged`. Writes the compass properties of a block whose shape has `arms`."""

    def __init__(self) -> None:
        self.updates = self.world.events.reader(NeighborChanged, block="#joins")

    def process(self, dt: float) -> None:
        blocks = self.world.blocks
        for update in self.updates:
            if (state := blocks.at(*update.cell)) and state.shape.arms:
                beside = {side: blocks.at(*moved(update.cell, step)) for side, step in HEADINGS.items()}
                arms = {side: NO_YES[joins(state, other)] for side, other in beside.items() if other}
                blocks[update.cell] = state.but(**arms)


def joins(state: BlockState, other: BlockState) -> bool:
    is_a_wall = other.boxes == (FULL_CUBE,) and bool(other.solids) and other.definition.draw != "leaves"
    return is_a_wall or other.shape == state.shape or (state.shape.tall and other.shape.tall)
