"""Making the calls that `world.after` asked for."""

import esper

from components import Timer
from systems.core.system import System


class TimerSystem(System):
    """Calls the handler of each `Timer` that is due. One whose mod or column is away waits for it."""

    def __init__(self) -> None:
        self.blocks_version = -1

    def process(self, dt: float) -> None:
        world, now, timers = self.world, self.world.clock.ticks, esper.get_component(Timer)
        # A timer goes as soon as its block does, or it would ring for the next such block to stand there.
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
