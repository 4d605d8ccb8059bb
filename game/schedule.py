"""Putting systems in order, and running and timing them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import TypeVar, get_type_hints

import esper

from components import GameError
from components.rules import TICK
from systems import Phase, System, World

S = TypeVar("S", bound=System)
SMOOTHING = 0.05
"""The weight of the newest run in a system's average time."""


@dataclass(slots=True, frozen=True)
class Entry:
    """A system's place in the schedule."""

    system: type[System]
    phase: Phase
    every: int = 1


def insert(
    entries: list[Entry],
    system: type[System],
    phase: Phase | None,
    before: type[System] | None,
    after: type[System] | None,
    every: int,
) -> None:
    """Add a system next to another, whose phase it takes, or else at the end of its phase."""
    order = [entry.system for entry in entries]
    name = system.__name__
    if system in order:
        raise GameError(f"{name} has already been added")
    for anchor in (before, after):
        if anchor and anchor not in order:
            raise GameError(f"{name} is placed beside {anchor.__name__}, which has not been added")
    if before and after and order.index(after) >= order.index(before):
        raise GameError(f"{name} cannot run after {after.__name__} and before {before.__name__}")
    if anchor := after or before:
        index = order.index(anchor)
        if phase not in (None, entries[index].phase):
            raise GameError(f"{name} is in the {phase} phase, but {anchor.__name__} is not")
        entries.insert(index + bool(after), Entry(system, entries[index].phase, every))
    else:
        entries.append(Entry(system, phase or Phase.SIMULATE, every))
        entries.sort(key=lambda entry: list(Phase).index(entry.phase))


def create(system: type[S], world: World, services: Mapping[type, object]) -> S:
    """Make a system, giving it the world and the services that its `__init__` asks for by type."""
    arguments = {}
    for parameter, kind in get_type_hints(system.__init__).items():
        if parameter == "return":
            continue
        if kind not in services:
            raise GameError(f"{system.__name__} needs a {kind.__name__}, which no mod provides")
        arguments[parameter] = services[kind]
    instance = system.__new__(system)
    instance.world = world
    system.__init__(instance, **arguments)
    return instance


class Schedule:
    """The systems of one world, in the order that they run."""

    def __init__(self, entries: Sequence[Entry], world: World, services: Mapping[type, object]) -> None:
        self.world = world
        self.systems = {entry.system: create(entry.system, world, services) for entry in entries}
        self.milliseconds = dict.fromkeys(self.systems, 0.0)
        """Each system's recent average time for one run."""
        self._ticking = [entry for entry in entries if entry.phase is not Phase.PRESENT]
        self._presenting = [entry for entry in entries if entry.phase is Phase.PRESENT]

    def tick(self) -> None:
        self.world.clock.ticks += 1
        self._run((entry for entry in self._ticking if self.world.clock.ticks % entry.every == 0), TICK)

    def present(self, dt: float) -> None:
        self._run(self._presenting, dt)

    def _run(self, entries: Iterable[Entry], dt: float) -> None:
        self._tidy()
        for entry in entries:
            began = perf_counter()
            self.systems[entry.system].process(dt * entry.every)
            self._tidy()
            spent = (perf_counter() - began) * 1000
            self.milliseconds[entry.system] += (spent - self.milliseconds[entry.system]) * SMOOTHING

    def _tidy(self) -> None:
        """Let the next system see a world with no dead entities and no unannounced edits."""
        # esper has no public way to forget the deletion of an entity that is already gone,
        # and one such deletion would make every later clearing raise.
        if dead := esper._dead_entities:
            dead.intersection_update(esper._entities)
            esper.clear_dead_entities()
        self.world.blocks.flush()
