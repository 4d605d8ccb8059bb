"""What comparators read from the blocks behind them, such as how full a chest is."""

from collections import defaultdict
from collections.abc import Iterator
from math import floor

from components import Inventory
from components.change_tracker import ChangeTracker
from components.content.circuits import MAX_POWER_LEVEL
from components.voxels.grid import STEPS, Cell, moved
from systems.actions.containers import inventories_at
from systems.circuits.power.board import SectionKey, section_of
from systems.circuits.power.tables import conducts
from systems.core.world import World
from systems.shared.circuits import direction_of
from systems.shared.rails.carts import inventories_on


class Gauges:
    """Watches what each comparator measures, so that one whose container is left alone costs little."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._tracker = ChangeTracker[Cell]()
        self._looks_at: dict[Cell, tuple[Cell, Cell]] = {}
        """For each comparator, the two cells behind it."""
        self._by_section: defaultdict[SectionKey, set[Cell]] = defaultdict(set)
        """The comparators that look into each section."""
        self._stale: set[Cell] = set()

    @property
    def any_watched(self) -> bool:
        return bool(self._stale or self._looks_at)

    def add(self, comparator: Cell) -> None:
        """Watch a comparator that has been loaded, placed or turned."""
        self._stale.add(comparator)

    def watched_in(self, section: SectionKey) -> Iterator[tuple[Cell, Cell]]:
        """Each cell of a section that a comparator looks at, with that comparator."""
        for comparator in self._by_section.get(section, ()):
            for cell in self._looks_at[comparator]:
                if section_of(cell) == section:
                    yield cell, comparator

    def new_readings(self) -> Iterator[tuple[Cell, int | None]]:
        """Each comparator whose reading may have changed, with that reading, or None if there is none."""
        stale = self._stale | self._tracker.changed()
        self._stale = set()
        for comparator in sorted(stale):
            self._forget(comparator)
            state = self._world.blocks.at(*comparator)
            if state and state.definition.circuit and state.definition.circuit.part == "comparator":
                step = STEPS[direction_of(state, "behind")]
                yield comparator, self._read(comparator, moved(comparator, step), moved(comparator, step, 2))

    def forget_unloaded(self) -> None:
        for comparator in [cell for cell in self._looks_at if self._world.blocks.at(*cell) is None]:
            self._forget(comparator)

    def close(self) -> None:
        self._tracker.clear()

    def _forget(self, comparator: Cell) -> None:
        self._tracker.forget(comparator)
        for section in {section_of(cell) for cell in self._looks_at.pop(comparator, ())}:
            self._by_section[section].discard(comparator)
            if not self._by_section[section]:
                del self._by_section[section]

    def _read(self, comparator: Cell, near: Cell, far: Cell) -> int | None:
        """Read the block behind a comparator, or the one beyond if that is a plain solid block."""
        world = self._world
        self._looks_at[comparator] = near, far
        for cell in (near, far):
            self._by_section[section_of(cell)].add(comparator)
        for cell in (near, far):
            if (state := world.blocks.at(*cell)) is None:
                break
            if inventories := inventories_at(world, cell):
                self._tracker.watch(comparator, inventories)
                return fullness(world, inventories)
            if state.definition.rail and state.definition.rail.detects:
                inventories = inventories_on(cell)
                self._tracker.watch(comparator, inventories)
                return fullness(world, inventories)
            turn = state.properties.get("turn", "")
            if state.definition.slots and turn.isdecimal():  # An item frame.
                inventory = world.blocks.data(*cell).inventory
                self._tracker.watch(comparator, [inventory])
                return int(turn) + 1 if inventory and any(inventory.slots) else 0
            if not conducts(state):
                break
        return None


def fullness(world: World, inventories: list[Inventory]) -> int:
    """0 if they are empty, 1 with anything in them, and 15 only when every slot is full."""
    slots = [stack for inventory in inventories for stack in inventory.slots]
    stacks = sum(min(stack.count / world.content.stack_limit(stack.item), 1) for stack in slots if stack)
    return 1 + floor(stacks * (MAX_POWER_LEVEL - 1) / len(slots)) if stacks else 0
