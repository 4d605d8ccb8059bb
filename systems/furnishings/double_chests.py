"""Two chests side by side become the halves of a double chest. Each keeps its own slots."""

from itertools import chain

import esper

from components import BlockChanged, BlockPlaced, Hand, Intent, NeighborChanged, Using
from components.content.screens import Screen, Slots
from components.ecs import components_of
from components.voxels.grid import Cell
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.furnishings import (
    OTHER_TYPE,
    SINGLE,
    chest_type,
    furnishing_at,
    is_twin_chest,
    partner_cell,
)


@run_if(has_events)
class DoubleChestSystem(System):
    """Pairs a placed chest with one beside it, and makes a lone half single.

    A player who sneaks pairs it only with the chest that they placed it against.

    Reads `BlockPlaced`, `BlockChanged` and `NeighborChanged`. Writes a chest's `type` property.
    """

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.placings = reader(BlockPlaced, block="#field:furnishing")
        self.changes = reader(BlockChanged, block="#field:furnishing")
        self.updates = reader(NeighborChanged, block="#field:furnishing")

    def process(self, dt: float) -> None:
        for placed in self.placings:
            if placed.actor is not None and esper.has_components(placed.actor, Intent, Hand):
                self._pair(placed.cell, placed.actor)
        for write in chain[BlockChanged | NeighborChanged](self.changes, self.updates):
            if not write.by_script:
                self._mend(write.cell)

    def _pair(self, cell: Cell, player: int) -> None:
        blocks = self.world.blocks
        chest = furnishing_at(blocks, cell, "chest")
        if chest is None or chest_type(chest) != SINGLE:
            return
        if not _shows_every_slot(self.world.content.screen_of(chest.definition)):
            return
        intent, hand = components_of(player, Intent, Hand)
        clicked = hand.target.cell if hand.target else None
        for half, other_half in OTHER_TYPE.items():
            partner = partner_cell(cell, chest, half)
            if not is_twin_chest(chest, blocks.at(*partner), SINGLE) or (intent.sneak and partner != clicked):
                continue
            # Pairing must not be a way into a chest that a mod has locked.
            if self.world.allows(Using(partner, block=chest.name, actor=player, cause="paired")):
                blocks.change(cell, type=half)
                blocks.change(partner, type=other_half)
                return

    def _mend(self, cell: Cell) -> None:
        """Make a chest agree with its neighbours, after one of them has been broken, moved or put back."""
        blocks = self.world.blocks
        if (chest := furnishing_at(blocks, cell, "chest")) is None:
            return
        own_type = chest_type(chest)
        for half, other_half in OTHER_TYPE.items():
            other = blocks.at(*partner_cell(cell, chest, half))
            is_partner = is_twin_chest(chest, other, other_half)
            if own_type == SINGLE and is_partner:
                blocks.change(cell, type=half)
                return
            if own_type == half and other and not is_partner:  # Unloaded terrain may hold the partner.
                blocks.change(cell, type=SINGLE)


def _shows_every_slot(screen: Screen) -> bool:
    """A mod may have given chests a screen with a fixed number of slots, which would hide the second half."""
    return any(isinstance(part, Slots) and part.area == "block" and not part.count for part in screen.parts)
