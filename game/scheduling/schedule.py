"""Running systems in order: timing each, tidying after it, and containing a mod's errors."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import Parameter, signature
from time import perf_counter
from typing import TypeVar, get_type_hints

from components import GameError
from components.rules import TICK
from game.scheduling.faults import Faults
from game.scheduling.order import ScheduleEntry
from game.scheduling.player_guard import guarding_players
from game.scheduling.sanity_checks import remove_non_finite_bodies
from systems import Phase, System, World
from systems.core.queries import clear_dead

S = TypeVar("S", bound=System)
SMOOTHING = 0.05
"""The weight of the newest run in a system's average time."""
_STARRED = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
_REMEDY = "the world is already self.world, and anything else needs a type that mod.provide supplies"


def create(system: type[S], world: World, services: Mapping[type, object]) -> S:
    """Make a system, giving it the world and the services that its `__init__` asks for by type."""
    arguments, hints = {}, get_type_hints(system.__init__)
    for name, parameter in list(signature(system.__init__).parameters.items())[1:]:
        kind = hints.get(name, World)
        if kind in services:
            arguments[name] = services[kind]
        elif parameter.default is not Parameter.empty or parameter.kind in _STARRED:
            continue
        elif kind is World:
            raise GameError(f"{system.__name__}.__init__ is not given {name}: {_REMEDY}")
        else:
            raise GameError(f"{system.__name__} needs a {kind.__name__}, which no mod provides")
    instance = system.__new__(system)
    instance.world = world
    system.__init__(instance, **arguments)
    return instance


@dataclass(slots=True)
class Running:
    """A system in its place."""

    entry: ScheduleEntry
    system: System
    lead: int = 0
    """Ticks by which its turns come early. Otherwise all that run only now and then would run together."""
    milliseconds: float = 0.0
    """Its recent average time for one run."""


class Schedule:
    """The systems of one world, in the order that they run."""

    def __init__(self, world: World, faults: Faults) -> None:
        self.world, self._faults = world, faults
        self.systems: dict[type[System], System] = {}
        """By the class whose place each holds. A mod's system that has raised is no longer here."""
        self.running: list[Running] = []
        self._arranged: tuple[Sequence[ScheduleEntry], Mapping[type, object]] = (), {}
        self._broken: set[type[System]] = set()
        self._events = world.events.reader(object)

    def arrange(self, entries: Sequence[ScheduleEntry], services: Mapping[type, object]) -> None:
        """Run these systems from now on. One that is already running keeps its instance."""
        self._arranged = entries, services
        before, self.systems = self.systems, {}
        owners, self.running = {each.entry.place: each.entry.mod for each in self.running}, []
        for entry in entries:
            system = self._instance(entry, before, services)
            if system is None and entry.system not in (None, entry.place):
                # When a replacement fails, the system that it replaced takes its place again.
                entry = replace(entry, system=entry.place, mod=entry.first_mod)
                system = self._instance(entry, before, services)
            if system is not None:
                self.systems[entry.place] = system
                self.running.append(Running(entry, system, 0 if entry.mod else len(self.running)))
        for place, system in before.items():
            with self._faults.containing(owners[place], type(system).__name__, "did not close"):
                system.close()

    def tick(self) -> None:
        self.world.clock.ticks += 1
        self.world.show.begin(frame=False)
        ticks, present = self.world.clock.ticks, Phase.PRESENT
        due = (each for each in self.running if (ticks + each.lead) % each.entry.every == 0)
        self._run([each for each in due if each.entry.phase is not present], TICK)

    def present(self, dt: float) -> None:
        self.world.show.begin(frame=True)
        present = Phase.PRESENT
        self._run([each for each in self.running if each.entry.phase is present], dt)

    def _instance(
        self, entry: ScheduleEntry, before: dict[type[System], System], services: Mapping[type, object]
    ) -> System | None:
        """The one that was running, taken out of `before`, or a new one. None if it is removed or fails."""
        if entry.system is None or entry.system in self._broken:
            return None
        if type(before.get(entry.place)) is entry.system:
            return before.pop(entry.place)
        with self._faults.containing(entry.mod, entry.system.__name__), guarding_players():
            return create(entry.system, self.world, services)
        return None

    def _run(self, due: Iterable[Running], dt: float) -> None:
        self._tidy()
        for each in due:
            entry, system, began = each.entry, each.system, perf_counter()
            try:
                if entry.mod:
                    with guarding_players(), self.world.show.lasting(entry.every):
                        system.process(dt * entry.every)
                else:
                    system.process(dt * entry.every)
            except (Exception, SystemExit) as error:
                if not entry.mod and self._faults.lenient and remove_non_finite_bodies():
                    self._faults.report("An entity whose position was not finite has been removed.")
                    continue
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
        clear_dead()
