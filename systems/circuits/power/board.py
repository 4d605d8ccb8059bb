"""The board: copies of the sections that have circuits, laid end to end for a kernel to walk across.

Each section has a *slot*. A cell's *address* is `slot << 12 | index`, where `index` is its place in the
section. Slot 0 is all air, and stands for everything that is not on the board.
"""

from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from components import Chunk
from components.chunk import AIR, cell_of, index_of
from components.signals import SIGNAL_LIMIT
from components.transient import transient
from components.voxels.grid import SIZE, STEPS, Cell, ColumnKey
from systems.circuits.power.tables import CircuitTables
from systems.core.kernel import helper

SectionKey = tuple[int, int, int]
"""A section's x, y and z, counted in sections."""
Addresses = NDArray[np.int64]
SLOT_SHIFT = 12
SLOT_CELLS = 1 << SLOT_SHIFT
INDEX_MASK = SLOT_CELLS - 1
AXIS_SHIFTS = (0, 8, 4)
"""Where x, y and z are in an address."""
FIRST_CAPACITY = 8
MAX_RESTORED_SLOTS = 1 << 14
"""A board with this many takes 2 GB."""

# The rows of `Arrays.queues`.
WIRES_TO_SETTLE, PARTS_TO_SENSE, RECEIVERS_TO_TELL, TIMERS_STARTED = range(4)
QUEUES = 4


class Arrays(NamedTuple):
    """All that the kernels work on."""

    ids: NDArray[np.uint16]
    """[address]."""
    signals: NDArray[np.int64]
    """[address], as `components/signals.py` packs them."""
    links: NDArray[np.int64]
    """[slot, direction]: the slot next to it."""
    running: NDArray[np.bool_]
    """[slot]: whether its parts may act."""
    dirty: NDArray[np.bool_]
    """[slot]: whether it has changed since it was last copied back to the world."""
    queues: NDArray[np.int32]
    """[queue, place]: ring buffers of addresses, each with room for every cell."""
    ends: NDArray[np.int64]
    """[queue, 0 or 1]: how many addresses have been taken, and how many have been put."""
    queued: NDArray[np.uint8]
    """[address]: a bit for each queue that it is in."""
    parts: NDArray[np.int32]
    wires: NDArray[np.uint16]
    """These two are those of `CircuitTables`."""


def empty_arrays(slots: int, parts: NDArray[np.int32], wires: NDArray[np.uint16]) -> Arrays:
    cells = slots * SLOT_CELLS
    return Arrays(
        ids=np.full(cells, AIR, np.uint16),
        signals=np.zeros(cells, np.int64),
        links=np.zeros((slots, 6), np.int64),
        running=np.zeros(slots, np.bool_),
        dirty=np.zeros(slots, np.bool_),
        queues=np.zeros((QUEUES, cells), np.int32),
        ends=np.zeros((QUEUES, 2), np.int64),
        queued=np.zeros(cells, np.uint8),
        parts=parts,
        wires=wires,
    )


class SlotState(NamedTuple):
    """A copy of one slot, for a snapshot."""

    key: SectionKey
    slot: int
    ids: NDArray[np.uint16]
    signals: NDArray[np.int64]
    known: NDArray[np.uint16]
    running: bool
    dirty: bool


class BoardState(NamedTuple):
    """A copy of all that is on a board, for a snapshot."""

    slots: list[SlotState]
    free: list[int]
    queues: list[NDArray[np.int64]]
    """The addresses in each, oldest first."""


