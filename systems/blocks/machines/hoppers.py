"""Hoppers take items from above, and pass them on to the container that they face."""

from dataclasses import dataclass

from components import DroppedItem, PowerChanged
from components.change_tracker import ChangeTracker
from components.voxels.grid import STEPS, UP, Cell, moved
from systems.actions.transfers import Container, Place, block_container, collect, first_to_fit, move_one
from systems.blocks.machines.agenda import Agenda, next_circuit_tick
from systems.blocks.machines.deliveries import Delivery, deliver, half_of
from systems.blocks.machines.entities import ReachableEntities
from systems.blocks.machines.lookup import PlacedMachine, is_guarded, machine_at, may_reach_into, stored_value
from systems.blocks.machines.wakeups import Wakeups
from systems.core.run_conditions import has_events, has_work_left, run_if
from systems.core.system import System
from systems.shared.circuits import TICKS_PER_CIRCUIT_TICK

MAX_HOPPERS_PER_TICK = 128
"""Any more that are due wait for the next tick."""
MOVED_AT = "moved_at"
"""The value in a hopper's block data that holds the tick on which it last moved an item."""


@dataclass(slots=True)
class Turn:
    """What one hopper can reach on this tick, and what it has chosen to move."""

    hopper: PlacedMachine
    own: Container
    above: Container | None
    ahead: Container | None
    loose: list[tuple[int, DroppedItem]]
    """The dropped items above it."""
    takes: bool = False
    gives: Place | None = None


