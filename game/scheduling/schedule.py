"""Running systems in order: timing each, tidying after it, and containing a mod's errors.

The game has a *fixed timestep*. `Schedule.tick` always advances the simulation by the same 1/60 of a
second, so its results do not depend on the frame rate, and the same inputs always replay the same way.
`Schedule.present` runs the systems that draw, once for each frame, with the time that the frame took.
game/engine/simulation.py decides how many ticks are due before each frame.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from time import perf_counter

from components.rules import TICK
from game.scheduling.factory import create
from game.scheduling.mod_errors import ModErrors
from game.scheduling.order import ScheduleEntry
from game.scheduling.player_guard import guarding_players
from game.scheduling.sanity_checks import remove_non_finite_bodies
from systems import Phase, System, World
from systems.core.queries import clear_dead

TIMING_SMOOTHING = 0.05
"""The weight of the newest run in a system's exponential moving average of time."""


@dataclass(slots=True)
class RunningSystem:
    """An instance of a system, with its entry in the schedule and its timing."""

    entry: ScheduleEntry
    system: System
    tick_offset: int
    """A copy of `entry.tick_offset`, which is too slow to work out on every tick."""
    milliseconds: float = 0.0
    """Its recent average time for one run."""


class Schedule:
    """The systems of one world, in the order that they run."""

    def __init__(self, world: World, faults: ModErrors) -> None:
        self.world, self._faults = world, faults
        self.systems: dict[type[System], System] = {}
        """The running systems, by `ScheduleEntry.place`. A mod's system that has raised is no longer here."""
        self.running: list[RunningSystem] = []
        self._arranged: tuple[Sequence[ScheduleEntry], Mapping[type, object]] = (), {}
        """The arguments of the last `arrange`, to repeat it with when a system breaks."""
        self._broken: set[type[System]] = set()
        """The mods' systems that have raised, and are not run again."""
        self._events = world.events.reader(object)
        self.switched_off: frozenset[type[System]] = frozenset()
        """The places whose systems do not run for now. `switch` changes it."""
        self.after_system: Callable[[RunningSystem], None] | None = None
        """If set, this is called after each system that has run, once the schedule has tidied up."""

    def arrange(self, entries: Sequence[ScheduleEntry], services: Mapping[type, object]) -> None:
        """Run these systems from now on. One that is already running keeps its instance."""
        self._arranged = entries, services
        previous = self.systems
        owners = {each.entry.place: each.entry.mod for each in self.running}
        self.systems = {}
        self.running = []
        for entry in entries:
            system = self._instance(entry, previous, services)
            if system is None and entry.system not in (None, entry.place):
                # When a replacement fails, the system that it replaced takes its place again.
                entry = replace(entry, system=entry.place, mod=entry.first_mod)
                system = self._instance(entry, previous, services)
            if system is not None:
                self.systems[entry.place] = system
                self.running.append(RunningSystem(entry, system, entry.tick_offset))
        # Whatever `_instance` has left in `previous` is no longer wanted.
        for place, system in previous.items():
            with self._faults.containing(owners[place], type(system).__name__, "did not close"):
                system.close()

    def switch(self, place: type[System], on: bool) -> None:
        """Stop running the system at a place, or run it again. It keeps its instance and its fields."""
        self.switched_off = self.switched_off - {place} if on else self.switched_off | {place}

    def tick(self) -> None:
        """Advance the simulation by one fixed timestep."""
        self.world.clock.ticks += 1
        self.world.show.begin(frame=False)
        ticks = self.world.clock.ticks
        present = Phase.PRESENT  # Looking up an enum's member is slow.
        due = (each for each in self.running if (ticks + each.tick_offset) % each.entry.every == 0)
        self._run([each for each in due if each.entry.phase is not present], TICK)

    def present(self, dt: float) -> None:
        """Run the systems of the present phase, for a frame that took `dt` seconds."""
        self.world.show.begin(frame=True)
        present = Phase.PRESENT
        self._run([each for each in self.running if each.entry.phase is present], dt)

    def store_pending(self) -> None:
        """Call each system's `store_pending`, last first: a later system's events wait for an earlier one."""
        for each in reversed(self.running):
            with self._faults.containing(each.entry.mod, type(each.system).__name__, "was not saved"):
                each.system.store_pending()

    def _instance(
        self, entry: ScheduleEntry, previous: dict[type[System], System], services: Mapping[type, object]
    ) -> System | None:
        """The entry's system: moved out of `previous` if it is there, or else new.

        None if the entry is empty, or if its system is broken or fails to start.
        """
        if entry.system is None or entry.system in self._broken:
            return None
        if type(previous.get(entry.place)) is entry.system:
            return previous.pop(entry.place)
        with self._faults.containing(entry.mod, entry.system.__name__), guarding_players():
            return create(entry.system, self.world, services)
        return None

    def _run(self, due: Iterable[RunningSystem], dt: float) -> None:
        self.tidy()
        for each in due:
            entry, system = each.entry, each.system
            if entry.place in self.switched_off:
                continue
            began = perf_counter()
            try:
                if entry.mod:
                    with guarding_players(), self.world.show.lasting(entry.every):
                        system.process(dt * entry.every)
                else:
                    system.process(dt * entry.every)
            except (Exception, SystemExit) as error:
                # A built-in system can trip over a NaN position that a mod left behind.
                if not entry.mod and self._faults.lenient and remove_non_finite_bodies():
                    self._faults.report("An entity whose position was not finite has been removed.")
                    continue
                self._faults.contain(entry.mod, type(system).__name__, error, culprit=system.process)
                self._broken.add(type(system))
                self.arrange(*self._arranged)
            else:
                spent = perf_counter() - began
                each.milliseconds += (spent * 1000 - each.milliseconds) * TIMING_SMOOTHING
                self._faults.seconds[entry.mod] += spent
            self.tidy()
            if self.after_system:
                self.after_system(each)

    def tidy(self) -> None:
        """Between systems: announce block edits, call the mods' event handlers, and remove dead entities."""
        self.world.blocks.flush()
        # An event that a handler emits waits for the next call, so that handlers cannot loop for ever.
        if self._events.queue:
            for _ in range(len(self._events.queue)):
                self.world.handlers.run(self.world, self._events.queue.popleft())
            self.world.blocks.flush()
        clear_dead()
