"""Finding the machines that may have something new to do, so that the rest need never be looked at."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from components import BlockChanged, ColumnLoaded, ColumnUnloaded, ContentChanged, RegionChanged
from components.chunk import cell_of
from components.content.machines import Kind
from components.content.states import BlockState
from components.events.builtin import BlockDataAdded
from components.voxels.grid import HEIGHT, SIZE, Cell, ColumnKey
from systems.core.world import World
from systems.shared.chunks.neighbourhood import touched_columns
from systems.shared.chunks.palettes import may_hold


class Wakeups:
    """Reports each machine of some kinds as it is written, loaded or unloaded, or a cell that it watches is.

    Nothing here is saved, since loading a column wakes all of its machines.
    """

    def __init__(self, world: World, *kinds: Kind) -> None:
        self._world = world
        self._kinds = kinds
        reader = world.events.reader
        self._changes = reader(BlockChanged)
        self._new_data = reader(BlockDataAdded)
        self._regions = reader(RegionChanged)
        self._loads = reader(ColumnLoaded)
        self._unloads = reader(ColumnUnloaded)
        self._reloads = reader(ContentChanged)
        self._watched: dict[Cell, set[Cell]] = {}
        """The cells that each machine watches, its own among them."""
        self._watchers: dict[ColumnKey, dict[Cell, set[Cell]]] = defaultdict(dict)
        """The inverse of that, by column."""
        self.woken: set[Cell] = set()
        """What `take` will give, apart from the cells that its waiting events will wake."""
        self._scan_everything()

    def watch(self, machine: Cell, cells: Iterable[Cell]) -> None:
        """Wake a machine when any of some cells next changes, in place of those that it was watching."""
        self._forget(machine)
        self._watched[machine] = {machine, *cells}
        for cell in self._watched[machine]:
            self._watchers[cell[0] >> 4, cell[2] >> 4].setdefault(cell, set()).add(machine)

    def wake_watchers_of(self, cell: Cell) -> None:
        if in_column := self._watchers.get((cell[0] >> 4, cell[2] >> 4)):
            self.woken.update(in_column.get(cell, ()))

    def take(self) -> list[Cell]:
        """The cells that have woken since the last call. Some may no longer hold a machine."""
        if self._reloads.queue and self._reloads.any():
            self._scan_everything()
        for change in self._changes:
            if change.block in self._names:
                self.woken.add(change.cell)
            self.wake_watchers_of(change.cell)
        for added in self._new_data:
            if self._world.blocks[added.cell] in self._names:
                self.woken.add(added.cell)
            self.wake_watchers_of(added.cell)
        for region in self._regions:
            self._wake_box(region.low, region.high)
        for event in (*self._loads, *self._unloads):
            self._wake_column(event.key)
        woken = sorted(self.woken)
        self.woken.clear()
        for machine in woken:
            self._forget(machine)
        return woken

    def _forget(self, machine: Cell) -> None:
        for cell in self._watched.pop(machine, ()):
            key = cell[0] >> 4, cell[2] >> 4
            in_column = self._watchers[key]
            in_column[cell].remove(machine)
            if not in_column[cell]:
                del in_column[cell]
            if not in_column:
                del self._watchers[key]

    def _scan_everything(self) -> None:
        content = self._world.content
        machines = {name: content.blocks[name].machine for name in content.named("#field:machine")}
        self._names = {name for name, machine in machines.items() if machine and machine.kind in self._kinds}
        self.woken.update(self._watched)
        for key in self._world.blocks.chunks:
            self._wake_column(key)

    def _wake_column(self, key: ColumnKey) -> None:
        x, z = key[0] * SIZE, key[1] * SIZE
        self._wake_box((x, 0, z), (x + SIZE - 1, HEIGHT - 1, z + SIZE - 1))

    def _wake_box(self, low: Cell, high: Cell) -> None:
        """Wake the machines in a box, and those that watch a cell in it or beside it."""
        (x0, y0, z0), (x1, y1, z1) = low, high
        for key in touched_columns(x0, z0, x1, z1) if self._watchers else ():
            for (x, y, z), machines in self._watchers.get(key, {}).items():
                if x0 - 1 <= x <= x1 + 1 and y0 <= y <= y1 and z0 - 1 <= z <= z1 + 1:
                    self.woken.update(machines)
        for column_x in range(x0 >> 4, (x1 >> 4) + 1):
            for column_z in range(z0 >> 4, (z1 >> 4) + 1):
                self.woken.update(self._machines_in((column_x, column_z), y0 >> 4, y1 >> 4))

    def _machines_in(self, key: ColumnKey, first_section: int, last_section: int) -> Iterable[Cell]:
        if (chunk := self._world.blocks.chunks.get(key)) is None:
            return
        is_machine = self._world.content.by_id(_is_machine, np.bool_)
        for number in range(first_section, min(last_section + 1, chunk.blocks.top())):
            section = chunk.blocks.stack[number]
            if not may_hold(section, is_machine):
                continue
            for index in np.flatnonzero(is_machine.take(section)).tolist():
                cell = cell_of(key, number * SIZE**3 + index)
                if self._world.blocks[cell] in self._names:
                    yield cell


def _is_machine(state: BlockState) -> bool:
    return state.definition.machine is not None
