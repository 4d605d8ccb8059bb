"""When machines act: a priority queue of those that wait for a circuit tick, and a budget for each tick.

When too many are due, they take turns in groups. Machines that are near one another stay in one group, so
they act on the same tick and settle their clashes as they would with no crowd. Small groups go first, so a
runaway machine slows only itself and its neighbours.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from components import Blocks
from components.voxels.grid import Cell, ColumnKey, around
from systems.shared.circuits import TICKS_PER_CIRCUIT_TICK


class Group(NamedTuple):
    """The machines that fell due on one tick, in some columns that touch one another."""

    tick: int
    columns: set[ColumnKey]
    cells: deque[Cell]


def next_circuit_tick(tick: int) -> int:
    """The first tick, from this one on, on which machines act."""
    return tick + -tick % TICKS_PER_CIRCUIT_TICK


class Agenda:
    """Cells, each with the tick on which it is due. At most `limit` are given out on one tick."""

    def __init__(self, blocks: Blocks, limit: int) -> None:
        self._blocks = blocks
        self._limit = limit
        self._due: dict[Cell, int] = {}
        self._heap: list[tuple[int, Cell]] = []
        self._backlog: deque[Group] = deque()
        self._paused: dict[ColumnKey, set[Cell]] = defaultdict(set)
        """The cells that fell due while the circuits of their columns stood still."""

    @property
    def waiting(self) -> bool:
        """Whether `advance` may ever have something to do, before more is added."""
        return bool(self._heap or self._backlog or self._paused)

    def add(self, cell: Cell, tick: int) -> None:
        """A cell that is already waiting keeps the earlier of its two ticks."""
        if tick < self._due.get(cell, inf):
            self._due[cell] = tick
            heappush(self._heap, (tick, cell))

    def advance(self, now: int) -> bool:
        """Call once a tick. Lines up the cells that have fallen due, and returns whether any are in line."""
        if self._paused:
            self._resume(now)
        if self._heap and self._heap[0][0] <= now:
            self._line_up(_groups(now, self._pop_due(now)))
        return bool(self._backlog)

    def take(self) -> Iterator[Cell]:
        """Remove this tick's cells, which all fell due together. Any that are not asked for stay."""
        backlog = self._backlog
        tick = backlog[0].tick
        room = self._limit
        while backlog and backlog[0].tick == tick and min(len(backlog[0].cells), self._limit) <= room:
            cells = backlog[0].cells
            while cells and room:
                room -= 1
                cell = cells.popleft()
                del self._due[cell]
                if not cells:
                    backlog.popleft()
                yield cell

    def _is_paused(self, column: ColumnKey) -> bool:
        chunk = self._blocks.chunks.get(column)
        return chunk is not None and chunk.circuits_are_paused

    def _resume(self, now: int) -> None:
        for column in [column for column in self._paused if not self._is_paused(column)]:
            for cell in self._paused.pop(column):
                self.add(cell, next_circuit_tick(now))

    def _pop_due(self, now: int) -> dict[ColumnKey, set[Cell]]:
        by_column = defaultdict(set)
        while self._heap and self._heap[0][0] <= now:
            tick, cell = heappop(self._heap)
            if self._due.get(cell) != tick:
                continue  # It was added again, for an earlier tick.
            column = cell[0] >> 4, cell[2] >> 4
            if self._is_paused(column):
                del self._due[cell]
                self._paused[column].add(cell)
            else:
                by_column[column].add(cell)
        return by_column

    def _line_up(self, groups: Iterable[Group]) -> None:
        """A group that fits in this tick goes ahead of the backlog, unless some of that is beside it."""
        late = set[ColumnKey]().union(*(group.columns for group in self._backlog))
        room = self._limit
        for group in sorted(groups, key=lambda group: (len(group.cells), group.cells[0])):
            is_beside_late = any(not late.isdisjoint(around(column)) for column in group.columns)
            if len(group.cells) <= room and not is_beside_late:
                room -= len(group.cells)
                self._backlog.appendleft(group)
            else:
                self._backlog.append(group)


def _groups(tick: int, by_column: dict[ColumnKey, set[Cell]]) -> Iterator[Group]:
    """The connected components of some columns, found by a flood fill."""
    unvisited = set(by_column)
    while unvisited:
        columns = [unvisited.pop()]
        for column in columns:  # The list grows as the fill spreads.
            found = unvisited.intersection(around(column))
            unvisited -= found
            columns += found
        cells = sorted(cell for column in columns for cell in by_column[column])
        yield Group(tick, set(columns), deque(cells))
