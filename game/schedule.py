"""Running systems in order: timing each, tidying after it, and containing a mod's errors."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from inspect import Parameter, signature
from time import perf_counter
from typing import TypeVar, get_type_hints

import esper

from components import GameError, LocalControl, Notice
from components.rules import TICK
from game.modding.faults import Faults
from game.modding.order import Entry
from systems import Phase, System, World

S = TypeVar("S", bound=System)
SMOOTHING = 0.05
"""The weight of the newest run in a system's average time."""


def create(system: type[S], world: World, services: Mapping[type, object]) -> S:
    """Make a system, giving it the world and the services that its `__init__` asks for by type."""
    arguments, parameters = {}, signature(system.__init__).parameters
    for parameter, kind in get_type_hints(system.__init__).items():
        if parameter == "return" or (
            kind not in services and parameters[parameter].default is not Parameter.empty
        ):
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

    def __init__(self, world: World, faults: Faults) -> None:
        self.world, self._faults = world, faults
        self.systems: dict[type[System], System] = {}
        """By the class whose place each holds. A mod's system that has raised is no longer here."""
        self.milliseconds: dict[Entry, float] = {}
        """Each system's recent average time for one run."""
        self._arranged: tuple[Sequence[Entry], Mapping[type, object]] = (), {}
        self._broken: set[type[System]] = set()
        self._events = world.events.reader(object)

    def arrange(self, entries: Sequence[Entry], services: Mapping[type, object]) -> None:
        """Run these systems from now on. One that is already running keeps its instance."""
        self._arranged = entries, services
        before, self.systems = self.systems, {}
        owners, self.milliseconds = {entry.place: entry.mod for entry in self.milliseconds}, {}
        for entry in entries:
            if entry.system in self._broken and entry.system is not entry.place:
                # When a replacement fails, the system that it replaced takes its place again.
                entry = replace(entry, system=entry.place, mod=entry.first_mod)
            if type(before.get(entry.place)) is entry.system:
                self.systems[entry.place] = before.pop(entry.place)
            elif entry.system and entry.system not in self._broken:
                with self._faults.containing(entry.mod, entry.system.__name__):
                    self.systems[entry.place] = create(entry.system, self.world, services)
            if entry.place in self.systems:
                self.milliseconds[entry] = 0.0
        for place, system in before.items():
            with self._faults.containing(owners[place], type(system).__name__, "did not close"):
                system.close()

    def tick(self) -> None:
        self.world.clock.ticks += 1
        self.world.show.begin(frame=False)
        ticks = self.world.clock.ticks
        self._run(
            [e for e in self.milliseconds if e.phase is not Phase.PRESENT and ticks % e.every == 0], TICK
        )

    def present(self, dt: float) -> None:
        self.world.show.begin(frame=True)
        self._run([entry for entry in self.milliseconds if entry.phase is Phase.PRESENT], dt)

    def _run(self, entries: Iterable[Entry], dt: float) -> None:
        self._tidy()
        for entry in entries:
            system, began = self.systems[entry.place], perf_counter()
            try:
                system.process(dt * entry.every)
            except (Exception, SystemExit) as error:
                self._faults.contain(entry.mod, type(system).__name__, error, culprit=system.process)
                self._broken.add(type(system))
                self.arrange(*self._arranged)
            else:
                spent = perf_counter() - began
                self.milliseconds[entry] += (spent * 1000 - self.milliseconds[entry]) * SMOOTHING
                self._faults.seconds[entry.mod] += spent
            self._tidy()

    def _tidy(self) -> None:
        """Let mods hear what has happened, and the next system see no dead entities or unannounced edits."""
        self.world.blocks.flush()
        # What a handler emits waits for the next round, so the rest of the tick goes on meanwhile.
        for _ in range(len(self._events.queue)):
            self.world.handlers.run(self.world, self._events.queue.popleft())
        self.world.blocks.flush()
        # esper has no public way to forget the deletion of an entity that is already gone,
        # and one such deletion would make every later clearing raise.
        if dead := esper._dead_entities:
            dead.intersection_update(esper._entities)
            if players := dead.intersection(entity for entity, _ in esper.get_component(LocalControl)):
                dead -= players
                self.world.events.emit(Notice("A mod tried to delete the player, who stays.", warning=True))
            esper.clear_dead_entities()
