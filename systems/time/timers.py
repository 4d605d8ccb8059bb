"""Timers: the delayed calls that mods ask for with `world.after`. Each is an entity, so that it is saved."""

import esper

from components import Timer
from systems.core.system import System


class TimerSystem(System):
    """Calls the handler of each `Timer` that is due, earliest first, and deletes the timer.

    A timer whose mod is missing, or whose block's column is not loaded, waits until that is back.
    """

    def __init__(self) -> None:
        self.blocks_version = -1
        """`world.blocks.version` at the last check, so that blocks are checked only after a write."""

    def process(self, dt: float) -> None:
        world = self.world
        now = world.clock.ticks
        timers = esper.get_component(Timer)
        # Delete a block's timer as soon as the block is gone, or it would fire for the next one placed there.
        if self.blocks_version != world.blocks.version:
            self.blocks_version = world.blocks.version
            for entity, timer in timers:
                if timer.cell and world.blocks[timer.cell] not in (timer.block, None):
                    esper.delete_entity(entity)
        due = [(timer.due, entity, timer) for entity, timer in timers if timer.due <= now]
        for _, entity, timer in sorted(due):
            handler = world.handlers.timers.get(timer.name)
            block = world.blocks[timer.cell] if timer.cell else None
            if handler and (block or not timer.cell):
                esper.delete_entity(entity)
                if block == timer.block:
                    handler.call(world, timer)
