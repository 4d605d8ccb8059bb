"""Run conditions: a system says when it may have work, and the schedule skips it on all other ticks.

Most systems wait for something rare, such as a door being used. Calling one only to have it find its
readers empty is cheap, but calling fifty is a third of a tick, since each has its own code and data for
the processor to fetch. The schedule checks the conditions without calling the system.

A condition is asked afresh each time that the system is due, so there is nothing to save. Readers are looked
at only after an event has been delivered to them: see game/scheduling/roster.py.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from systems.core.system import System

S = TypeVar("S", bound=type[System])
Test = Callable[[Any], object]
"""Is given the system, and returns something true if it should run. It must change nothing."""


def has_events(system: System) -> NoReturn:
    """A condition for `run_if`: an event waits in any reader that was made during the system's `__init__`.

    Name it without calling it. Only the schedule knows which readers those are.
    """
    raise TypeError("has_events is a run condition, named with no brackets: @run_if(has_events)")


@dataclass(slots=True, frozen=True)
class AnyWith:
    components: tuple[type, ...]


@dataclass(slots=True, frozen=True)
class HasWorkLeft:
    test: Test

    def __call__(self, system: System) -> object:
        return self.test(system)


@dataclass(slots=True, frozen=True)
class RunConditions:
    """The arguments of one `run_if`, sorted by kind."""

    events: bool
    components: frozenset[type]
    test: Test | None
    """Its functions, as one."""
    work_left: Test | None = None


def any_with(*components: type) -> AnyWith:
    """A condition for `run_if`: some entity has any one of these components."""
    for component in components:
        if not isinstance(component, type):
            raise TypeError(f"any_with takes the classes of components, with no brackets, not {component!r}")
    return AnyWith(components)


def has_work_left(test: Test) -> Test:
    """A condition for `run_if`, beside `has_events`: a test that only the system itself can make true.

    So once the test is false, it is not asked again until the system has had an event or has run.
    """
    return HasWorkLeft(test)


@dataclass(slots=True, frozen=True)
class OnceIn:
    ticks: int

    def __call__(self, system: System) -> bool:
        return system.world.clock.ticks % self.ticks == 0


def once_in(ticks: int) -> Test:
    """A condition for `run_if`: `clock.ticks` is a multiple of `ticks`."""
    return OnceIn(ticks)


def run_if(*conditions: AnyWith | Test) -> Callable[[S], S]:
    """Decorate a system's class, so that it is skipped unless at least one of `conditions` holds.

    Each is `has_events`, an `any_with(...)`, or a function that is given the system. Between them they must
    cover every case in which `process` would do anything. A subclass does not inherit them.
    """
    if not conditions:
        raise TypeError("run_if needs a condition, as in @run_if(has_events)")
    components: set[type] = set()
    tests, work_left = [], []
    for condition in conditions:
        if isinstance(condition, AnyWith):
            components.update(condition.components)
        elif isinstance(condition, HasWorkLeft):
            work_left.append(condition.test)
        elif isinstance(condition, type) or not callable(condition):
            raise TypeError(f"a run condition is has_events, any_with(...) or a function, not {condition!r}")
        elif condition is not has_events:
            tests.append(condition)
    declared = RunConditions(
        has_events in conditions, frozenset(components), _any_of(tests), _any_of(work_left)
    )

    def declare(system: S) -> S:
        system._run_conditions = declared  # type: ignore[attr-defined]
        return system

    return declare


def _any_of(tests: list[Test]) -> Test | None:
    if len(tests) > 1:
        return lambda system: any(test(system) for test in tests)
    return tests[0] if tests else None


def conditions_of(system: type[System]) -> RunConditions | None:
    """What this very class has declared. A subclass may do more than its base, so it inherits nothing."""
    return vars(system).get("_run_conditions")
