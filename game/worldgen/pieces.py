"""The pieces that sites are assembled from: turned, in a style's blocks, and placed in the world."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components import Content, Region
from components.chunk import AIR
from components.content.sites import Contents, Piece
from components.content.states import WATER, BlockState, choices_of
from components.errors import ContentError
from components.voxels.blocks import KEEP
from components.voxels.grid import COMPASS, HEADINGS, Cell, moved
from components.voxels.turn import Turn
from systems.shared.blocks.arms import can_join
from systems.shared.blocks.turning import turned
from systems.shared.blocks.waterlogging import can_be_filled

DRAWINGS_KEPT = 256


class Joint(NamedTuple):
    """A cell on a piece's side, where another piece may be attached."""

    cell: Cell
    """From the piece's lowest corner."""
    heading: int
    """The way out of the piece, as an index of `COMPASS`."""
    leads_to: tuple[str, ...]
    is_entrance: bool = True
    """Whether its piece may be attached by it."""

    @property
    def step(self) -> Cell:
        return HEADINGS[COMPASS[self.heading]]


class Mix(NamedTuple):
    """Some cells of a piece, each of which becomes a random one of some blocks."""

    cells: NDArray[np.bool_]
    ids: NDArray[np.int32]


class TurnedPiece:
    """A piece turned clockwise, with some blocks swapped for others. Raises `ContentError`.

    Planning a site needs only its size and its joints, so its blocks are worked out when first asked for.
    """

    def __init__(
        self, content: Content, piece: Piece, quarters: int, swaps: Mapping[str, str], flooded: bool = False
    ) -> None:
        self.definition = piece
        self.quarters = quarters
        self._content = content
        self._swaps = swaps
        self._flooded = flooded
        self._marks = (*piece.key, *piece.joints, *piece.mixes, *piece.creatures)
        self._drawing = _drawing(piece.layers, self._marks)
        if not self._drawing.cells.size:
            raise ContentError("it has no blocks")
        self._cells = _turned_cells(piece.layers, self._marks, quarters)
        self.size = self._cells.shape
        self.joints = [
            Joint(cell, _heading_out(cell, self.size, mark), leads_to, piece.entrance in (None, mark))
            for mark, leads_to in piece.joints.items()
            for cell in self._cells_of(mark)
        ]

    @cached_property
    def ids(self) -> NDArray[np.int32]:
        """Block ids, [x, y, z], with `KEEP` for a gap."""
        piece = self.definition
        blocks = dict.fromkeys(("air", *piece.creatures), "air") | piece.key
        blocks |= {mark: names[0] for mark, names in piece.mixes.items()}
        palette = np.full(len(self._drawing.palette), KEEP, np.int32)
        for index in np.bincount(self._cells.ravel()).nonzero()[0].tolist():
            mark = self._drawing.palette[index]
            if mark in blocks:
                stays_dry = piece.key.get(mark) == "air"
                palette[index] = AIR if stays_dry else self._id_of(blocks[mark])
        ids: NDArray[np.int32] = palette[self._cells]
        if piece.joins:
            _join_arms(self._content, ids)
        return ids

    @cached_property
    def mixes(self) -> list[Mix]:
        return [
            Mix(cells, np.array([self._id_of(name) for name in names], np.int32))
            for mark, names in self.definition.mixes.items()
            if (cells := self._marked(mark)).any()
        ]

    @cached_property
    def contents(self) -> list[tuple[Cell, Contents]]:
        return [
            (cell, held) for mark, held in self.definition.contents.items() for cell in self._cells_of(mark)
        ]

    @cached_property
    def creatures(self) -> list[tuple[Cell, str]]:
        return [
            (cell, kind) for mark, kind in self.definition.creatures.items() for cell in self._cells_of(mark)
        ]

    def _id_of(self, text: str) -> int:
        state = swapped(self._content, self._content.block(text), self._swaps)
        if self.quarters and state.properties:
            state = turned(self._content, state, Turn(self.quarters))
        return (_flooded(self._content, state) if self._flooded else state).id

    def _marked(self, mark: str) -> NDArray[np.bool_]:
        is_marked: NDArray[np.bool_] = self._cells == self._drawing.index(mark)
        return is_marked

    def _cells_of(self, mark: str) -> list[Cell]:
        return _cells_marked(self.definition.layers, self._marks, self.quarters, mark)


