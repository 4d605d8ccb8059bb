"""One step of all circuits, which is one tick of their time. It is a synchronous simulation:

1. Timers count down. The parts that are due decide what to do, and then all do it at once.
2. Wire settles.
3. The parts near any change look at their inputs, and may start their timers.
4. What has changed is copied to the world, and the observers that face it start theirs.
5. Receivers are told.

No part can see another's change in the same stage, so where a part stands never decides the outcome.
A step with too much to do is spread over several ticks. If the next step is due by then, all circuits
slow down together, and nothing else changes.
"""

from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from components import PowerChanged
from components.signals import INPUT_SHIFT, LEVEL_MASK, STARTED, TIMER_MASK
from components.transient import transient
from systems.circuits.power import kernels
from systems.circuits.power.board import (
    PARTS_TO_SENSE,
    RECEIVERS_TO_TELL,
    SLOT_CELLS,
    SLOT_SHIFT,
    TIMERS_STARTED,
    WIRES_TO_SETTLE,
    Addresses,
    Board,
    column_of,
    span,
)
from systems.circuits.power.gates import Gates
from systems.circuits.power.tables import COMPARATOR, GATE, ID_WHEN, IS_ON, PART, RESHAPES
from systems.core.world import World

WORK_PER_TICK = 16_384
"""The budget. Looking at one part costs 1."""
SECTION_COST = 64
RECEIVER_COST = 128
"""Of copying a section to the world, and of telling a receiver, with all that listens to it."""
PARTS_PER_BATCH = 2048
RECEIVERS_PER_BATCH = 32
NEVER = 1 << 30
Decision = tuple[Addresses, NDArray[np.uint16], NDArray[np.int64]]
"""Some parts, with the ids and the signals that they are to have."""


class Stage(IntEnum):
    """How far a step has gone. This state machine does what a generator would, but can be copied."""

    FINISHED = auto()
    STARTING = auto()
    DECIDING = auto()
    WAKING = auto()
    SETTLING = auto()
    SENSING = auto()
    TELLING = auto()


