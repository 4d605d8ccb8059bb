"""Timers: the delayed calls that mods ask for with `world.after`. Each is an entity, so that it is saved.

The waiting timers are kept in a priority queue (a binary heap), so a tick looks only at the earliest.
"""

from collections import defaultdict
from heapq import heappop, heappush

import esper

from components import ColumnLoaded, ContentChanged, Timer
from components.ecs import components_by_type
from components.events.builtin import ColumnEdited, TimerSet
from components.voxels.grid import Cell, ColumnKey
from systems.core.run_conditions import has_events, has_work_left, run_if
from systems.core.system import System

MIN_REBUILD_LENGTH = 256


@run_if(has_events, has_work_left(lambda self: self.queue or self.added > self.rebuild_after))
class TimerSystem(System):
    """Calls the handler of each `Timer` that is due, earliest first, and deletes the timer.

    A timer whose mod is missing, or whose block's column is not loaded, waits until that is back.
    """

    def __init__(self) -> None:
        events = self.world.events
        self.new_timers = events.reader(TimerSet)
        self.edits = events.reader(ColumnEdited)
        self.loads = events.reader(ColumnLoaded)
        self.reloads = events.reader(ContentChanged)
        self._rebuild()

    def process(self, dt: float) -> None:
        for new in self.new_timers:
            self._add(new.entity)
        if self.reloads.any() or self.added > self.rebuild_after:
            self._rebuild()
        for load in self.loads:
            for entity in self.waiting_for_column.pop(load.key, ()):
                self._add(entity)
        for edit in self.edits:
            self._delete_timers_of_replaced_blocks(edit)
        while self.queue and self.queue[0][0] <= self.world.clock.ticks:
            _, entity = heappop(self.queue)
            self._fire(entity)

    def _rebuild(self) -> None:
        """Index the timers afresh. This drops the entries of those that were deleted or unloaded."""
        self.queue: list[tuple[int, int]] = []
        """A heap of each timer's due tick and entity."""
        self.by_cell = defaultdict[ColumnKey, dict[Cell, list[int]]](dict)
        self.waiting_for_column = defaultdict[ColumnKey, list[int]](list)
        self.added = 0
        for entity, _ in esper.get_component(Timer):
            self._add(entity)
        self.rebuild_after = max(2 * self.added, MIN_REBUILD_LENGTH)

    def _add(self, entity: int) -> None:
        if (timer := components_by_type(entity).get(Timer)) is None:
            return
        self.added += 1
        heappush(self.queue, (timer.due, entity))
        if timer.cell:
            self.by_cell[_column_of(timer.cell)].setdefault(timer.cell, []).append(entity)

    def _delete_timers_of_replaced_blocks(self, edit: ColumnEdited) -> None:
        """A block's timer goes as soon as the block does, or it would fire for the next one placed there."""
        in_column = self.by_cell.get(edit.key, {})
        for cell in [edit.low] if edit.low == edit.high else in_column:
            for entity in in_column.get(cell, ()):
                timer = components_by_type(entity).get(Timer)
                if timer and self.world.blocks[cell] not in (timer.block, None):
                    esper.delete_entity(entity)

    def _fire(self, entity: int) -> None:
        world = self.world
        timer: Timer | None = components_by_type(entity).get(Timer)
        if timer is None or (handler := world.handlers.timers.get(timer.name)) is None:
            return  # One whose mod is missing is queued again by the next reload.
        block = world.blocks[timer.cell] if timer.cell else None
        if timer.cell and block is None:
            self.waiting_for_column[_column_of(timer.cell)].append(entity)
            return
        esper.delete_entity(entity)
        if block == timer.block:
            handler.call(world, timer)


def _column_of(cell: Cell) -> ColumnKey:
    x, _, z = cell
    return x >> 4, z >> 4
