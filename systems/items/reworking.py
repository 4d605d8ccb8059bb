"""An axe strips a log or scrapes copper clean, and a shovel makes a path."""

from components import ItemUsed, Placing, Swung
from components.content.states import BlockState
from components.voxels.grid import STEPS, UP, Cell, middle_of, moved
from systems.actions.items import wear
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.conversion import convert, converted
from systems.shared.blocks.support_rules import other_half_of


@run_if(has_events)
class ReworkingSystem(System):
    """Turns a block into what it `strips_to` or `paves_to`, or back into the one that `weathers_to` it.

    Reads `ItemUsed`, for an axe or a shovel. Writes blocks and the tool's wear. Emits `Swung`.
    """

    def __init__(self) -> None:
        self.axe_uses = self.world.events.reader(ItemUsed, item="#axe")
        self.shovel_uses = self.world.events.reader(ItemUsed, item="#shovel")

    def process(self, dt: float) -> None:
        blocks = self.world.blocks
        for use in self.axe_uses:
            if use.target and (state := blocks.at(*use.target.cell)):
                if state.definition.strips_to:
                    self._rework(use, use.target.cell, state, state.definition.strips_to, "stripped")
                elif fresher := self._before_weathering(state.name):
                    self._rework(use, use.target.cell, state, fresher, "scraped")
        for use in self.shovel_uses:
            if use.target and (state := blocks.at(*use.target.cell)):
                is_bare = blocks[moved(use.target.cell, STEPS[UP])] == "air"
                if state.definition.paves_to and is_bare:
                    self._rework(use, use.target.cell, state, state.definition.paves_to, "paved")

    def _before_weathering(self, name: str) -> str | None:
        definitions = self.world.content.blocks
        return next((each for each, block in definitions.items() if block.weathers_to == name), None)

    def _rework(self, use: ItemUsed, cell: Cell, state: BlockState, target: str, cause: str) -> None:
        world = self.world
        other_half = other_half_of(cell, state)
        key = converted(world.content, state, target)
        hook = Placing(
            cell, key, other_cell=other_half[0] if other_half else None, actor=use.actor, cause=cause
        )
        if world.rules.immutable or not world.allows(hook):
            return
        convert(world.blocks, world.content, cell, state, hook.block)
        wear(world, use.actor, use.slot)
        world.events.emit(Swung(use.actor))
        world.play(f"place_{state.definition.material}", middle_of(cell))
        world.show.particles(middle_of(cell, 1.05), count=8, speed=1.5, like=state.name)
