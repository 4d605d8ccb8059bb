"""Paintings: pictures that hang on a wall and may be several blocks wide and high.

Each picture is a kind of block, whose properties `column` and `row` say which piece of it a cell shows.
Only the top left piece drops the item, so that a painting drops once however it is broken.
"""

from collections.abc import Iterable, Set
from itertools import product
from math import prod

from components import BlockBroken, BlockPlaced, BlockUsed, Hit, ItemUsed, NeighborChanged, Placing, Swung
from components.content.blocks import Block
from components.content.states import BlockState
from components.voxels.grid import DOWN, HEADINGS, STEPS, Cell, moved
from systems.actions.building import break_block
from systems.actions.items import held, use_up
from systems.actions.players import is_creative
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.furnishings import furnishing_at, right_of
from systems.shared.blocks.support_rules import is_supported

GRID = ("column", "row")
"""A picture that is one block wide or high does without that property."""
Pieces = dict[Cell, str]
"""The cells of one painting, each with its block state."""


@run_if(has_events)
class PaintingSystem(System):
    """Hangs the largest picture that fits, swaps a used one for the next, and takes a broken one down.

    Reads `ItemUsed`, `BlockUsed`, `BlockBroken` and `NeighborChanged`. Writes blocks and `Inventory`.
    Emits `BlockPlaced` and `Swung`.
    """

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.hangings = reader(ItemUsed, item="#hangs_painting")
        self.uses = reader(BlockUsed, block="#field:furnishing")
        self.breaks = reader(BlockBroken, block="#field:furnishing")
        self.updates = reader(NeighborChanged, block="#field:furnishing")

    def process(self, dt: float) -> None:
        for broken in self.breaks:
            drops = broken.actor is None or broken.cause == "exploded" or not is_creative(broken.actor)
            for step in STEPS:
                self._take_down_if_torn(moved(broken.cell, step), drops)
        for update in self.updates:
            if not update.by_script:
                self._take_down_if_torn(update.cell, drops=True)
        for hanging in self.hangings:
            # The item may have been thrown since it was used, earlier in this tick.
            is_held = (stack := held(hanging.actor)) and stack.item == hanging.item
            if hanging.target and is_held and not self.world.rules.immutable:
                self._hang_largest(hanging, hanging.target)
        for use in self.uses:
            painting = furnishing_at(self.world.blocks, use.cell, "painting")
            if painting and not self.world.rules.immutable:
                self._swap(use, painting)

    def _hang_largest(self, use: ItemUsed, hit: Hit) -> None:
        cell = moved(hit.cell, hit.normal)
        facing = next((name for name, step in HEADINGS.items() if moved(cell, step) == hit.cell), None)
        if facing is None:
            return  # It is a floor or a ceiling.
        fits = [pieces for name in self._pictures(use.item) if (pieces := self._fit(name, cell, facing))]
        largest = [pieces for pieces in fits if len(pieces) == len(fits[0])]
        if largest and self._hang(use.actor, cell, self.world.random.choice(largest)):
            use_up(self.world, use.actor, use.slot)
            self.world.events.emit(Swung(use.actor))

    def _swap(self, use: BlockUsed, painting: BlockState) -> None:
        """Put the next picture that fits in the place of a painting. After the smallest comes the largest."""
        old = self._pieces_of(use.cell, painting)
        if not self._is_whole(old):
            return
        names = self._pictures(painting.definition.item)
        index = names.index(painting.name)
        for name in names[index + 1 :] + names[:index]:
            if pieces := self._fit(name, use.cell, painting.properties["facing"], free=old.keys()):
                self._hang(use.actor, use.cell, pieces, old)
                return

    def _hang(self, player: int, cell: Cell, pieces: Pieces, old: Iterable[Cell] = ()) -> bool:
        world = self.world
        if not all(world.allows(Placing(*piece, actor=player, cause="placed")) for piece in pieces.items()):
            return False
        for place, key in (dict.fromkeys(old, "air") | pieces).items():
            world.blocks[place] = key
        world.events.emit(BlockPlaced(cell, world.content.block(pieces[cell]).name, player))
        return True

    def _take_down_if_torn(self, cell: Cell, drops: bool) -> None:
        blocks = self.world.blocks
        if (painting := furnishing_at(blocks, cell, "painting")) is None:
            return
        pieces = self._pieces_of(cell, painting)
        if not self._is_whole(pieces):
            for place, key in pieces.items():
                if blocks.at(*place) is self.world.content.block(key):
                    break_block(self.world, place, cause="unsupported", drops=drops)

    def _pictures(self, item: str | None) -> list[str]:
        """The names of the paintings that an item hangs, the largest first."""
        areas = {
            name: prod(_size_of(block))
            for name, block in self.world.content.blocks.items()
            if block.item == item and block.furnishing and block.furnishing.kind == "painting"
        }
        return sorted(areas, key=lambda name: -areas[name])

    def _fit(self, name: str, cell: Cell, facing: str, free: Set[Cell] = frozenset()) -> Pieces | None:
        """A place for a picture that covers a cell, with that cell as near to its middle as can be."""
        content = self.world.content
        picture = content.block(content.block(name).but(facing=facing))
        width, height = _size_of(picture.definition)
        offsets = sorted(
            product(range(width), range(height)),
            key=lambda offset: abs(offset[0] - (width - 1) / 2) + abs(offset[1] - height // 2),
        )
        for column, row in offsets:
            pieces = _lay_out(picture, cell, column, row)
            if all(self._has_room(place, picture, place in free) for place in pieces):
                return pieces
        return None

    def _has_room(self, cell: Cell, picture: BlockState, is_free: bool) -> bool:
        blocks = self.world.blocks
        there = blocks.load_at(cell)
        is_empty = there is not None and there.definition.replaceable and not there.definition.fluid
        return (is_free or is_empty) and is_supported(blocks, self.world.content, cell, picture)

    def _pieces_of(self, cell: Cell, painting: BlockState) -> Pieces:
        states = painting.definition.states
        column, row = (states[key].index(painting.properties[key]) if key in states else 0 for key in GRID)
        return _lay_out(painting, cell, column, row)

    def _is_whole(self, pieces: Pieces) -> bool:
        """Unloaded terrain counts as holding its pieces."""
        at, block = self.world.blocks.at, self.world.content.block
        return all(at(*place) is None or at(*place) is block(key) for place, key in pieces.items())


def _size_of(picture: Block) -> tuple[int, int]:
    width, height = (len(picture.states[key]) if key in picture.states else 1 for key in GRID)
    return width, height


def _lay_out(picture: BlockState, cell: Cell, column: int, row: int) -> Pieces:
    """The pieces of a picture whose given column and row is in a cell."""
    states = picture.definition.states
    right = right_of(picture.properties["facing"])
    pieces = {}
    for x, y in product(*map(range, _size_of(picture.definition))):
        place = moved(moved(cell, right, x - column), STEPS[DOWN], y - row)
        properties = {
            key: states[key][index] for key, index in zip(GRID, (x, y), strict=True) if key in states
        }
        pieces[place] = picture.but(**properties)
    return pieces
