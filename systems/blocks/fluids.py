"""Water and lava, as a cellular automaton: each fluid cell is updated from its six neighbours alone.

A cell's `level` is 0 at a source, counts the sideways steps from the source elsewhere, and is `falling`
under more of the same fluid. On each update a cell takes the level that its neighbours can feed, or dries
up, and then spreads downwards if it can and sideways if it cannot. There is no volume to conserve, and
fluid at rest gets no updates, so it costs nothing.

A waterlogged block counts as a source of water, on each side that it does not seal.
"""

from components import Flowing, NeighborChanged, UpdateWanted
from components.content.blocks import Flow
from components.content.states import FALLING, SOURCE, WATER, BlockState
from components.voxels.grid import DOWN, HEADINGS, STEPS, UP, Cell, in_world, middle_of, moved
from systems.actions.building import break_block
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.waterlogging import fluid_in, seals

UNLOADED_RETRY_SECONDS = 5.0
"""How often a fluid cell beside unloaded terrain is updated again."""


@run_if(has_events)
class FluidSystem(System):
    """Reads `NeighborChanged`. Writes the blocks that have a `flow`. Emits `UpdateWanted` to try again.

    Each write schedules updates for the neighbouring cells, so a change travels one cell for each `delay`.
    """

    def __init__(self) -> None:
        self.updates = self.world.events.reader(NeighborChanged, block="#flow")

    def process(self, dt: float) -> None:
        at, content = self.world.blocks.at, self.world.content
        for update in self.updates:
            cell = update.cell
            block = at(*cell)
            state = block and fluid_in(content, block)
            if block is None or state is None or (flow := state.definition.flow) is None:
                continue
            around = {}  # The neighbours that are loaded.
            for direction, step in enumerate(STEPS):
                near = moved(cell, step)
                if neighbor := at(*near):
                    if seals(block, direction):
                        neighbor = block  # Nothing flows into that.
                    elif neighbor.waterlogged and not seals(neighbor, direction ^ 1):
                        neighbor = content.block(WATER)
                    around[near] = neighbor
            if self._harden(cell, state, around):
                continue
            if len(around) < len(STEPS):
                self.world.events.emit(UpdateWanted(cell, UNLOADED_RETRY_SECONDS))
            elif (level := _level_from_neighbors(cell, state, flow, around)) != state.properties["level"]:
                self.world.blocks.write_one(
                    cell, state.but(level=level) if level else "air", update.by_script
                )
                continue
            self._spread(update, state, flow, around)

    def _harden(self, cell: Cell, state: BlockState, around: dict[Cell, BlockState]) -> bool:
        """Where two different fluids touch, turn the one that `hardens` to rock.

        Returns True if `cell` itself was turned.
        """
        for near, other in around.items():
            if not other.definition.fluid or other.name == state.name:
                continue
            for place, fluid in ((cell, state), (near, other)):
                if fluid.definition.flow and fluid.definition.flow.hardens:
                    from_source, from_flow = fluid.definition.flow.hardens
                    if self.world.blocks[place] != fluid.name:
                        continue  # It is the water in a waterlogged block.
                    is_source = fluid.properties["level"] == SOURCE
                    self.world.blocks[place] = from_source if is_source else from_flow
                    self.world.play("fizz", middle_of(place))
                    self.world.show.particles(
                        middle_of(place, 1), "gainsboro", 6, 0.6, 1, size=0.25, weight=-0.2
                    )
                    if place == cell:
                        return True
                    break
        return False

    def _spread(
        self, update: NeighborChanged, state: BlockState, flow: Flow, around: dict[Cell, BlockState]
    ) -> None:
        """Flow into the cell below, or if that is blocked, into the four cells at the sides."""
        cell = update.cell
        under = moved(cell, STEPS[DOWN])
        if (below := around.get(under)) and _can_be_flooded(below):
            self._flood(under, below, state.but(level=FALLING), update)
            return
        # Fluid above more of itself does not spread sideways, except a source on a source, as in a lake.
        if below and below.name == state.name:
            both_sources = state.properties["level"] == SOURCE and below.properties["level"] == SOURCE
            if not both_sources:
                return
        if (level := _steps_from_source(state) + 1) <= flow.reach:
            for step in HEADINGS.values():
                near = moved(cell, step)
                beside = around.get(near)
                if beside and _can_be_flooded(beside):
                    self._flood(near, beside, state.but(level=str(level)), update)

    def _flood(self, cell: Cell, there: BlockState, fluid: str, update: NeighborChanged) -> None:
        """Write a fluid to a cell, first breaking any plant or torch there so that it drops."""
        world = self.world
        # A flood asks thousands of times, so the hook is not even made unless a mod wants it.
        if Flowing in world.handlers.by_type and not world.allows(Flowing(cell, update.block, update.cell)):
            return
        if in_world(*cell) and (not there.outline or break_block(world, cell, cause="washed")):
            world.blocks.write_one(cell, fluid, update.by_script)


def _can_be_flooded(state: BlockState) -> bool:
    """Whether a fluid can flow into a block's cell: air, or something fragile such as a plant or a torch."""
    block = state.definition
    washes_away = block.replaceable or ((block.needs_support or block.hangs) and not block.hardness)
    return washes_away and not (state.depth or state.solids)


def _steps_from_source(state: BlockState) -> int:
    """A fluid's level as a number. Falling fluid counts as 0, so it spreads afresh where it lands."""
    level = state.properties["level"]
    return 0 if level == FALLING else int(level)


def _level_from_neighbors(
    cell: Cell, state: BlockState, flow: Flow, around: dict[Cell, BlockState]
) -> str | None:
    """The level that a cell's neighbours keep it at, or None if nothing feeds it."""
    if state.properties["level"] == SOURCE:
        return SOURCE
    horizontal = [around[moved(cell, step)] for step in HEADINGS.values()]
    sides = [beside for beside in horizontal if beside.name == state.name]
    below = around[moved(cell, STEPS[DOWN])]
    on_a_floor = below.solids or (below.name == state.name and below.properties["level"] == SOURCE)
    if flow.renews and on_a_floor and sum(beside.properties["level"] == SOURCE for beside in sides) >= 2:
        return SOURCE
    if around[moved(cell, STEPS[UP])].name == state.name:
        return FALLING
    level = min(map(_steps_from_source, sides), default=flow.reach) + 1
    return str(level) if level <= flow.reach else None
