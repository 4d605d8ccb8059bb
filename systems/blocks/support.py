"""Blocks that need support, such as torches, plants and doors, break when that support is removed."""

from itertools import chain

from components import NeighborChanged
from systems.actions.building import break_block
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.support_rules import can_stay


@run_if(has_events)
class SupportSystem(System):
    """Reads `NeighborChanged`. Breaks a block that has lost its floor, its wall or its other half."""

    def __init__(self) -> None:
        tags = ("#needs_support", "#hangs", "#field:trails", "#twin")
        self.updates = [self.world.events.reader(NeighborChanged, block=tag) for tag in tags]

    def process(self, dt: float) -> None:
        world = self.world
        for update in chain(*self.updates):
            state = world.blocks.at(*update.cell)
            if (
                state
                and not update.by_script
                and not can_stay(world.blocks, world.content, update.cell, state)
            ):
                break_block(world, update.cell, cause="unsupported")
