"""Running systems in order: timing each, tidying after it, and containing a mod's errors."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import Parameter, signature
from time import perf_counter
from typing import TypeVar, get_type_hints

import esper

from components import GameError, Guest, LocalControl, Notice
from components.rules import TICK
from game.modding.faults import Faults
from game.modding.order import Entry
from systems import Phase, System, World
from systems.core.entities import doomed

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


@dataclass(slots=True)
class Running:
    """A system in its place."""

    entry: Entry
    system: System
    milliseconds: float = 0.0
    """Its recent average time for one run."""


class Schedule:
    """The systems of one world, in the order that they run."""

    def __init__(self, world: World, faults: Faults) -> None:
        self.world, self._faults = world, faults
        self.systems: dict[type[System], System] = {}
        """By the class whose place each holds. A mod's system that has raised is no longer here."""
        self.running: list[Running] = []
        self._arranged: tuple[Sequence[Entry], Mapping[type, object]] = (), {}
        self._broken: set[type[System]] = set()
        self._events = world.events.reader(object)

    def arrange(self, entries: Sequence[Entry], services: Mapping[type, object]) -> None:
        """Run these systems from now on. One that is already running keeps its instance."""
        self._arranged = entries, services
        before, self.systems = self.systems, {}
        owners, self.running = {each.entry.place: each.entry.mod for each in self.running}, []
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
                self.running.append(Running(entry, self.systems[entry.place]))
        for place, system in before.items():
            with self._faults.containing(owners[place], type(system).__name__, "did not close"):
                system.close()

    def tick(self) -> None:
        self.world.clock.ticks += 1
        self.world.show.begin(frame=False)
        ticks = self.world.clock.ticks
        self._run(
            [r for r in self.running if r.entry.phase is not Phase.PRESENT and ticks % r.entry.every == 0],
            TICK,
        )

    def present(self, dt: float) -> None:
        self.world.show.begin(frame=True)
        self._run([each for each in self.running if each.entry.phase is Phase.PRESENT], dt)

    def _run(self, due: Iterable[Running], dt: float) -> None:
        self._tidy()
        for each in due:
            entry, system, began = each.entry, each.system, perf_counter()
            try:
                system.process(dt * entry.every)
            except (Exception, SystemExit) as error:
                self._faults.contain(entry.mod, type(system).__name__, error, culprit=system.process)
                self._broken.add(type(system))
                self.arrange(*self._arranged)
            else:
                spent = perf_counter() - began
                each.milliseconds += (spent * 1000 - each.milliseconds) * SMOOTHING
                self._faults.seconds[entry.mod] += spent
            self._tidy()

    def _tidy(self) -> None:
        """Let mods hear what has happened, and the next system see no dead entities or unannounced edits."""
        self.world.blocks.flush()
        # What a handler emits waits for the next round, so the rest of the tick goes on meanwhile.
        if self._events.queue:
            for _ in range(len(self._events.queue)):
                self.world.handlers.run(self.world, self._events.queue.popleft())
            self.world.blocks.flush()
        if dead := doomed():
            played = (entity for kind in (LocalControl, Guest) for entity, _ in esper.get_component(kind))
            if players := dead.intersection(played):
                dead -= players
                self.world.events.emit(Notice("A mod tried to delete the player, who stays.", warning=True))
            esper.clear_dead_entities()
