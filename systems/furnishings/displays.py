"""Item frames, flower pots and campfires: blocks whose items are put in by hand, and stay in view.

The items are in the block's own inventory, so they are saved with it and drop when it breaks.
"""

from dataclasses import replace

import esper

from components import BlockHit, BlockUsed, Content, Intent, Inventory, Slot, Transferring, Using
from components.content.furnishings import Furnishing
from components.content.states import BlockState
from components.voxels.grid import Cell, middle_of
from systems.actions.items import drop, held, scatter
from systems.actions.players import is_creative
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.furnishings import is_filled_frame
from systems.shared.items.crafting import cooking_for


@run_if(has_events)
class DisplaySystem(System):
    """Puts the held item on show, turns it, and gives it back.

    Reads `BlockUsed` and `BlockHit`. Writes the block's and the player's `Inventory`, and a frame's `turn`.
    """

    def __init__(self) -> None:
        self.uses = self.world.events.reader(BlockUsed, block="#field:furnishing")
        self.hits = self.world.events.reader(BlockHit, block="#field:furnishing")

    def process(self, dt: float) -> None:
        for use in self.uses:
            state = self.world.blocks.at(*use.cell)
            furnishing = state.definition.furnishing if state else None
            if state and furnishing and furnishing.spots and not self.world.rules.immutable:
                self._use(use, state, furnishing)
        for hit in self.hits:
            if is_filled_frame(self.world.blocks, hit.hit.cell) and not self.world.rules.immutable:
                self._knock_out(hit)

    def _use(self, use: BlockUsed, state: BlockState, furnishing: Furnishing) -> None:
        slots = self._inventory(use.cell).slots
        stack = held(use.actor)
        filled = [number for number, shown in enumerate(slots) if shown]
        if stack and None in slots and accepts(self.world.content, furnishing, stack.item):
            self._put_in(use, slots.index(None))
        elif not filled:
            return
        elif turns := state.definition.states.get("turn"):
            following = turns[(turns.index(state.properties["turn"]) + 1) % len(turns)]
            self.world.blocks.change(use.cell, turn=following)
            self.world.play("frame_turn", middle_of(use.cell))
        elif furnishing.kind != "campfire":
            self._give_back(use, filled[-1])

    def _put_in(self, use: BlockUsed, number: int) -> None:
        pack = esper.component_for_entity(use.actor, Inventory)
        hand = esper.component_for_entity(use.actor, Intent).slot
        if (stack := pack.slots[hand]) is None:
            return
        one = replace(stack, count=1)
        hook = Transferring(one, Slot("pack", hand), Slot("block", number), use.cell)
        if self._allows(hook, use) and pack.slots[hand] == stack:
            self._inventory(use.cell).slots[number] = one
            if not is_creative(use.actor):
                pack.take(hand)
            self.world.play("display_item", middle_of(use.cell))

    def _give_back(self, use: BlockUsed, number: int) -> None:
        shown = self._inventory(use.cell)
        if (stack := shown.slots[number]) is None:
            return
        hand = esper.component_for_entity(use.actor, Intent).slot
        if not self._allows(Transferring(stack, Slot("block", number), Slot("pack", hand), use.cell), use):
            return
        shown.slots[number] = None
        pack = esper.component_for_entity(use.actor, Inventory)
        if left := pack.add(stack, self.world.content.stack_limit(stack.item)):
            drop(self.world, left, middle_of(use.cell), actor=use.actor, cause="overflow")
        self.world.play("display_item", middle_of(use.cell))

    def _knock_out(self, hit: BlockHit) -> None:
        """A blow at a frame drops what it shows."""
        cell = hit.hit.cell
        shown = self._inventory(cell)
        if not self.world.allows(Using(cell, block=hit.block, actor=hit.actor)):
            return
        if self._inventory(cell) is not shown:
            return  # A mod has taken the frame away meanwhile.
        for number, stack in enumerate(shown.slots):
            if stack:
                shown.slots[number] = None
                scatter(self.world, stack, middle_of(cell, 0.3), hit.actor, "broken")
        self.world.play("display_item", middle_of(cell))

    def _allows(self, hook: Transferring, use: BlockUsed) -> bool:
        """Ask the mods. False too if one of them has changed the block or its items meanwhile."""
        hook.actor, hook.cause = use.actor, "moved"
        shown = self._inventory(use.cell)
        before = list(shown.slots)
        return self.world.allows(hook) and self._inventory(use.cell) is shown and shown.slots == before

    def _inventory(self, cell: Cell) -> Inventory:
        return self.world.blocks.data(*cell).inventory or Inventory([])


def accepts(content: Content, furnishing: Furnishing, item: str) -> bool:
    """Whether a frame, a pot or a campfire takes an item."""
    is_listed = any(item in content.named(each) for each in furnishing.accepts)
    if furnishing.kind == "pot":
        return is_listed or _is_small_plant(content, item)
    if furnishing.kind == "campfire":
        return cooking_for(content, item) is not None
    return is_listed or not furnishing.accepts


def _is_small_plant(content: Content, item: str) -> bool:
    block = content.blocks.get(item)
    return bool(block and content.shapes[block.shape].cross and block.needs_support and not block.twin)
