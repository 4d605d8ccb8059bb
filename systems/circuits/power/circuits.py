"""Keeping the board in step with the world, as columns are loaded, edited and unloaded."""

from functools import cached_property
from typing import Any

import numpy as np

from components.content.states import BlockState
from components.signals import INPUT_SHIFT, LEVEL_MASK, READING_MASK, READING_SHIFT, TIMER_MASK
from components.voxels.grid import SECTIONS, Cell, ColumnKey
from systems.circuits.power.board import (
    INDEX_MASK,
    SLOT_CELLS,
    SLOT_SHIFT,
    Addresses,
    Board,
    SectionKey,
    column_of,
    section_of,
    span,
)
from systems.circuits.power.coverage import Coverage
from systems.circuits.power.gauges import Gauges
from systems.circuits.power.kernels import alert_observers
from systems.circuits.power.stepping import Stepper
from systems.circuits.power.tables import COMPARATOR, DELAY, IS_ON, KIND, OBSERVER, PART, tables_of
from systems.core.world import World


class Circuits:
    """All that is worked out from the world in order to run its circuits."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._tables = tables_of(world.content)
        self._coverage = Coverage(world.blocks, self._tables)
        self._coverage_is_stale = False
        self.gauges = Gauges(world)
        self.has_board = False
        """There is no board until a part is found."""
        self._arrivals: list[Addresses] = []
        """The cells that have been edited, or have started to run, since the last tick."""
        for key in world.blocks.chunks:
            self._scan_column(key)

    def __getstate__(self) -> tuple[Any, ...]:
        """For a snapshot. The tables are left out, and so are the slots of the board that are not in use."""
        running = (self.board.state(), self.stepper) if self.has_board else None
        return self._world, self._coverage, self._coverage_is_stale, self.gauges, self._arrivals, running

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        tables = vars(self).get("_tables")
        vars(self).clear()
        self._world, self._coverage, self._coverage_is_stale, self.gauges, self._arrivals, running = state
        self._tables = self._coverage.tables = tables or tables_of(self._world.content)
        self.has_board = running is not None
        if running:
            board_state, self.stepper = running
            self.board = Board.from_state(self._tables, board_state)
            self.board.check_addresses(*self._arrivals)
            self.stepper.attach(self._world, self.board)

    @cached_property
    def board(self) -> Board:
        self.has_board = True
        return Board(self._tables)

    @cached_property
    def stepper(self) -> Stepper:
        return Stepper(self._world, self.board)

    @property
    def busy(self) -> bool:
        return self.has_board and self.stepper.busy

    @property
    def is_out_of_date(self) -> bool:
        """Whether it must follow the world even though no event has come."""
        has_waited = self._coverage.has_waited_too_long(self._world.clock.ticks)
        return self._coverage_is_stale or has_waited or self.is_spoilt_by(set())

    def is_spoilt_by(self, unloaded: set[ColumnKey]) -> bool:
        """Whether there are block ids that the tables lack, or a step has lost a column that it was using."""
        if len(self._tables.states) != len(self._world.content.states):
            return True
        return bool(unloaded) and self.busy and not unloaded.isdisjoint(map(column_of, self.board.slots))

    def is_concerned_with(self, cell: Cell) -> bool:
        """Whether an edit to one cell can matter: it now holds a part, or is in a section near some."""
        key = section_of(cell)
        if key in self._coverage.reaches or (self.has_board and key in self.board.slots):
            return True
        state = self._world.blocks.at(*cell)
        return state is None or bool(self._tables.is_part[state.id])

    def unload(self, columns: set[ColumnKey]) -> None:
        if not (columns and self.has_board):
            return
        if gone := [key for key in self.board.slots if column_of(key) in columns]:
            self.stepper.catch_up()
            for key in gone:
                self.board.remove(key)
                self._coverage.reaches.pop(key, None)
            self._coverage.running -= columns
            self._coverage_is_stale = True
            self.gauges.forget_unloaded()

    def follow(self, loaded: set[ColumnKey], edited: set[SectionKey]) -> None:
        """Take in the columns that have been loaded and the sections that have been edited."""
        coverage = self._coverage
        now = self._world.clock.ticks
        for key in sorted(edited):
            if coverage.scan(key):
                self._coverage_is_stale = True
                # A part that is written loads the land that it reaches, as a write does.
                for column in sorted(set(map(column_of, coverage.reaches.get(key, ())))):
                    if column not in self._world.blocks.chunks and self._world.blocks.load(column):
                        self._scan_column(column)
        for column in loaded:
            self._scan_column(column)
        if self.has_board and (on_board := edited & self.board.slots.keys()):
            self._copy_edits(on_board)
        if self._coverage_is_stale or coverage.has_waited_too_long(now):
            self._coverage_is_stale = False
            self._cover(coverage.update(now))

    def pulse_observers(self, cells: list[Cell]) -> None:
        """Start the timer of each resting observer among some cells, to which pistons have moved blocks."""
        if not (cells and self.has_board):
            return
        board = self.board
        addresses = np.array([board.address(cell) for cell in cells], np.int64)
        is_off = (board.column(addresses, PART) == OBSERVER) & (board.column(addresses, IS_ON) == 0)
        observers = addresses[is_off & (board.arrays.signals[addresses] & TIMER_MASK == 0)]
        if len(observers):
            self.stepper.catch_up()
            board.arrays.signals[observers] |= board.column(observers, DELAY) + 1  # As in `_copy_edits`.
            board.arrays.dirty[observers >> SLOT_SHIFT] = True
            self.stepper.collect_timers(observers)

    def restart(self, low: Cell, high: Cell) -> None:
        """Make the parts in a box forget what they remembered, which belongs to those that they replaced.

        A receiver with the tag `triggered` is taken to have had power, so it waits for the next pulse.
        """
        if not self.has_board:
            return
        board = self.board
        self.stepper.catch_up()
        parts = board.parts_between(low, high)
        is_triggered = self._world.content.by_id(_is_triggered, bool)[board.arrays.ids[parts]]
        board.arrays.signals[parts] = np.where(is_triggered, LEVEL_MASK << INPUT_SHIFT, 0)
        board.arrays.dirty[parts >> SLOT_SHIFT] = True
        self.stepper.collect_timers()
        self._welcome(parts)

    def store(self) -> None:
        """Copy the timers to the world. In the middle of a step, the world keeps the last whole one."""
        if self.has_board and not self.busy:
            self.stepper.catch_up()
            self.stepper.write_back()

    def tick(self) -> None:
        if not self.has_board:
            return
        if not self.stepper.busy:
            if self.gauges.any_watched:
                self._read_gauges()
            while self._arrivals:
                addresses = self._arrivals.pop()
                self.stepper.prime_comparators(addresses[self.board.arrays.running[addresses >> SLOT_SHIFT]])
        self.stepper.tick()

    def _scan_column(self, column: ColumnKey) -> None:
        found = [self._coverage.scan((column[0], section, column[1])) for section in range(SECTIONS)]
        self._coverage_is_stale |= any(found) or column in self._coverage.missing

    def _copy_edits(self, keys: set[SectionKey]) -> None:
        """Copy edited sections to the board. A part that has been replaced forgets what it remembered."""
        board = self.board
        arrays = board.arrays
        changed = []
        replaced = []
        for key in sorted(keys):
            slot = board.slots[key]
            ids = self._world.blocks.chunks[column_of(key)].blocks.stack[key[1]].flatten()
            differs = ids != arrays.ids[span(slot)]
            for cell, comparator in self.gauges.watched_in(key):
                if differs[board.address(cell) & INDEX_MASK]:
                    self.gauges.add(comparator)
            addresses = np.flatnonzero(differs) + slot * SLOT_CELLS
            kinds = board.column(addresses, KIND)
            arrays.ids[span(slot)] = board.known[slot] = ids
            changed.append(addresses)
            replaced.append(addresses[kinds != board.column(addresses, KIND)])

        self.stepper.catch_up()
        # The edits belong to the coming step, which will take one tick off the timers.
        alert_observers(arrays, np.concatenate(changed), 1)
        forgetful = np.concatenate(replaced)
        arrays.dirty[forgetful[arrays.signals[forgetful] != 0] >> SLOT_SHIFT] = True
        arrays.signals[forgetful] = 0
        self.stepper.collect_timers()
        self._welcome(np.concatenate(changed))

    def _cover(self, wanted: set[SectionKey]) -> None:
        """Make the board hold these sections, and start and stop its slots."""
        board = self.board
        self.store()
        for key in sorted(board.slots.keys() - wanted):
            board.remove(key)
        for key in sorted(wanted - board.slots.keys()):
            board.add(key, self._world.blocks.chunks[column_of(key)])
        started = []
        for key, slot in sorted(board.slots.items()):
            runs = column_of(key) in self._coverage.running
            if runs and not board.arrays.running[slot]:
                started.append(board.parts_in(slot))
                self._welcome(started[-1])
            board.arrays.running[slot] = runs
        self.stepper.collect_timers(*started)
        self._coverage.mark_paused_columns()

    def _welcome(self, addresses: Addresses) -> None:
        """Have the next step look at some cells that are new to it."""
        self.stepper.changed.append(addresses)
        self._arrivals.append(addresses)
        for address in addresses[self.board.column(addresses, PART) == COMPARATOR].tolist():
            self.gauges.add(self.board.cell(address))

    def _read_gauges(self) -> None:
        arrays = self.board.arrays
        for comparator, reading in self.gauges.new_readings():
            address = self.board.address(comparator)
            stored = 0 if reading is None else min(reading + 1, READING_MASK)
            signal = int(arrays.signals[address]) & ~(READING_MASK << READING_SHIFT) | stored << READING_SHIFT
            if address >> SLOT_SHIFT and signal != arrays.signals[address]:
                arrays.signals[address] = signal
                arrays.dirty[address >> SLOT_SHIFT] = True
                self.stepper.changed.append(np.array([address], np.int64))


def _is_triggered(state: BlockState) -> bool:
    return "triggered" in state.definition.tags