@transient()
class Board:
    """Gives out slots. Sections may be added and removed only while the queues are empty."""

    def __init__(self, tables: CircuitTables) -> None:
        self.tables = tables
        self.arrays = empty_arrays(FIRST_CAPACITY, tables.parts, tables.wires)
        self.slots: dict[SectionKey, int] = {}
        self.keys: dict[int, SectionKey] = {}
        self.known: dict[int, NDArray[np.uint16]] = {}
        """For each slot, the ids that the world had when the two last agreed."""
        self._free = list(range(FIRST_CAPACITY - 1, 0, -1))

    def state(self) -> BoardState:
        arrays = self.arrays
        slots = [
            SlotState(
                key,
                slot,
                _read_only_copy(arrays.ids[span(slot)]),
                _read_only_copy(arrays.signals[span(slot)]),
                _read_only_copy(self.known[slot]),
                bool(arrays.running[slot]),
                bool(arrays.dirty[slot]),
            )
            for key, slot in self.slots.items()
        ]
        queues = [
            arrays.queues[queue].take(np.arange(*arrays.ends[queue]), mode="wrap").astype(np.int64)
            for queue in range(QUEUES)
        ]
        return BoardState(slots, self._free.copy(), queues)

    @classmethod
    def from_state(cls, tables: CircuitTables, state: BoardState) -> Self:
        """Raises `ValueError` for a state that would send a kernel outside its arrays."""
        numbers = sorted([0, *state.free, *(each.slot for each in state.slots)])
        capacity = len(numbers)
        if numbers != list(range(capacity)) or capacity.bit_count() != 1 or capacity > MAX_RESTORED_SLOTS:
            raise ValueError("the slots of a circuit board are wrongly numbered")
        board = cls(tables)
        arrays = board.arrays = empty_arrays(capacity, tables.parts, tables.wires)
        board._free = list(state.free)
        for key, slot, ids, signals, known, running, dirty in state.slots:
            board.check_cells(ids, signals, SLOT_CELLS)
            board.check_cells(known, signals, SLOT_CELLS)
            board.slots[key], board.keys[slot], board.known[slot] = slot, key, known.copy()
            arrays.ids[span(slot)], arrays.signals[span(slot)] = ids, signals
            arrays.running[slot], arrays.dirty[slot] = running, dirty
            board._link(key, slot)
        for queue, addresses in zip(range(QUEUES), state.queues, strict=True):
            board.check_addresses(addresses)
            if len(set(addresses.tolist())) != len(addresses):
                raise ValueError("a part of a circuit is in one queue twice")
            arrays.queues[queue, : len(addresses)] = addresses
            arrays.ends[queue, 1] = len(addresses)
            arrays.queued[addresses] |= 1 << queue
        return board

    def check_addresses(self, *lists: Addresses) -> None:
        if not all(_is_within(addresses, np.int64, len(self.arrays.ids)) for addresses in lists):
            raise ValueError("a part of a circuit is not on the board")

    def check_cells(self, ids: NDArray[np.uint16], signals: NDArray[np.int64], count: int) -> None:
        in_range = _is_within(ids, np.uint16, len(self.tables.states))
        if not (
            in_range and _is_within(signals, np.int64, SIGNAL_LIMIT) and len(ids) == len(signals) == count
        ):
            raise ValueError("a part of a circuit has an unknown block or signal")

    def add(self, key: SectionKey, chunk: Chunk) -> None:
        """Copy a section of a column onto the board."""
        if not self._free:
            self._grow()
        slot = self.slots[key] = self._free.pop()
        self.keys[slot] = key
        self.known[slot] = ids = chunk.blocks.stack[key[1]].flatten()
        self.arrays.ids[span(slot)] = ids
        self.arrays.signals[span(slot)] = np.where(self.tables.is_part[ids], chunk.signals.get(key[1], 0), 0)
        self._link(key, slot)

    def remove(self, key: SectionKey) -> None:
        slot = self.slots.pop(key)
        del self.keys[slot], self.known[slot]
        self._link(key, 0)
        self.arrays.links[slot] = 0
        self.arrays.running[slot] = self.arrays.dirty[slot] = False
        self._free.append(slot)

    def parts_in(self, slot: int) -> Addresses:
        return np.flatnonzero(self.tables.is_part[self.arrays.ids[span(slot)]]) + slot * SLOT_CELLS

    def parts_between(self, low: Cell, high: Cell) -> Addresses:
        """The parts in the box between two corners."""
        found = [np.empty(0, np.int64)]
        sections = (range(first // SIZE, last // SIZE + 1) for first, last in zip(low, high, strict=True))
        for x, y, z in product(*sections):
            if slot := self.slots.get((x, y, z)):
                parts = self.parts_in(slot)
                cells = (parts[:, None] >> AXIS_SHIFTS) % SIZE + np.multiply((x, y, z), SIZE)
                found.append(parts[((low <= cells) & (cells <= high)).all(axis=1)])
        return np.concatenate(found)

    def column(self, addresses: Addresses, column: int) -> NDArray[np.int32]:
        """One column of the table of parts, for the block at each address."""
        return self.arrays.parts[:, column][self.arrays.ids[addresses]]

    def cell(self, address: int) -> Cell:
        key = self.keys[address >> SLOT_SHIFT]
        return cell_of(column_of(key), key[1] * SLOT_CELLS + (address & INDEX_MASK))

    def address(self, cell: Cell) -> int:
        """A cell's address, which is in slot 0 if it is not on the board."""
        return self.slots.get(section_of(cell), 0) << SLOT_SHIFT | index_of(*cell) & INDEX_MASK

    def waiting(self, queue: int) -> int:
        taken, put = self.arrays.ends[queue].tolist()
        count: int = put - taken
        return count

    def take_all(self, queue: int) -> Addresses:
        """Empty a queue that no kernel takes from."""
        addresses = self.arrays.queues[queue, : self.waiting(queue)].astype(np.int64)
        self.arrays.ends[queue] = 0
        self.arrays.queued[addresses] &= 0xFF ^ 1 << queue
        return addresses

    def _link(self, key: SectionKey, slot: int) -> None:
        """Tell the sections round `key` which slot is there, and that slot where they are."""
        for direction, (dx, dy, dz) in enumerate(STEPS):
            if near := self.slots.get((key[0] + dx, key[1] + dy, key[2] + dz)):
                self.arrays.links[near, direction ^ 1] = slot
                if slot:
                    self.arrays.links[slot, direction] = near

    def _grow(self) -> None:
        old = self.arrays
        slots = len(old.links)
        self.arrays = empty_arrays(2 * slots, old.parts, old.wires)
        for name in ("ids", "signals", "links", "running", "dirty"):
            values = getattr(old, name)
            getattr(self.arrays, name)[: len(values)] = values
        self._free = list(range(2 * slots - 1, slots - 1, -1))


def _read_only_copy(values: NDArray[Any]) -> NDArray[Any]:
    copy = values.copy()
    copy.flags.writeable = False
    return copy


def _is_within(values: NDArray[Any], dtype: type, limit: int) -> bool:
    """Whether something is a row of numbers of one type, from 0 up to but not including a limit."""
    is_row = isinstance(values, np.ndarray) and values.dtype == dtype and values.ndim == 1
    return is_row and (not len(values) or (values.min() >= 0 and int(values.max()) < limit))


def span(slot: int) -> slice:
    """The addresses of a slot."""
    return slice(slot * SLOT_CELLS, (slot + 1) * SLOT_CELLS)


def section_of(cell: Cell) -> SectionKey:
    return cell[0] >> 4, cell[1] >> 4, cell[2] >> 4


def column_of(key: SectionKey) -> ColumnKey:
    return key[0], key[2]


@helper
def beside(board: Arrays, address: int, direction: int) -> int:
    """The address of the neighbouring cell, which may be in another slot."""
    shift = AXIS_SHIFTS[direction >> 1]
    coordinate = address >> shift & 15
    moved = coordinate + 1 if direction & 1 else coordinate - 1
    slot = address >> SLOT_SHIFT
    if not 0 <= moved < SIZE:
        slot = board.links[slot, direction]
    index = address & INDEX_MASK & ~(15 << shift) | (moved & 15) << shift
    return int(slot << SLOT_SHIFT | index)


@helper
def look_up(board: Arrays, address: int, column: int) -> int:
    """An entry of the table of parts, for the block at an address."""
    return int(board.parts[board.ids[np.uint64(address)], column])


@helper
def put(board: Arrays, queue: int, address: int) -> None:
    """Add an address to a queue, unless it is there already."""
    if not board.queued[address] >> queue & 1:
        board.queued[address] |= 1 << queue
        board.queues[queue, board.ends[queue, 1] & len(board.ids) - 1] = address
        board.ends[queue, 1] += 1


@helper
def take(board: Arrays, queue: int) -> int:
    """The address that has waited longest in a queue, or -1 if it is empty."""
    if board.ends[queue, 0] == board.ends[queue, 1]:
        board.ends[queue, 0] = board.ends[queue, 1] = 0
        return -1
    address = board.queues[queue, board.ends[queue, 0] & len(board.ids) - 1]
    board.ends[queue, 0] += 1
    board.queued[address] &= ~(1 << queue)
    return int(address)