@transient("_world", "_board", "_gates")
class Stepper:
    """Advances the board. It may be changed from outside only while this is not `busy`, after `catch_up`."""

    def __init__(self, world: World, board: Board) -> None:
        self.changed: list[Addresses] = []
        """The cells round which parts are to be woken in the next step."""
        self._timers: Addresses = np.empty(0, np.int64)
        """The parts whose timers are running."""
        self._ticks_to_next_timer = NEVER
        self._uncounted_ticks = 0
        """Ticks on which nothing was due, which have yet to be taken off the timers."""
        self._stage = Stage.FINISHED
        self._left: Addresses = np.empty(0, np.int64)
        """The cells that this stage has yet to deal with."""
        self._decisions: list[Decision] = []
        self._late_ticks = 0
        """How many ticks the unfinished step has taken, after its first."""
        self._credit = WORK_PER_TICK
        self.attach(world, board)

    def attach(self, world: World, board: Board) -> None:
        """Run on this board from now on. Raises `ValueError` if what the stepper remembers is not on it."""
        board.check_addresses(self._timers, self._left, *self.changed)
        for parts, ids, signals in self._decisions:
            board.check_addresses(parts)
            board.check_cells(ids, signals, len(parts))
        self._world = world
        self._board = board
        self._gates = Gates(board.tables, world.handlers.gates)

    @property
    def busy(self) -> bool:
        """Whether a step is unfinished."""
        return self._stage is not Stage.FINISHED

    def tick(self) -> None:
        """Take a step, or as much of one as the budget allows."""
        self._credit = min(self._credit + WORK_PER_TICK, WORK_PER_TICK)
        if not self.busy:
            self._uncounted_ticks += 1
            if self._uncounted_ticks < self._ticks_to_next_timer and not self.changed:
                return
            self._stage = Stage.STARTING
            self._late_ticks = 0
        else:
            self._late_ticks += 1
        while self.busy and self._credit > 0:
            self._credit -= self._advance()

    def catch_up(self) -> None:
        """Bring the timers up to date."""
        if self._uncounted_ticks:
            self._board.arrays.signals[self._timers] -= self._uncounted_ticks
            self._board.arrays.dirty[self._timers >> SLOT_SHIFT] = True
            self._ticks_to_next_timer -= self._uncounted_ticks
            self._uncounted_ticks = 0

    def collect_timers(self, *more: Addresses) -> None:
        """Note the timers that have started, and any among `more` parts. Drop those that have stopped."""
        arrays = self._board.arrays
        timers = np.concatenate([self._timers, self._board.take_all(TIMERS_STARTED), *more])
        timers = timers[(arrays.signals[timers] & TIMER_MASK > 0) & arrays.running[timers >> SLOT_SHIFT]]
        timers.sort()
        self._timers = timers[np.diff(timers, prepend=-1) > 0]  # Without duplicates.
        self._ticks_to_next_timer = int((arrays.signals[self._timers] & TIMER_MASK).min(initial=NEVER))

    def prime_comparators(self, addresses: Addresses) -> None:
        """Give its output to each comparator that was written switched on, as in a pasted circuit."""
        board = self._board
        is_on = (board.column(addresses, PART) == COMPARATOR) & (board.column(addresses, IS_ON) == 1)
        unprimed = addresses[is_on & (board.arrays.signals[addresses] & kernels.OUTPUT_BITS == 0)]
        if len(unprimed):
            _, board.arrays.signals[unprimed] = self._decide(unprimed)
            board.arrays.dirty[unprimed >> SLOT_SHIFT] = True

    def write_back(self) -> int:
        """Copy what has changed on the board to the world, and return the cost."""
        board = self._board
        switched = [self._write_ids(slot) for slot in self._dirty_slots()]
        if switched:
            kernels.alert_observers(board.arrays, np.concatenate(switched), 0)
        slots = self._dirty_slots()
        for slot in slots:
            key = board.keys[slot]
            chunk = self._world.blocks.chunks[column_of(key)]
            chunk.signals[key[1]] = board.arrays.signals[span(slot)].copy()
            self._world.blocks.touch(chunk)
        board.arrays.dirty[:] = False
        return len(slots) * SECTION_COST

    def _advance(self) -> int:
        """Do the next piece of the step, and return its cost. Going on to the next stage costs nothing."""
        board = self._board
        arrays = board.arrays
        match self._stage:
            case Stage.STARTING:
                self.catch_up()
                self._begin(Stage.DECIDING, self._timers[arrays.signals[self._timers] & TIMER_MASK == 0])
            case Stage.DECIDING if len(self._left):
                batch = self._take(PARTS_PER_BATCH)
                self._decisions.append((batch, *self._decide(batch)))
                return len(batch)
            case Stage.DECIDING:
                self._begin(Stage.WAKING, self._apply_decisions())
            case Stage.WAKING if len(self._left):
                batch = self._take(PARTS_PER_BATCH)
                kernels.wake(arrays, batch)
                return len(batch)
            case Stage.WAKING | Stage.SETTLING if board.waiting(WIRES_TO_SETTLE):
                self._stage = Stage.SETTLING
                return kernels.settle_wires(arrays, PARTS_PER_BATCH)
            case Stage.WAKING | Stage.SETTLING | Stage.SENSING if board.waiting(PARTS_TO_SENSE):
                self._stage = Stage.SENSING
                return kernels.sense(arrays, PARTS_PER_BATCH)
            case Stage.WAKING | Stage.SETTLING | Stage.SENSING:
                cost = self._publish()
                self._begin(Stage.TELLING, board.take_all(RECEIVERS_TO_TELL))
                return cost
            case Stage.TELLING if len(self._left):
                return self._tell(self._take(RECEIVERS_PER_BATCH)) * RECEIVER_COST + self._publish()
            case _:
                self._stage = Stage.FINISHED
                self._uncounted_ticks = min(self._late_ticks, self._ticks_to_next_timer - 1)
        return 0

    def _begin(self, stage: Stage, cells: Addresses) -> None:
        self._stage, self._left = stage, cells

    def _take(self, count: int) -> Addresses:
        batch, self._left = self._left[:count], self._left[count:]
        return batch

    def _apply_decisions(self) -> Addresses:
        """Have all the parts that were due act at once. Returns every cell that has changed."""
        arrays = self._board.arrays
        for batch, ids, signals in self._decisions:
            arrays.ids[batch] = ids
            arrays.signals[batch] = signals
        changed = [batch for batch, _, _ in self._decisions] + self.changed
        self._decisions, self.changed = [], []
        return np.concatenate(changed) if changed else self._left

    def _publish(self) -> int:
        cost = self.write_back()
        self.collect_timers()
        return cost

    def _decide(self, due: Addresses) -> tuple[NDArray[np.uint16], NDArray[np.int64]]:
        ids, signals = np.empty(len(due), np.uint16), np.empty(len(due), np.int64)
        kernels.decide(self._board.arrays, due, ids, signals)
        gates = np.flatnonzero(self._board.column(due, PART) == GATE)
        if len(gates):
            ids[gates], signals[gates] = self._gates.answer(ids[gates], signals[gates])
        return ids, signals

    def _dirty_slots(self) -> list[int]:
        return sorted(np.flatnonzero(self._board.arrays.dirty).tolist(), key=self._board.keys.__getitem__)

    def _write_ids(self, slot: int) -> Addresses:
        """Copy a slot's changed ids to the world, and return their addresses."""
        board = self._board
        blocks = self._world.blocks
        known = board.known[slot]
        cells = np.flatnonzero(board.arrays.ids[span(slot)] != known)
        if not len(cells):
            return cells
        key = board.keys[slot]
        chunk = blocks.chunks[column_of(key)]
        addresses = cells + slot * SLOT_CELLS
        ids = board.arrays.ids[addresses]
        # A cell that was edited during a long step stays as it was edited.
        unedited = chunk.blocks.stack[key[1]].take(cells) == known[cells]
        known[cells] = ids
        reshapes = board.column(addresses, RESHAPES) == 1
        switched = unedited & ~reshapes
        blocks.switch(chunk, key[1], cells[switched], ids[switched])
        for address in addresses[unedited & reshapes].tolist():
            blocks[board.cell(address)] = board.tables.states[board.arrays.ids[address]].key
        return addresses

    def _tell(self, receivers: Addresses) -> int:
        """Switch some receivers and emit their events. Returns how many events there were."""
        world = self._world
        arrays = self._board.arrays
        levels = np.empty(len(receivers), np.int64)
        kernels.measure(arrays, receivers, levels)
        before = arrays.signals[receivers] >> INPUT_SHIFT & LEVEL_MASK
        is_first = arrays.signals[receivers] & STARTED == 0
        arrays.signals[receivers] = levels << INPUT_SHIFT | STARTED
        arrays.ids[receivers] = arrays.parts[arrays.ids[receivers], ID_WHEN + (levels > 0)]
        arrays.dirty[receivers >> SLOT_SHIFT] = True
        for index in np.flatnonzero(levels != before).tolist():
            cell = self._board.cell(int(receivers[index]))
            name = self._board.tables.states[arrays.ids[receivers[index]]].name
            if world.blocks[cell] == name:  # It may have been replaced during a long step.
                power, was = int(levels[index]), int(before[index])
                world.events.emit(PowerChanged(cell, name, power, was, bool(is_first[index])))
        return int(np.count_nonzero(levels != before))