@run_if(has_events, has_work_left(lambda self: self.sleeping or self.wakeups.woken or self.agenda.waiting))
class HopperSystem(System):
    """Reads blocks, `PowerChanged` and dropped items. Writes inventories and block data. Runs `Reaching`.

    A hopper with nothing to move sleeps until a block, an inventory or an entity beside it changes.
    """

    def __init__(self) -> None:
        self.power_changes = self.world.events.reader(PowerChanged, block="#field:machine")
        self.wakeups = Wakeups(self.world, "hopper")
        self.agenda = Agenda(self.world.blocks, MAX_HOPPERS_PER_TICK)
        self.entities = ReachableEntities(self.world)
        self.sleeping: dict[Cell, Cell] = {}
        """The cell that each sleeping hopper feeds."""
        self.inventories = ChangeTracker[Cell]()
        """Those that each sleeping hopper can reach."""

    def process(self, dt: float) -> None:
        now = self.world.clock.ticks
        for cell in (*self.wakeups.take(), *(change.cell for change in self.power_changes)):
            self._wake(cell)
        wakes_sleepers = bool(self.sleeping) and now % TICKS_PER_CIRCUIT_TICK == 0
        if wakes_sleepers:
            self._follow_entities()
            for cell in self.inventories.changed():
                self._wake(cell)
        if self.agenda.advance(now):
            if not wakes_sleepers:
                self._follow_entities()
            self._take_turns(list(self.agenda.take()))

    def close(self) -> None:
        self.inventories.clear()

    # Sleeping and waking

    def _wake(self, cell: Cell, ticks_later: int = 0) -> None:
        if self.sleeping.pop(cell, None):
            self.inventories.forget(cell)
        if hopper := self._unlocked_hopper(cell):
            soonest = next_circuit_tick(self.world.clock.ticks + ticks_later)
            self.agenda.add(cell, max(soonest, self._end_of_delay(hopper)))

    def _sleep(self, turn: Turn) -> None:
        cell, front = turn.hopper.cell, turn.hopper.front
        self.sleeping[cell] = front
        self.wakeups.watch(cell, [_over(cell), front])
        reached = filter(None, (turn.own, turn.above, turn.ahead))
        self.inventories.watch(cell, [each for container in reached for each in container.inventories])

    def _follow_entities(self) -> None:
        """Wake the hoppers that have had an item or a cart come or go, above them or in front."""
        for cell in self.entities.update():
            for near in (moved(cell, step) for step in STEPS):
                if near in self.sleeping and cell in (_over(near), self.sleeping[near]):
                    self._wake(near)

    def _unlocked_hopper(self, cell: Cell) -> PlacedMachine | None:
        hopper = machine_at(self.world, cell, "hopper")
        return hopper if hopper and hopper.state.properties.get("powered") != "yes" else None

    def _start_delay(self, cell: Cell) -> None:
        now = self.world.clock.ticks
        self.world.blocks.data(*cell).values[MOVED_AT] = now - now % TICKS_PER_CIRCUIT_TICK

    def _end_of_delay(self, hopper: PlacedMachine) -> int:
        """The first tick on which a hopper may move another item."""
        moved_at = stored_value(self.world, hopper.cell, MOVED_AT)
        if isinstance(moved_at, int) and moved_at <= self.world.clock.ticks:  # Else it is another world's.
            return next_circuit_tick(moved_at) + hopper.definition.delay * TICKS_PER_CIRCUIT_TICK
        return 0

    # Moving items

    def _take_turns(self, cells: list[Cell]) -> None:
        world = self.world
        turns = [turn for cell in cells if (turn := self._choose(cell))]
        for turn in turns:
            hopper = turn.hopper
            turn.takes = turn.takes and may_reach_into(world, hopper, _over(hopper.cell), "drained")
            if turn.gives and not may_reach_into(world, hopper, hopper.front, "fed"):
                turn.gives = None
        hooks_ran = is_guarded(world)
        self._move_items([turn for turn in turns if not (hooks_ran and self._is_stale(turn))])
        # Nothing says when a mod would change its mind, so a hopper that was refused asks again.
        for turn in turns:
            self._wake(turn.hopper.cell, ticks_later=1)

    def _choose(self, cell: Cell) -> Turn | None:
        """Decide what a hopper will move. None if that is nothing, in which case it waits or sleeps."""
        if (hopper := self._unlocked_hopper(cell)) is None:
            return None
        if (end := self._end_of_delay(hopper)) > self.world.clock.ticks:
            self.agenda.add(cell, end)
            return None
        if (own := block_container(self.world, cell)) is None:
            return None
        above, ahead = self._container(_over(cell)), self._container(hopper.front)
        turn = Turn(hopper, own, above, ahead, [] if above else self.entities.items_in(_over(cell)))
        if above:
            turn.takes = first_to_fit(above, own, from_above=True) is not None
        else:
            turn.takes = any(own.has_room(item.stack, from_above=True) for _, item in turn.loose)
        if ahead:
            turn.gives = first_to_fit(own, ahead, from_above=hopper.step[1] < 0)
        if turn.takes or turn.gives:
            return turn
        self._sleep(turn)
        return None

    def _container(self, cell: Cell) -> Container | None:
        return block_container(self.world, cell) or self.entities.vehicle_in(cell)

    def _is_stale(self, turn: Turn) -> bool:
        """Whether any of a turn's containers has been broken or replaced by a mod's hook."""
        cell = turn.hopper.cell
        chosen = {cell: turn.own, _over(cell): turn.above, turn.hopper.front: turn.ahead}
        return any(was and not was.is_same_as(self._container(place)) for place, was in chosen.items())

    def _move_items(self, turns: list[Turn]) -> None:
        """All take, from the lowest up, before any gives. So a filter below a line is served first."""
        world = self.world
        deliveries = []
        for turn in sorted(turns, key=self._order_of_taking):
            if turn.gives and turn.gives.stack and turn.ahead:
                deliveries.append(Delivery(turn.hopper, turn.gives, turn.ahead))
            if turn.takes and _take_from_above(turn):
                self._start_delay(turn.hopper.cell)
        # An item that drops into an empty hopper rests there for a whole delay.
        empty = {id(each.target) for each in deliveries if not any(each.target.inventories[0].slots)}
        for delivery in deliver(world, deliveries):
            self._start_delay(delivery.machine.cell)
            if id(delivery.target) in empty and machine_at(world, delivery.machine.front, "hopper"):
                self._start_delay(delivery.machine.front)

    def _order_of_taking(self, turn: Turn) -> tuple[int, int]:
        cell = turn.hopper.cell
        return cell[1], half_of(self.world, turn.above, _over(cell)) if turn.above else 0


def _over(cell: Cell) -> Cell:
    return moved(cell, STEPS[UP])


def _take_from_above(turn: Turn) -> bool:
    """Take one item from a container, or else one dropped stack, the oldest that fits."""
    if turn.above:
        return move_one(turn.above, turn.own)
    oldest_first = sorted(turn.loose, key=lambda each: (each[1].seconds_left, repr(each[1].stack)))
    return any(collect(turn.own, entity) for entity, _ in oldest_first)
