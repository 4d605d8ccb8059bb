"""Fences and glass panes connect to the blocks beside them."""

from components import NeighborChanged
from components.content.states import BlockState
from components.voxels.grid import HEADINGS, moved
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.arms import always_joins, can_join
from systems.shared.blocks.corners import has_optional_post, post_of


@run_if(has_events)
class JoiningSystem(System):
    """Connects a block whose shape has `arms` to each neighbour that it can join.

    Reads `NeighborChanged`. Writes the block's `north`, `east`, `south` and `west` properties,
    and a wall's `up`.
    """

    def __init__(self) -> None:
        self.updates = self.world.events.reader(NeighborChanged, block="#joins")

    def process(self, dt: float) -> None:
        blocks = self.world.blocks
        for update in self.updates:
            if (state := blocks.at(*update.cell)) and state.shape.arms:
                arms = {}
                for side, step in HEADINGS.items():
                    if neighbor := blocks.at(*moved(update.cell, step)):
                        arms[side] = "yes" if joins(state, neighbor, side) else "no"
                # A wall that stands as it stood keeps its post, so that stored builds keep their look.
                is_reshaped = state.but(**arms) != state.key
                if has_optional_post(state) and (is_reshaped or "up" in state.properties):
                    arms["up"] = post_of(blocks, update.cell, {**state.properties, **arms})
                blocks.write_one(update.cell, state.but(**arms), update.by_script)


def joins(state: BlockState, other: BlockState, side: str = "") -> bool:
    """Whether a block has an arm towards `other`, once it is updated. `other` is on that `side` of it."""
    if state.properties.get(side) == "yes":
        return can_join(state, other, side)
    return always_joins(state, other)
