"""Droppers and dispensers put out one item each time that power comes on."""

from collections import Counter

from components import PowerChanged
from components.voxels.grid import Cell
from systems.actions.transfers import Place, block_container
from systems.blocks.machines.agenda import Agenda, next_circuit_tick
from systems.blocks.machines.deliveries import Delivery, deliver
from systems.blocks.machines.dispensing import dispense, throw_out
from systems.blocks.machines.entities import ReachableEntities
from systems.blocks.machines.lookup import DUE, PlacedMachine, machine_at, may_reach_into, stored_value
from systems.blocks.machines.sounds import MachineSounds
from systems.blocks.machines.wakeups import Wakeups
from systems.core.run_conditions import has_events, has_work_left, run_if
from systems.core.system import System

MAX_DROPPERS_PER_TICK = 32
"""Any more that are due wait for the next tick."""


@run_if(has_events, has_work_left(lambda self: self.wakeups.woken or self.agenda.waiting))
class DropperSystem(System):
    """Reads `PowerChanged`. Writes inventories and blocks, and creates entities. Runs `Reaching`.

    The item comes from a random slot. A dropper puts it in the container in front, or else drops it.
    """

    def __init__(self) -> None:
        self.power_changes = self.world.events.reader(PowerChanged, block="#field:machine")
        self.wakeups = Wakeups(self.world, "dropper", "dispenser")
        self.sounds = MachineSounds(self.world)
        self.agenda = Agenda(self.world.blocks, MAX_DROPPERS_PER_TICK)
        self.entities = ReachableEntities(self.world)

    def process(self, dt: float) -> None:
        now = self.world.clock.ticks
        self._note_pulses(now)
        for cell in self.wakeups.take():
            if stored_value(self.world, cell, DUE):
                self.agenda.add(cell, next_circuit_tick(now))
        if self.agenda.advance(now):
            allowed = [cell for cell in list(self.agenda.take()) if self._use_pulse(cell)]
            self._fire([machine for cell in allowed if (machine := self._machine(cell))])

    def store_pending(self) -> None:
        self._note_pulses(self.world.clock.ticks + 1)

    def _machine(self, cell: Cell) -> PlacedMachine | None:
        return machine_at(self.world, cell, "dropper", "dispenser")

    def _note_pulses(self, now: int) -> None:
        for change in self.power_changes:
            if change.power and not change.was and self._machine(change.cell):
                self.world.blocks.data(*change.cell).values[DUE] = True
                self.agenda.add(change.cell, next_circuit_tick(now))

    def _use_pulse(self, cell: Cell) -> bool:
        """Use up a machine's pulse, and return whether it may reach what is in front of it."""
        world = self.world
        if not ((machine := self._machine(cell)) and stored_value(world, cell, DUE)):
            return False
        if world.blocks.at(*machine.front) is None:
            self.wakeups.watch(cell, [machine.front])  # It keeps its pulse until that land is loaded.
            return False
        del world.blocks.data(*cell).values[DUE]
        return may_reach_into(world, machine, machine.front, "fed")

    def _fire(self, machines: list[PlacedMachine]) -> None:
        world = self.world
        self.entities.update()
        deliveries = []
        into_the_open = []
        for machine in machines:
            target = block_container(world, machine.front) or self.entities.vehicle_in(machine.front)
            if (place := self._random_slot(machine)) is None:
                self.sounds.play(machine, "empty")
            elif target and machine.definition.kind == "dropper":
                deliveries.append(Delivery(machine, place, target))
            else:
                into_the_open.append((machine, place))
        made = {delivery.machine.cell for delivery in deliver(world, deliveries)}
        for delivery in deliveries:
            self.sounds.play(delivery.machine, "fire" if delivery.machine.cell in made else "empty")
        fronts = Counter(machine.front for machine, _ in into_the_open)
        for machine, place in into_the_open:
            if self._machine(machine.cell) is None:
                continue  # A mod's hook has broken it, and its items have dropped.
            if machine.definition.kind == "dispenser":
                worked = dispense(world, machine, place, shares_front=fronts[machine.front] > 1)
            else:
                worked = throw_out(world, machine, place)
            self.sounds.play(machine, "fire" if worked else "empty")

    def _random_slot(self, machine: PlacedMachine) -> Place | None:
        own = block_container(self.world, machine.cell)
        places = list(own.outlets()) if own else []
        return self.world.random.choice(places) if places else None
