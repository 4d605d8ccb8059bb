"""Lighting candles and campfires, putting them out, and adding a candle to a cluster."""

import esper

from components import BlockChanged, BlockPlaced, BlockUsed, Intent, ItemUsed, Placing, Swung
from components.content.states import BlockState
from components.voxels.grid import Cell, middle_of
from systems.actions.items import held, use_up, wear, wielded
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.furnishings import furnishing_at


@run_if(has_events)
class FlameSystem(System):
    """Reads `BlockUsed`, and `ItemUsed` for a player who sneaks with an item that `ignites`.

    Reads `BlockChanged` too, since water in the same cell puts a flame out.
    Writes the properties `lit` and `candles`, and `Inventory`. Emits `BlockPlaced` and `Swung`.
    """

    def __init__(self) -> None:
        self.uses = self.world.events.reader(BlockUsed, block="#field:furnishing")
        self.ignitions = self.world.events.reader(ItemUsed, item="#ignites")
        self.changes = self.world.events.reader(BlockChanged, block="#field:furnishing")

    def process(self, dt: float) -> None:
        for use in self.uses:
            self._use(use.actor, use.cell)
        for ignition in self.ignitions:
            if ignition.target:
                self._use(ignition.actor, ignition.target.cell)
        for change in self.changes:
            state = self._burner_at(change.cell)
            if state and state.waterlogged:
                self.world.blocks.change(change.cell, lit="no")

    def _burner_at(self, cell: Cell) -> BlockState | None:
        blocks = self.world.blocks
        return furnishing_at(blocks, cell, "candle") or furnishing_at(blocks, cell, "campfire")

    def _use(self, player: int, cell: Cell) -> None:
        world = self.world
        candle = furnishing_at(world.blocks, cell, "candle")
        if (state := self._burner_at(cell)) is None:
            return
        slot = esper.component_for_entity(player, Intent).slot
        stack, item = held(player), wielded(world, player)
        is_lit = state.properties["lit"] == "yes"
        if candle and stack and stack.item == candle.name:
            self._add_candle(player, slot, cell, candle)
        elif item.ignites:
            can_light = not (is_lit or state.waterlogged)
            if can_light and self._change(player, cell, state.but(lit="yes"), "lit"):
                wear(world, player, slot)
                world.events.emit(Swung(player))
                world.play("ignite", middle_of(cell))
        elif is_lit and (candle or item.tool == "shovel"):
            self._put_out(player, cell, state)

    def _put_out(self, player: int, cell: Cell, state: BlockState) -> None:
        if self._change(player, cell, state.but(lit="no"), "put_out"):
            self.world.play("snuff", middle_of(cell))
            self.world.show.particles(middle_of(cell, 0.6), "gray", 4, 0.4, weight=-0.1)

    def _add_candle(self, player: int, slot: int, cell: Cell, candle: BlockState) -> None:
        counts = candle.definition.states["candles"]
        following = counts.index(candle.properties["candles"]) + 1
        if following == len(counts) or self.world.rules.immutable:
            return
        if self._change(player, cell, candle.but(candles=counts[following]), "placed"):
            use_up(self.world, player, slot)
            self.world.events.emit(BlockPlaced(cell, candle.name, player))

    def _change(self, player: int, cell: Cell, key: str, cause: str) -> bool:
        hook = Placing(cell, key, actor=player, cause=cause)
        if allowed := self.world.allows(hook):
            self.world.blocks[cell] = hook.block
        return allowed
