"""The blocks of the loaded world, reached by coordinates and named by strings."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from operator import index
from typing import Any, Protocol

import esper
import numpy as np
from numpy.typing import NDArray

from components.boundary import Boundary
from components.chunk import AIR, MAX_LIGHT, SKY_SHIFT, BlockData, Chunk
from components.content.registry import Content
from components.content.screens import INSCRIPTION
from components.content.states import BlockState
from components.ecs import affecting_only, in_own_world
from components.errors import GameError
from components.events.builtin import (
    BlockChanged,
    BlockDataAdded,
    ColumnEdited,
    ColumnLoaded,
    ColumnUnloaded,
    RegionChanged,
)
from components.events.circuits import StatesSwitched
from components.events.queues import Events
from components.players.inventory import Inventory
from components.transient import transient
from components.voxels.grid import HEIGHT, SIZE, WORLD_EDGE, Cell, ColumnKey, around, in_world, integer_cell
from components.voxels.region import Region
from components.voxels.sections import Sections

MAX_COLUMNS = 4096
"""The most columns that one `fill`, `read` or `write` may touch: a square 1,024 blocks wide."""
KEEP = -1
"""In place of an id, leaves a cell as it is."""


class ColumnSource(Protocol):
    """Where columns come from, and where they go when nobody is near."""

    def load(self, key: ColumnKey) -> Chunk | None:
        """The column as it was kept, or newly generated, or None with no generator. Safe on any thread."""

    def arrived(self, chunk: Chunk) -> None:
        """Called on the main thread once a loaded column has become part of the world."""

    def keep(self, chunks: Sequence[Chunk]) -> None:
        """Store columns that are being unloaded, so that `load` can give them back."""


@transient(
    "esper_world",
    "memos",
    "version",
    "journal",
    "before_unloading",
    "boundary",
    "_content",
    "_events",
    "_source",
)
class Blocks:
    """The index of loaded chunks, and the one path that every edit takes.

    Unloaded terrain is never air: a read there gives None, and a write loads it.
    Above and below the world is air, and cannot be written.
    """

    def __init__(self, content: Content, events: Events, source: ColumnSource, esper_world: str) -> None:
        self.esper_world = esper_world
        """The name of the esper world that holds the entity of each loaded column."""
        self.chunks: dict[ColumnKey, Chunk] = {}
        self.with_data: set[ColumnKey] = set()
        """The loaded columns that may have block data."""
        self.edited: set[ColumnKey] = set()
        """The loaded columns that have changed since they were last saved. Saving empties this set."""
        self.altered: dict[ColumnKey, int] = {}
        """The columns, loaded or not, that may differ from the generator's, with the `version` of that."""
        self.memos: defaultdict[ColumnKey, dict[Any, Any]] = defaultdict(dict)
        """For each column, a cache for results that depend on its blocks and those of its eight neighbours.
        When a block there changes, the dict is emptied and never used again."""
        self.version = 0
        """Goes up whenever any block changes."""
        self.journal: dict[Cell, BlockState] | None = None
        """While this is a dict, it is given the first state that single writes replace in each cell."""
        self.before_unloading: Callable[[], None] = lambda: None
        self.boundary: Boundary | None = None
        """What is told of each change that comes from outside the simulation, while that is recorded."""
        self._content = content
        self._events = events
        self._source = source
        self._edits: dict[ColumnKey, tuple[Cell, Cell]] = {}
        """For each column, the lowest and highest corners of its edits since the last `flush`."""

    def __getitem__(self, cell: Cell) -> str | None:
        """The block's plain name, such as `oak_stairs`."""
        state = self.at(*integer_cell(cell))
        return state.name if state else None

    def __setitem__(self, cell: Cell, name: str) -> None:
        """Write a block, such as `oak_stairs[facing=east]`."""
        self.write_one(cell, name, by_script=False)

    def write_one(self, cell: Cell, name: str, by_script: bool) -> None:
        """Write a block, and say in its `BlockChanged` whether a script wrote it."""
        new = self._content.block(name)
        cell = x, y, z = _cell_in_world(cell)
        chunk = self.require((x >> 4, z >> 4))
        old = self._content.states[chunk.blocks.get(x, y, z)]
        if old is new:
            return
        if self.journal is not None:
            self.journal.setdefault(cell, old)
        chunk.blocks.writable(y >> 4)[y & 15, z & 15, x & 15] = new.id
        if old.name != new.name:
            chunk.data.pop(cell, None)
        self._events.emit(BlockChanged(cell, new.name, old.name, by_script))
        if self.boundary:
            self.boundary.block_written(cell, new.id, by_script)
        self._record_edit(chunk, cell, cell, relight=(old.filter, old.light) != (new.filter, new.light))

    def change(self, cell: Cell, **properties: str) -> None:
        """Change some of a block's properties, as in `change(cell, lit="yes")`. Its data stays."""
        self[cell] = self._loaded_state(cell).but(**properties)

    def move(self, source: Cell, target: Cell) -> None:
        """Move a block with its properties and its data, over whatever is at `target`. It leaves air."""
        source, target = _cell_in_world(source), _cell_in_world(target)
        state = self._loaded_state(source)
        self._loaded_state(target)  # Nothing is changed unless both ends can be.
        if source == target:
            return
        data = self.chunks[source[0] >> 4, source[2] >> 4].data.get(source)
        self[source] = self[target] = "air"
        self[target] = state.key
        if data:
            self.put_data(
                target, BlockData(dict(data.values), data.inventory and Inventory(data.inventory.slots))
            )

    def at(self, x: int, y: int, z: int) -> BlockState | None:
        """The block state in a cell, or None if its column is not loaded."""
        chunk = self.chunks.get((x >> 4, z >> 4))
        if chunk is None:
            return None
        # Every system comes through here, so `Sections.get` is inlined.
        block_id: int = chunk.blocks.stack[y >> 4].item(y & 15, z & 15, x & 15) if 0 <= y < HEIGHT else AIR
        return self._content.states[block_id]

    def state(self, x: int, y: int, z: int) -> Mapping[str, str] | None:
        """The block's properties, such as `{"facing": "east", "half": "top"}`."""
        state = self.at(*integer_cell((x, y, z)))
        return dict(state.properties) if state else None

    def light(self, x: int, y: int, z: int) -> tuple[int, int] | None:
        """Sky light and block light, each from 0 to 15, or None where there is no light yet."""
        x, y, z = integer_cell((x, y, z))
        chunk = self.chunks.get((x >> 4, z >> 4))
        if chunk is None or chunk.light is None:
            return None
        if not 0 <= y < HEIGHT:
            return MAX_LIGHT, 0
        packed = chunk.light.get(x, y, z)
        return packed >> SKY_SHIFT, packed & MAX_LIGHT

    def data(self, x: int, y: int, z: int) -> BlockData:
        """The block's own data, to read or change for as long as its column is loaded."""
        cell = x, y, z = _cell_in_world((x, y, z))
        chunk = self.require((x >> 4, z >> 4))
        if cell not in chunk.data:
            self.put_data(cell, BlockData())
        elif self.boundary:
            self.boundary.watch_data(cell)
        data = chunk.data[cell]
        slots = self._content.states[chunk.blocks.get(x, y, z)].definition.slots
        if slots:
            # The inventory grows if a mod has since given the block more slots, and never shrinks.
            data.inventory = data.inventory or Inventory([])
            data.inventory.slots.extend([None] * (slots - len(data.inventory.slots)))
        return data

    def put_data(self, cell: Cell, data: BlockData) -> None:
        """Give data to a loaded block, in place of any that it has."""
        chunk = self.chunks[cell[0] >> 4, cell[2] >> 4]
        chunk.data[cell] = data
        self._index_data(chunk, [cell])
        self.touch(chunk)
        self._events.emit(BlockDataAdded(cell))
        if self.boundary:
            self.boundary.data_added(cell)

    def set_light(self, chunk: Chunk, light: Sections | None) -> None:
        """Replace a column's light, or with None, discard it."""
        chunk.light = light
        if self.boundary:
            self.boundary.column_lit(chunk)

    def sign_texts(self, keys: Iterable[ColumnKey]) -> Iterator[tuple[Cell, str]]:
        """Each written sign in some columns, with its text."""
        for chunk in filter(None, map(self.chunks.get, keys)):
            for cell in sorted(chunk.signs):
                data = chunk.data.get(cell)
                if data and INSCRIPTION in data.values and self._is_sign(chunk, cell):
                    yield cell, str(data.values[INSCRIPTION])

    def displayed_items(self, keys: Iterable[ColumnKey]) -> Iterator[tuple[Cell, list[str | None]]]:
        """Each frame, pot or the like in some columns that shows any item, with the item in each slot."""
        for chunk in filter(None, map(self.chunks.get, keys)):
            for cell in sorted(chunk.displays):
                data = chunk.data.get(cell)
                if data and data.inventory and any(data.inventory.slots) and self._is_display(chunk, cell):
                    yield cell, [stack.item if stack else None for stack in data.inventory.slots]

    def fill(self, a: Cell, b: Cell, name: str) -> None:
        """Fill the box between two corners, given in any order and both included."""
        low, high = _ordered_corners(a, b)
        self.paint(low, np.broadcast_to(self._content.block(name).id, np.subtract(high, low) + 1))
        self._events.emit(RegionChanged(low, high))

    def read(self, a: Cell, b: Cell) -> Region:
        """A copy of the box between two corners, loaded if need be. Its names have their properties."""
        low, high = _ordered_corners(a, b)
        parts = self._split_by_column(low, high)
        ids = np.empty(np.subtract(high, low) + 1, np.uint16)
        for chunk, first, last in parts:
            column = chunk.blocks.array().transpose(2, 0, 1)  # From [y, z, x] to [x, y, z].
            column_origin = chunk.key[0] * SIZE, 0, chunk.key[1] * SIZE
            ids[_slices(first, last, low)] = column[_slices(first, last, column_origin)]
        used = np.flatnonzero(np.bincount(ids.ravel()))
        palette: list[str | None] = [self._content.states[block].key for block in used]
        return Region(np.searchsorted(used, ids).astype(np.uint16), palette)

    def write(self, corner: Cell, region: Region) -> None:
        """Write a region with its lowest corner at `corner`."""
        ids = np.array(
            [KEEP if name is None else self._content.block(name).id for name in region.palette], np.int32
        )
        if region.cells.size:
            low, high = self.paint(corner, ids[region.cells])
            self._events.emit(RegionChanged(low, high))

    def load(self, key: ColumnKey) -> Chunk | None:
        """A column, loaded on the spot if need be. None if it cannot be read, or cannot be generated."""
        if key not in self.chunks and (chunk := self._source.load((index(key[0]), index(key[1])))):
            self.attach(chunk)
        return self.chunks.get(key)

    def load_at(self, cell: Cell) -> BlockState | None:
        """As `at`, but with the column loaded if need be. None outside the world."""
        x, y, z = integer_cell(cell)
        return self.at(x, y, z) if in_world(x, y, z) and self.load((x >> 4, z >> 4)) else None

    def require(self, key: ColumnKey) -> Chunk:
        """As `load`, but raises a `GameError` if there is no column."""
        if chunk := self.load(key):
            return chunk
        raise GameError(
            f"there is no land at x = {key[0] * SIZE}, z = {key[1] * SIZE} "
            "while the generator is missing or the world's file cannot be read"
        )

    @in_own_world
    def attach(self, chunk: Chunk) -> Chunk:
        """Make a column part of the world."""
        with affecting_only([Chunk]):
            chunk.entity = esper.create_entity(chunk)
        if chunk.data:
            self._index_data(chunk, chunk.data)
        self.chunks[chunk.key] = chunk
        with self.boundary.column_arriving(chunk) if self.boundary else nullcontext():
            self._source.arrived(chunk)
        self._events.emit(ColumnLoaded(chunk.key))
        return chunk

    @in_own_world
    def detach(self, keys: Iterable[ColumnKey]) -> None:
        """Unload columns: take them out of the world, and hand them back to their source."""
        self.flush()
        if keys := sorted(keys):
            self.before_unloading()
        chunks = [self.chunks.pop(key) for key in keys]
        for chunk in chunks:
            self._invalidate_near(chunk.key)
            self.with_data.discard(chunk.key)
            self.edited.discard(chunk.key)
            with affecting_only(map(type, esper.components_for_entity(chunk.entity))):
                esper.delete_entity(chunk.entity, immediate=True)
            self._events.emit(ColumnUnloaded(chunk.key))
        if chunks:
            with self.boundary.columns_leaving(chunks) if self.boundary else nullcontext():
                self._source.keep(chunks)

    def touch(self, chunk: Chunk) -> None:
        """Mark a loaded column as dirty, so that it is saved."""
        chunk.edited = True
        self.edited.add(chunk.key)

    def flush(self) -> None:
        """Announce the edits since the last call, as one `ColumnEdited` for each column."""
        if self._edits:
            edits, self._edits = self._edits, {}
            for key, (low, high) in edits.items():
                self._events.emit(ColumnEdited(key, low, high))

    def forget(self) -> None:
        """Invalidate every cached result that depends on the blocks: `memos`, and any keyed on `version`."""
        while self.memos:
            _, memo = self.memos.popitem()
            memo.clear()
        self.version += 1

    def _loaded_state(self, cell: Cell) -> BlockState:
        x, y, z = _cell_in_world(cell)
        return self._content.states[self.require((x >> 4, z >> 4)).blocks.get(x, y, z)]

    def _index_data(self, chunk: Chunk, cells: Iterable[Cell]) -> None:
        self.with_data.add(chunk.key)
        chunk.signs.update(cell for cell in cells if self._is_sign(chunk, cell))
        chunk.displays.update(cell for cell in cells if self._is_display(chunk, cell))

    def _is_display(self, chunk: Chunk, cell: Cell) -> bool:
        furnishing = self._content.states[chunk.blocks.get(*cell)].definition.furnishing
        return bool(furnishing and furnishing.spots)

    def _is_sign(self, chunk: Chunk, cell: Cell) -> bool:
        return self._content.screen_of(self._content.states[chunk.blocks.get(*cell)].definition).inscribed

    def _invalidate_near(self, key: ColumnKey) -> None:
        for near in around(key):
            self.memos.pop(near, {}).clear()
        self.version += 1

    def _split_by_column(self, low: Cell, high: Cell) -> list[tuple[Chunk, Cell, Cell]]:
        """Each column that a box touches, loaded if need be, with the corners of the box's part in it."""
        xs = range(low[0] >> 4, (high[0] >> 4) + 1)
        zs = range(low[2] >> 4, (high[2] >> 4) + 1)
        if len(xs) * len(zs) > MAX_COLUMNS:
            raise ValueError(f"a box of blocks may touch {MAX_COLUMNS} columns, not {len(xs) * len(zs)}")
        return [
            (
                self.require((x, z)),
                _per_axis(max, low, (x * SIZE, 0, z * SIZE)),
                _per_axis(min, high, (x * SIZE + 15, HEIGHT, z * SIZE + 15)),
            )
            for z in zs
            for x in xs
        ]

    def paint(self, corner: Cell, ids: NDArray[Any]) -> tuple[Cell, Cell]:
        """Write a box of block ids, [x, y, z], and return its corners. The caller emits `RegionChanged`."""
        x, y, z = corner
        width, height, depth = ids.shape
        states = self._content.states
        low, high = _ordered_corners(corner, (x + width - 1, y + height - 1, z + depth - 1))
        for chunk, first, last in self._split_by_column(low, high):
            # A block keeps its data only if it is still the same kind of block afterwards.
            names = {cell: states[chunk.blocks.get(*cell)].name for cell in chunk.data}
            part = ids[_slices(first, last, low)]
            chunk.blocks.paste(first, part.transpose(1, 2, 0))
            if self.boundary:
                self.boundary.box_painted(first, part)
            for cell, name in names.items():
                if states[chunk.blocks.get(*cell)].name != name:
                    del chunk.data[cell]
            self._record_edit(chunk, first, last, relight=True)
        return low, high

    def switch(self, chunk: Chunk, section: int, cells: NDArray[np.intp], ids: NDArray[np.uint16]) -> None:
        """Give some cells of a section other states of the same shapes, as a circuit often does.

        This is not an edit. It emits only `StatesSwitched`, which meshes, light and guests follow later.
        """
        flat = chunk.blocks.writable(section).reshape(-1)
        before = flat[cells]
        flat[cells] = ids
        self.touch(chunk)
        self._events.emit(StatesSwitched(chunk.key, section, cells, before, ids))

    def _record_edit(self, chunk: Chunk, low: Cell, high: Cell, relight: bool) -> None:
        """Do the bookkeeping for a write: caches, saving, light, and the box that `flush` announces."""
        self._invalidate_near(chunk.key)
        self.touch(chunk)
        if not chunk.data:
            self.with_data.discard(chunk.key)
        chunk.light_is_stale |= relight
        if earlier := self._edits.get(chunk.key):
            low, high = _per_axis(min, low, earlier[0]), _per_axis(max, high, earlier[1])
        self._edits[chunk.key] = low, high
        self.altered[chunk.key] = self.version


def _per_axis(choose: Callable[[int, int], int], a: Cell, b: Cell) -> Cell:
    """`min` or `max` of two cells, taken on each axis."""
    return choose(a[0], b[0]), choose(a[1], b[1]), choose(a[2], b[2])


def _cell_in_world(cell: Cell) -> Cell:
    """The cell as Python ints. Raises if it is outside the world."""
    x, y, z = integer_cell(cell)
    if not in_world(x, y, z):
        raise ValueError(
            f"{(x, y, z)} is outside the world: y runs from 0 to {HEIGHT - 1}, "
            f"and x and z reach {WORLD_EDGE:,} each way"
        )
    return x, y, z


def _ordered_corners(a: Cell, b: Cell) -> tuple[Cell, Cell]:
    """The lowest and highest corners of the box between two cells."""
    a, b = _cell_in_world(a), _cell_in_world(b)
    return _per_axis(min, a, b), _per_axis(max, a, b)


def _slices(first: Cell, last: Cell, origin: Cell) -> tuple[slice, ...]:
    """The index of the cells from `first` to `last`, both included, in an array that starts at `origin`."""
    return tuple(slice(a - o, b - o + 1) for a, b, o in zip(first, last, origin, strict=True))
