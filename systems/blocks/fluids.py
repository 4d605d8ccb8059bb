"""Water and lava spread, fall, recede and meet."""

from components import NeighborChanged, UpdateWanted
from components.content.blocks import Flow
from components.content.states import FALLING, SOURCE, BlockState
from components.voxels.grid import DOWN, HEADINGS, STEPS, UP, Cell, in_world, middle_of, moved
from systems.actions.building import break_block
from systems.core.system import System

WAIT_FOR_TERRAIN = 5.0
"""Seconds between the tries of a fluid that is at the edge of what is loaded."""


class FluidSystem(System):
    """Reads `NeighborChanged`. Writes the blocks that have a `flow`.

    Each write brings updates to the cells round it, so a change travels one step for each `delay`.
    """

    def __init__(self) -> None:
        self.updates = self.world.events.reader(NeighborChanged, block="#flow")

    def process(self, dt: float) -> None:
        at = self.world.blocks.at
        for update in self.updates:
            cell, state = update.cell, at(*update.cell)
            if state is None or (flow := state.definition.flow) is None:
                continue
            around = {near: block for step in STEPS if (block := at(*(near := moved(cell, step))))}
            if self._harden(cell, state, around):
                continue
            if len(around) < len(STEPS):
                self.world.events.emit(UpdateWanted(cell, WAIT_FOR_TERRAIN))
            elif (level := _fed_level(cell, state, flow, around)) != state.properties["level"]:
                self.world.blocks[cell] = state.but(level=level) if level else "air"
                continue
            self._spread(cell, state, flow, around)

    def _harden(self, cell: Cell, state: BlockState, around: dict[Cell, BlockState]) -> bool:
        """Where two fluids touch, the one that `hardens` does. Says whether this one did."""
        for near, other in around.items():
            if not other.depth or other.name == state.name:
                continue
            for place, fluid in ((cell, state), (near, other)):
                if fluid.definition.flow and (rock := fluid.definition.flow.hardens):
                    self.world.blocks[place] = rock[fluid.properties["level"] != SOURCE]
                    self.world.play("fizz", middle_of(place))
                    self.world.show.particles(
                        middle_of(place, 1), "gainsboro", 6, 0.6, 1, size=0.25, weight=-0.2
                    )
                    if place == cell:
                        return True
                    break
        return False

    def _spread(self, cell: Cell, state: BlockState, flow: Flow, around: dict[Cell, BlockState]) -> None:
        under = moved(cell, STEPS[DOWN])
        if (below := around.get(under)) and _gives_way(below):
            self._flood(under, below, state.but(level=FALLING))
            return
        # It runs sideways only over a floor. A source also does over another, as a lake's top does.
        if (
            below
            and below.name == state.name
            and not state.properties["level"] == below.properties["level"] == SOURCE
        ):
            return
        if (level := _distance(state) + 1) <= flow.reach:
            for step in HEADINGS.values():
                if (beside := around.get(near := moved(cell, step))) and _gives_way(beside):
                    self._flood(near, beside, state.but(level=str(level)))

    def _flood(self, cell: Cell, there: BlockState, fluid: str) -> None:
        if in_world(*cell) and (not there.outline or break_block(self.world, cell, cause="washed")):
            self.world.blocks[cell] = fluid


def _gives_way(state: BlockState) -> bool:
    block = state.definition
    flimsy = block.replaceable or ((block.needs_support or block.hangs) and not block.hardness)
    return flimsy and not (block.fluid or state.solids)


def _distance(state: BlockState) -> int:
    level = state.properties["level"]
    return 0 if level == FALLING else int(level)


def _fed_level(cell: Cell, state: BlockState, flow: Flow, around: dict[Cell, BlockState]) -> str | None:
    """The level that a cell's neighbours keep it at, or None if nothing feeds it."""
    if state.properties["level"] == SOURCE:
        return SOURCE
    sides = [beside for step in HEADINGS.values() if (beside := around[moved(cell, step)]).name == state.name]
    below = around[moved(cell, STEPS[DOWN])]
    on_a_floor = below.solids or (below.name == state.name and below.properties["level"] == SOURCE)
    if flow.renews and on_a_floor and sum(beside.properties["level"] == SOURCE for beside in sides) >= 2:
        return SOURCE
    if around[moved(cell, STEPS[UP])].name == state.name:
        return FALLING
    level = min(map(_distance, sides), default=flow.reach) + 1
    return str(level) if level <= flow.reach else None
