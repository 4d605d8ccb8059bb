"""The blocks of the loaded world, reached by coordinates and named by strings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

import esper

from components.chunk import AIR, MAX_LIGHT, SKY_SHIFT, BlockData, Chunk
from components.content.registry import Content
from components.content.states import BlockState
from components.events import ColumnEdited, ColumnLoaded, ColumnUnloaded, Events
from components.grid import HEIGHT, SIZE, WORLD_EDGE, Cell, ColumnKey, in_world
from components.inventory import Inventory
from components.sections import uniform_section

MAX_FILL_COLUMNS = 4096
"""The most columns that one `fill` may touch: a square 1,024 blocks wide."""


class ColumnSource(Protocol):
    """Where columns come from, and where they go when nobody is near."""

    def load(self, key: ColumnKey) -> Chunk:
        """The column as it was kept, or else newly generated. Safe on any thread."""

    def arrived(self, chunk: Chunk) -> None:
        """A loaded column has become part of the world."""

    def keep(self, chunks: Sequence[Chunk]) -> None:
        """Take back columns that are being unloaded."""


class Blocks:
    """The index of loaded chunks, and the one path that every edit takes.

    Unloaded terrain is never air: a read there gives None, and a write loads it.
    Above and below the world is air, and cannot be written.
    """

    def __init__(self, content: Content, events: Events, source: ColumnSource) -> None:
        self.chunks: dict[ColumnKey, Chunk] = {}
        self._content = content
        self._events = events
        self._source = source
        self._edits: dict[ColumnKey, tuple[Cell, Cell]] = {}

    def __getitem__(self, cell: Cell) -> str | None:
        """The block's plain name, such as `oak_stairs`."""
        state = self.at(*cell)
        return state.name if state else None

    def __setitem__(self, cell: Cell, name: str) -> None:
        """Write a block, such as `oak_stairs[facing=east]`."""
        new = self._content.block(name)
        x, y, z = _checked(cell)
        chunk = self.require((x >> 4, z >> 4))
        old = self._content.states[chunk.blocks.get(x, y, z)]
        if old is new:
            return
        chunk.blocks.writable(y >> 4)[y & 15, z & 15, x & 15] = new.id
        if old.name != new.name:
            chunk.data.pop(cell, None)
        self._mark(chunk, cell, cell, relight=(old.filter, old.light) != (new.filter, new.light))

    def at(self, x: int, y: int, z: int) -> BlockState | None:
        """Everything that is known of the kind of block here."""
        chunk = self.chunks.get((x >> 4, z >> 4))
        if chunk is None:
            return None
        return self._content.states[chunk.blocks.get(x, y, z) if 0 <= y < HEIGHT else AIR]

    def state(self, x: int, y: int, z: int) -> Mapping[str, str] | None:
        """The block's properties, such as `{"facing": "east", "half": "top"}`."""
        state = self.at(x, y, z)
        return dict(state.properties) if state else None

    def light(self, x: int, y: int, z: int) -> tuple[int, int] | None:
        """Sky light and block light, each from 0 to 15, or None where there is no light yet."""
        chunk = self.chunks.get((x >> 4, z >> 4))
        if chunk is None or chunk.light is None:
            return None
        if not 0 <= y < HEIGHT:
            return MAX_LIGHT, 0
        packed = chunk.light.get(x, y, z)
        return packed >> SKY_SHIFT, packed & MAX_LIGHT

    def data(self, x: int, y: int, z: int) -> BlockData:
        """The block's own data, to read or change for as long as its column is loaded."""
        cell = _checked((x, y, z))
        chunk = self.require((x >> 4, z >> 4))
        if cell not in chunk.data:
            chunk.edited = True
            slots = self._content.states[chunk.blocks.get(x, y, z)].definition.slots
            chunk.data[cell] = BlockData(inventory=Inventory([None] * slots) if slots else None)
        return chunk.data[cell]

    def fill(self, a: Cell, b: Cell, name: str) -> None:
        """Fill the box between two corners, given in any order and both included."""
        block = self._content.block(name).id
        (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(_checked(a), _checked(b), strict=True))
        xs, zs = range(x0 >> 4, (x1 >> 4) + 1), range(z0 >> 4, (z1 >> 4) + 1)
        if len(xs) * len(zs) > MAX_FILL_COLUMNS:
            raise ValueError(f"a fill may touch {MAX_FILL_COLUMNS} columns, not {len(xs) * len(zs)}")
        for cz in zs:
            for cx in xs:
                low = max(x0, cx * SIZE), y0, max(z0, cz * SIZE)
                high = min(x1, cx * SIZE + 15), y1, min(z1, cz * SIZE + 15)
                chunk = self.require((cx, cz))
                _fill_column(chunk, low, high, block)
                self._mark(chunk, low, high, relight=True)

    def require(self, key: ColumnKey) -> Chunk:
        """A column, loaded on the spot if need be."""
        return self.chunks.get(key) or self.attach(self._source.load(key))

    def attach(self, chunk: Chunk) -> Chunk:
        """Make a column part of the world."""
        chunk.entity = esper.create_entity(chunk)
        self.chunks[chunk.key] = chunk
        self._source.arrived(chunk)
        self._events.emit(ColumnLoaded(chunk.key))
        return chunk

    def detach(self, keys: Iterable[ColumnKey]) -> None:
        """Hand columns back to their source."""
        self.flush()
        chunks = [self.chunks.pop(key) for key in sorted(keys)]
        for chunk in chunks:
            esper.delete_entity(chunk.entity, immediate=True)
            self._events.emit(ColumnUnloaded(chunk.key))
        if chunks:
            self._source.keep(chunks)

    def flush(self) -> None:
        """Announce the edits since the last call, as one `ColumnEdited` for each column."""
        if self._edits:
            edits, self._edits = self._edits, {}
            for key, (low, high) in edits.items():
                self._events.emit(ColumnEdited(key, low, high))

    def _mark(self, chunk: Chunk, low: Cell, high: Cell, relight: bool) -> None:
        chunk.edited = True
        chunk.light_is_stale |= relight
        if earlier := self._edits.get(chunk.key):
            low, high = _each(min, low, earlier[0]), _each(max, high, earlier[1])
        self._edits[chunk.key] = low, high


def _each(choose: Callable[[int, int], int], a: Cell, b: Cell) -> Cell:
    return choose(a[0], b[0]), choose(a[1], b[1]), choose(a[2], b[2])


def _checked(cell: Cell) -> Cell:
    if not in_world(*cell):
        raise ValueError(
            f"{cell} is outside the world: y runs from 0 to {HEIGHT - 1}, "
            f"and x and z reach {WORLD_EDGE:,} each way"
        )
    return cell


def _fill_column(chunk: Chunk, low: Cell, high: Cell, block: int) -> None:
    xs, zs = slice(low[0] & 15, (high[0] & 15) + 1), slice(low[2] & 15, (high[2] & 15) + 1)
    for index in range(low[1] >> 4, (high[1] >> 4) + 1):
        ys = slice(max(low[1] - index * SIZE, 0), min(high[1] - index * SIZE + 1, SIZE))
        if xs == ys == zs == slice(0, SIZE):
            chunk.blocks.stack[index] = uniform_section(block, chunk.blocks.empty.dtype)
        else:
            chunk.blocks.writable(index)[ys, zs, xs] = block
    for cell in [c for c in chunk.data if all(low[axis] <= c[axis] <= high[axis] for axis in range(3))]:
        del chunk.data[cell]
