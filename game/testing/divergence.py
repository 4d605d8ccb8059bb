"""Finding the first tick and system at which two runs differ.

The runs are compared after each tick. When they differ, both go back one tick and take it again, with a
snapshot after each system, to see which one made the difference.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from game.engine.simulation import Simulation
from game.snapshots import Snapshot, differences
from systems import System

MAX_PARTS_NAMED = 3
Trace = dict[str, Snapshot]
"""The state after each system that ran on one tick, by the name of its place."""


class Run(Protocol):
    """What is needed of a Sandbox."""

    simulation: Simulation

    def step(self) -> None: ...

    def snapshot(self) -> Snapshot: ...

    def restore(self, snapshot: Snapshot) -> None: ...


@dataclass(slots=True, frozen=True)
class Divergence:
    """Where two runs first differ."""

    tick: int
    """The world's `clock.ticks` during that tick."""
    system: type[System] | None
    """The system that made the difference, itself or through a handler of its events.

    None if they differed from the start, or did not when the tick was taken again.
    """
    parts: tuple[str, ...]
    """What differs, such as `the Position of entity 12`."""

    def __str__(self) -> str:
        where = f", after {self.system.__name__}" if self.system else ""
        more = len(self.parts) - MAX_PARTS_NAMED
        named = ", ".join(self.parts[:MAX_PARTS_NAMED]) + (f" and {more} more" if more > 0 else "")
        return f"The runs differ on tick {self.tick}{where}, in {named}."


def first_divergence(one: Run, other: Run, ticks: int) -> Divergence | None:
    """The two may be one run, which then takes each tick twice. They are left at the end of the last tick."""
    runs = one, other
    before = [run.snapshot() for run in runs]
    if parts := differences(*before):
        return Divergence(before[0].tick, None, tuple(parts))
    for _ in range(ticks):
        after = []
        for run, start in zip(runs, before, strict=True):
            if one is other:
                run.restore(start)
            run.step()
            after.append(run.snapshot())
        if parts := differences(*after):
            traces = [_trace(run, start) for run, start in zip(runs, before, strict=True)]
            for run, end in zip(runs, after, strict=True):
                run.restore(end)
            return _first_in(runs, traces) or Divergence(after[0].tick, None, tuple(parts))
        before = after
    return None


def _trace(run: Run, start: Snapshot) -> Trace:
    """Take a tick again."""
    schedule = run.simulation.schedule
    run.restore(start)
    trace: Trace = {}
    hook = schedule.after_system
    schedule.after_system = lambda each: trace.update({each.entry.place.__name__: run.snapshot()})
    try:
        run.step()
    finally:
        schedule.after_system = hook
    return trace


def _first_in(runs: Sequence[Run], traces: Sequence[Trace]) -> Divergence | None:
    """Compare the traces at each place in the schedule. A run that skipped a system stands as it was."""
    longest = max((run.simulation.schedule.running for run in runs), key=len)
    latest: list[Snapshot | None] = [None] * len(traces)
    for each in longest:
        place = each.entry.place.__name__
        if any(place in trace for trace in traces):
            one, other = latest = [trace.get(place, last) for trace, last in zip(traces, latest, strict=True)]
            if one and other and (parts := differences(one, other)):
                return Divergence(one.tick, type(each.system), tuple(parts))
    return None
