"""Running systems in order: timing each, tidying after it, and containing a mod's errors.

The game has a *fixed timestep*. `Schedule.tick` always advances the simulation by the same 1/60 of a
second, so its results do not depend on the frame rate, and the same inputs always replay the same way.
`Schedule.present` runs the systems that draw, once for each frame, with the time that the frame took.
game/engine/simulation.py decides how many ticks are due before each frame.

A system that is due is still skipped if it has run conditions and none holds: see
systems/core/run_conditions.py. roster.py keeps most of those from even being looked at.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from time import perf_counter

from components.checked import set_unchecked
from components.ecs import any_entity_has, kinds_in_use, marked_for_deletion
from components.events.queues import Inbox
from components.rules import TICK
from game.scheduling.backlog import trim_backlog
from game.scheduling.factory import create
from game.scheduling.mod_errors import ModErrors
from game.scheduling.order import ScheduleEntry
from game.scheduling.player_guard import guarding_players
from game.scheduling.roster import Roster
from game.scheduling.running_system import RunningSystem
from game.scheduling.sanity_checks import remove_non_finite_bodies
from systems import Phase, System, World
from systems.core.queries import clear_dead

TIMING_TURNS = 20
"""Each system's average time is brought up to date after this many ticks, or frames."""


class Schedule:
    """The systems of one world, in the order that they run."""

    def __init__(self, world: World, faults: ModErrors) -> None:
        self.world, self._faults = world, faults
        self.systems: dict[type[System], System] = {}
        """The running systems, by `ScheduleEntry.place`. A mod's system that has raised is no longer here."""
        self.running: list[RunningSystem] = []
        self.switched_off: frozenset[type[System]] = frozenset()
        """The places whose systems do not run for now. `switch` changes it."""
        self.after_system: Callable[[RunningSystem], None] | None = None
        """If set, this is called after each system that has run, once the schedule has tidied up."""
        self.is_timed = True
        """Whether to measure each system's `milliseconds`. That is a twentieth of a quiet tick."""
        self._frames = 0
        self._arranged: tuple[Sequence[ScheduleEntry], Mapping[type, object]] = (), {}
        """The arguments of the last `arrange`, to repeat it with when a system breaks."""
        self._broken: set[type[System]] = set()
        """The mods' systems that have raised, and are not run again."""
        self.unhandled = world.events.reader(object)
        """The events that the mods' handlers have yet to hear."""
        self._ticking = self._presenting = Roster([], world.events.marked)
        """Those of `running` that are switched on: for a tick, and for a frame."""

    def arrange(self, entries: Sequence[ScheduleEntry], services: Mapping[type, object]) -> None:
        """Run these systems from now on. One that is already running keeps its instance."""
        self._arranged = entries, services
        previous = {each.entry.place: each for each in self.running}
        self.systems = {}
        self.running = []
        for entry in entries:
            each = self._start(entry, previous, services)
            if each is None and entry.system not in (None, entry.place):
                # When a replacement fails, the system that it replaced takes its place again.
                entry = replace(entry, system=entry.place, mod=entry.first_mod)
                each = self._start(entry, previous, services)
            if each is not None:
                self.systems[entry.place] = each.system
                self.running.append(each)
        self._sort_by_phase()
        # Whatever `_start` has left in `previous` is no longer wanted.
        for each in previous.values():
            with self._faults.containing(each.entry.mod, type(each.system).__name__, "did not close"):
                each.system.close()

    def switch(self, place: type[System], on: bool) -> None:
        """Stop running the system at a place, or run it again. It keeps its instance and its fields."""
        self.switched_off = self.switched_off - {place} if on else self.switched_off | {place}
        self._sort_by_phase()

    def wake_all(self) -> None:
        """Call this after putting events in readers other than by emitting them, as a restore does."""
        self._ticking.wake_all()
        self._presenting.wake_all()

    def tick(self) -> None:
        """Advance the simulation by one fixed timestep."""
        clock = self.world.clock
        if boundary := self.world.blocks.boundary:
            boundary.begin_tick()
        set_unchecked(clock, "ticks", clock.ticks + 1)
        self.world.show.begin(frame=False)
        self._run(self._ticking, clock.ticks, TICK)
        if self.switched_off:
            self._trim_backlogs()
        if boundary:
            boundary.end_tick()

    def present(self, dt: float) -> None:
        """Run the systems of the present phase, for a frame that took `dt` seconds."""
        self._frames += 1
        self.world.show.begin(frame=True)
        self._run(self._presenting, self._frames, dt)

    def store_pending(self) -> None:
        """Call each system's `store_pending`, last first: a later system's events wait for an earlier one."""
        boundary = self.world.blocks.boundary
        with boundary.doing("store_pending") if boundary else nullcontext():
            for each in reversed(self.running):
                if type(each.system).store_pending is System.store_pending:
                    continue
                with self._faults.containing(each.entry.mod, type(each.system).__name__, "was not saved"):
                    each.system.store_pending()

    def _trim_backlogs(self) -> None:
        """Keep events from piling up for the systems that are off. One that is too far behind runs again."""
        for each in self.running:
            if each.entry.place in self.switched_off and not trim_backlog(each.inbox.queues):
                self.switch(each.entry.place, on=True)

    def _sort_by_phase(self) -> None:
        switched_on = [each for each in self.running if each.entry.place not in self.switched_off]
        ticking = [each for each in switched_on if each.entry.phase is not Phase.PRESENT]
        presenting = [each for each in switched_on if each.entry.phase is Phase.PRESENT]
        self._ticking = Roster(ticking, self.world.events.marked)
        self._presenting = Roster(presenting, self.world.events.marked)

    def _start(
        self,
        entry: ScheduleEntry,
        previous: dict[type[System], RunningSystem],
        services: Mapping[type, object],
    ) -> RunningSystem | None:
        """The entry's system: moved out of `previous` if it is there, or else new.

        None if the entry is empty, or if its system is broken or fails to start.
        """
        if entry.system is None or entry.system in self._broken:
            return None
        if (old := previous.get(entry.place)) and type(old.system) is entry.system:
            del previous[entry.place]
            return self._scheduled(entry, old.system, old.inbox)
        with self._faults.containing(entry.mod, entry.system.__name__), guarding_players():
            with self.world.events.filling_inbox() as inbox:
                system = create(entry.system, self.world, services)
            return self._scheduled(entry, system, inbox)
        return None

    def _scheduled(self, entry: ScheduleEntry, system: System, inbox: Inbox) -> RunningSystem:
        each = RunningSystem(entry, system, inbox)
        if entry.mod and each.test:
            # If a mod's run condition raises, that is reported, and its system runs from then on.
            part = f"a run condition of {type(system).__name__}"
            each.test = self._faults.guard(entry.mod, each.test, fallback=True, part=part)
        return each

    def _run(self, roster: Roster, turn: int, dt: float) -> None:
        """Run the systems that are due on a tick or a frame, and that may have something to do."""
        blocks, events, dead = self.world.blocks, self.unhandled.queue, marked_for_deletion()
        boundary, kinds, marked = blocks.boundary, kinds_in_use(), self.world.events.marked
        is_timed = self.is_timed
        self._tidy_during(roster)
        for each in roster.candidates(turn):
            if each.is_conditional and not (
                (each.inbox_number in marked and self._has_work(each))
                or (
                    (wanted := each.awaited_components)
                    and not kinds.isdisjoint(wanted)
                    and any_entity_has(wanted)
                )
                or (each.test and each.test(each.system))
            ):
                if events:
                    self.tidy()
                continue
            if each.work_left:
                marked.add(each.inbox_number)
            version = blocks.version
            if boundary and (is_external := each.entry.place in boundary.external_places):
                boundary.begin_external(each.entry.place)
            began = perf_counter() if is_timed else 0.0
            try:
                if each.entry.mod:
                    self._run_guarded(each, dt)
                else:
                    each.system.process(dt * each.every)
            except (Exception, SystemExit) as error:
                self._contain(each, error)
            if is_timed:
                each.seconds += perf_counter() - began
            if boundary and is_external:
                boundary.end_external()
            if events or dead or blocks.version != version:
                self._tidy_during(roster)
            if self.after_system:
                self.after_system(each)
        if is_timed and turn % TIMING_TURNS == 0:
            for each in roster.systems:
                if each.seconds or each.milliseconds:
                    each.average_time(TIMING_TURNS)

    def _has_work(self, each: RunningSystem) -> bool:
        """Whether a system has events, or work left from earlier ones. If not, its inbox loses its mark."""
        if any(each.awaited_queues) or (each.work_left and each.work_left(each.system)):
            return True
        self.world.events.marked.discard(each.inbox_number)
        return False

    def _tidy_during(self, roster: Roster) -> None:
        """What handlers emit is handled after the next system that is due, even if that one is skipped."""
        self.tidy()
        if self.unhandled.queue:
            roster.wake_all()

    def _run_guarded(self, each: RunningSystem, dt: float) -> None:
        """Run a mod's system, and count its time as the mod's."""
        began = perf_counter()
        with guarding_players(), self.world.show.lasting(each.every):
            each.system.process(dt * each.every)
        self._faults.seconds[each.entry.mod] += perf_counter() - began

    def _contain(self, each: RunningSystem, error: BaseException) -> None:
        """Switch off for good a mod's system that has raised. A built-in system's error is raised again."""
        mod, system = each.entry.mod, each.system
        # A built-in system can trip over a NaN position that a mod left behind.
        if not mod and self._faults.lenient and remove_non_finite_bodies():
            self._faults.report("An entity whose position was not finite has been removed.")
            return
        self._faults.contain(mod, type(system).__name__, error, culprit=system.process)
        self._broken.add(type(system))
        self.arrange(*self._arranged)

    def tidy(self) -> None:
        """Between systems: announce block edits, call the mods' event handlers, and remove dead entities."""
        self.world.blocks.flush()
        if not self.unhandled.queue:
            clear_dead()
        elif boundary := self.world.blocks.boundary:
            with boundary.doing("tidy"):
                self._call_handlers()
        else:
            self._call_handlers()

    def _call_handlers(self) -> None:
        world, events = self.world, self.unhandled.queue
        if world.handlers.by_type.keys().isdisjoint(map(type, events)):
            events.clear()
        # An event that a handler emits waits for the next call, so that handlers cannot loop for ever.
        for _ in range(len(events)):
            event = events.popleft()
            if type(event) in world.handlers.by_type:
                world.handlers.run(world, event)
        world.blocks.flush()
        clear_dead()
