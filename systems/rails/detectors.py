"""A detector rail goes off a moment after the last cart has left it. `RollingSystem` switches it on."""

from components import BlockTick
from components.content.states import BlockState
from components.events.carts import DetectionChanged
from components.voxels.grid import Cell, middle_of
from systems.core.run_conditions import has_events, has_work_left, run_if
from systems.core.system import System
from systems.shared.circuits import TICKS_PER_CIRCUIT_TICK
from systems.shared.rails.carts import CartsBySleep, carts_near

OFF_AT = "off_at"
"""The value in the data of a detector that a cart has left: the tick on which it goes off."""


@run_if(has_events, has_work_left(lambda self: self.detected))
class DetectorSystem(System):
    """Reads `BlockTick`, which a detector gets only while it is on, and each `Cart`. Writes `powered`.

    Emits `DetectionChanged`.
    """

    def __init__(self) -> None:
        self.ticks = self.world.events.reader(BlockTick, block="#rail.detects")
        self.carts = CartsBySleep()
        self.detected: dict[Cell, set[int]] = {}
        """The carts that were on each detector when it was last looked at."""

    def process(self, dt: float) -> None:
        world = self.world
        before, self.detected = self.detected, {}
        if not (ticks := list(self.ticks)):
            return
        grids = self.carts.grids()
        for tick in ticks:
            state = world.blocks.at(*tick.cell)
            if state is None or state.name != tick.block or state.properties["powered"] == "no":
                continue
            near = carts_near(grids, middle_of(tick.cell), 0.5)
            carts = self.detected[tick.cell] = {row.entity for row in near if row.cart.rail == tick.cell}
            if carts != before.get(tick.cell):
                world.events.emit(DetectionChanged(tick.cell))
                if carts:
                    world.blocks.data(*tick.cell).values.pop(OFF_AT, None)
            if not carts:
                self._count_down(tick.cell, state)

    def _count_down(self, cell: Cell, state: BlockState) -> None:
        blocks, now = self.world.blocks, self.world.clock.ticks
        circuit = state.definition.circuit
        delay = circuit.delay * TICKS_PER_CIRCUIT_TICK if circuit else 0
        values = blocks.data(*cell).values
        # A pasted detector may have a time from another world's clock.
        values[OFF_AT] = min(values.get(OFF_AT, now + delay), now + delay)
        if now >= values[OFF_AT]:
            del values[OFF_AT]
            blocks.change(cell, powered="no")