class PlacedPiece(NamedTuple):
    name: str
    piece: TurnedPiece
    corner: Cell
    """Its lowest."""
    on_surface: bool
    grades: bool = False
    """The ground round it is sloped to meet it."""

    def span(self, axis: int) -> range:
        return range(self.corner[axis], self.corner[axis] + self.piece.size[axis])

    def overlaps(self, other: "PlacedPiece") -> bool:
        (x, y, z), (other_x, other_y, other_z) = self.corner, other.corner
        (width, height, depth), (other_width, other_height, other_depth) = self.piece.size, other.piece.size
        if not (-width < x - other_x < other_width and -depth < z - other_z < other_depth):
            return False
        return (self.on_surface and other.on_surface) or -height < y - other_y < other_height


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def rotations(content: Content, piece: Piece) -> list[TurnedPiece]:
    """A piece as it is drawn, and turned clockwise once, twice and three times. Raises `ContentError`."""
    return [TurnedPiece(content, piece, quarters, {}) for quarters in range(len(COMPASS))]


def swapped(content: Content, state: BlockState, swaps: Mapping[str, str]) -> BlockState:
    """The block that takes another's place in a style, with whichever properties the two share."""
    if state.name not in swaps:
        return state
    new = content.block(swaps[state.name])
    block = content.blocks[new.name]
    choices = choices_of(block, content.shapes[block.shape])
    shared = {key: value for key, value in state.properties.items() if value in choices.get(key, ())}
    return content.block(new.but(**shared))


@lru_cache(maxsize=DRAWINGS_KEPT)
def _drawing(layers: tuple[str, ...], marks: tuple[str, ...]) -> Region:
    """Some layers as a region in which each character stands for itself, so that it can be found."""
    return Region.from_text(layers, {mark: mark for mark in marks})


@lru_cache(maxsize=DRAWINGS_KEPT * len(COMPASS))
def _turned_cells(layers: tuple[str, ...], marks: tuple[str, ...], quarters: int) -> NDArray[Any]:
    return np.rot90(_drawing(layers, marks).cells, quarters, axes=(0, 2))


@lru_cache(maxsize=DRAWINGS_KEPT * len(COMPASS))
def _cells_marked(layers: tuple[str, ...], marks: tuple[str, ...], quarters: int, mark: str) -> list[Cell]:
    """Where a character is in a turned drawing. Every world has the same drawings, so this is kept."""
    is_marked = _turned_cells(layers, marks, quarters) == _drawing(layers, marks).index(mark)
    return [(x, y, z) for x, y, z in np.argwhere(is_marked).tolist()]


def _flooded(content: Content, state: BlockState) -> BlockState:
    if state.name == "air":
        return content.block(WATER)
    return content.block(state.but(waterlogged="yes")) if can_be_filled(state, WATER) else state


def _join_arms(content: Content, ids: NDArray[np.int32]) -> None:
    """Give each fence, wall and pane an arm towards every neighbour that it can join."""
    has_arms = [each for each in np.unique(ids).tolist() if each != KEEP and content.states[each].shape.arms]
    padded = np.pad(ids, 1, constant_values=KEEP)
    for x, y, z in np.argwhere(np.isin(ids, has_arms)).tolist():
        state = content.states[ids[x, y, z]]
        arms = {}
        for side, step in HEADINGS.items():
            other = padded[moved((x + 1, y + 1, z + 1), step)]
            if other != KEEP and can_join(state, content.states[other], side):
                arms[side] = "yes"
        ids[x, y, z] = content.block(state.but(**arms)).id


def _heading_out(cell: Cell, size: tuple[int, ...], mark: str) -> int:
    x, _, z = cell
    on_sides = (z == 0, x == size[0] - 1, z == size[2] - 1, x == 0)  # In the order of `COMPASS`.
    if sum(on_sides) != 1:
        raise ContentError(f'the joint "{mark}" must be on just one of its sides, and so not at a corner')
    return on_sides.index(True)
