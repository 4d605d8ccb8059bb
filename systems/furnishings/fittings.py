"""Three fittings with one use each: a bell rings, a cauldron holds water, and a trapped chest gives power."""

from itertools import chain

import esper

from components import BlockUsed, Intent, NeighborChanged, Placing, PowerChanged, UpdateWanted, Workspace
from components.voxels.grid import Cell, middle_of
from systems.actions.items import held, use_up, wielded
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.furnishings import container_cells, furnishing_at

BELL_VOLUME = 3.0
TRAP_CHECK_SECONDS = 0.1
"""How often an open trapped chest looks whether it has been closed."""


@run_if(has_events)
class FittingSystem(System):
    """Reads `BlockUsed`, `PowerChanged`, `NeighborChanged` and `Workspace`. Plays a bell's sound.

    Writes a cauldron's `level`, the bucket in a player's hand, and a trapped chest's `powered`.
    """

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.uses = reader(BlockUsed, block="#field:furnishing")
        self.powerings = reader(PowerChanged, block="#field:furnishing")
        self.updates = reader(NeighborChanged, block="#field:furnishing")

    def process(self, dt: float) -> None:
        uses = list(self.uses)
        for use in uses:
            self._ring(use.cell)
            self._fill_or_empty(use.cell, use.actor)
        for powering in self.powerings:
            if powering.power and not powering.was:
                self._ring(powering.cell)
        for event in chain[BlockUsed | NeighborChanged](uses, self.updates):
            self._set_trap(event.cell)

    def _ring(self, cell: Cell) -> None:
        bell = furnishing_at(self.world.blocks, cell, "bell")
        if bell and bell.definition.furnishing and (sound := bell.definition.furnishing.sound):
            self.world.play(sound, middle_of(cell), BELL_VOLUME)

    def _fill_or_empty(self, cell: Cell, player: int) -> None:
        world = self.world
        cauldron, stack = furnishing_at(world.blocks, cell, "cauldron"), held(player)
        if not (cauldron and cauldron.definition.furnishing and stack):
            return
        (full_bucket,) = cauldron.definition.furnishing.accepts
        empty, *_, full = cauldron.definition.states["level"]
        is_full = cauldron.properties["level"] == full
        if not (wielded(world, player).scoops if is_full else stack.item == full_bucket):
            return
        key = cauldron.but(level=empty if is_full else full)
        hook = Placing(cell, key, actor=player, cause="scooped" if is_full else "poured")
        if world.allows(hook):
            world.blocks[cell] = hook.block
            slot = esper.component_for_entity(player, Intent).slot
            use_up(world, player, slot, becomes=full_bucket if is_full else None)
            world.play("bucket_fill" if is_full else "bucket_empty", middle_of(cell))

    def _set_trap(self, cell: Cell) -> None:
        """Switch a chest that has a `powered` property on while anyone has it open."""
        blocks = self.world.blocks
        chest = furnishing_at(blocks, cell, "chest")
        if not (chest and "powered" in chest.properties):
            return
        halves = container_cells(blocks, cell)
        is_open = any(workspace.cell in halves for _, workspace in esper.get_component(Workspace))
        for half in halves:
            blocks.change(half, powered="yes" if is_open else "no")
            if is_open:
                self.world.events.emit(UpdateWanted(half, TRAP_CHECK_SECONDS))
