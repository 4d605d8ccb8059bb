"""Making the calls that `world.after` asked for."""

import esper

from components import Timer
from systems.core.system import System


class TimerSystem(System):
    """Calls the handler of each `Timer` that is due. One whose mod or column is away waits for it."""

    def process(self, dt: float) -> None:
        world, now = self.world, self.world.clock.ticks
        due = [(timer.due, entity, timer) for entity, timer in esper.get_component(Timer) if timer.due <= now]
        for _, entity, timer in sorted(due):
            handler = world.handlers.timers.get(timer.name)
            block = world.blocks[timer.cell] if timer.cell else None
            if handler and (block or not timer.cell):
                esper.delete_entity(entity)
                if block == timer.block:
                    handler.call(world, timer)
