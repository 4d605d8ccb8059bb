"""A server's tick goes first, and its terrain is never starved."""

from contextlib import closing
from math import inf
from threading import Event
from types import SimpleNamespace

import pytest

from components import Viewer
from components.rules import TICK
from game.sessions.tick_budget import DEADLINE_SECONDS, MAX_BACKLOG_SECONDS, TickBudget
from game.testing import Sandbox
from systems import LightingSystem, StreamingSystem
from systems.core.workers import Workers, give_way


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr("systems.core.work_budget.perf_counter", lambda: clock.now)
    return clock


def pauses(tick_budget, workers, began, late=False):
    with tick_budget.running_tick(began, late):
        paused = not workers.may_work.is_set()
    assert workers.may_work.is_set()
    return paused


def test_workers_pause_for_a_tick_until_they_have_been_behind_for_a_while():
    tick_budget = TickBudget(workers := Workers(0))
    assert pauses(tick_budget, workers, 0)
    workers.submit(0, lambda: None)
    assert pauses(tick_budget, workers, MAX_BACKLOG_SECONDS - TICK)
    assert not pauses(tick_budget, workers, MAX_BACKLOG_SECONDS + TICK)
    workers.run_here(1)
    assert pauses(tick_budget, workers, MAX_BACKLOG_SECONDS + 2 * TICK)


@pytest.mark.parametrize(("max_pause", "finishes"), [(60, False), (0.001, True)])
def test_a_long_job_gives_way_to_a_tick_but_not_for_ever(monkeypatch, max_pause, finishes):
    monkeypatch.setattr("systems.core.workers.MAX_PAUSE_SECONDS", max_pause)
    started, ticking, finished = Event(), Event(), Event()

    def job():
        started.set()
        ticking.wait()
        give_way()
        finished.set()

    with closing(Workers(1)) as workers:
        workers.submit(0, job)
        started.wait()
        with TickBudget(workers).running_tick(0, late=False):
            ticking.set()
            assert finished.wait(60 if finishes else 0.05) == finishes
        assert finished.wait(60)


def test_a_server_with_no_rest_between_ticks_does_not_pause_its_workers():
    assert not pauses(TickBudget(workers := Workers(0)), workers, 0, late=True)


def test_a_tick_that_raises_lets_the_workers_go(clock):
    tick_budget = TickBudget(workers := Workers(0))
    with pytest.raises(ZeroDivisionError), tick_budget.running_tick(0, late=False):
        divmod(1, 0)
    clock.now = 1
    assert workers.may_work.is_set()
    assert not workers.budget.should_defer()


@pytest.mark.parametrize(
    ("taken", "late", "expected"),
    [
        (0.9 * DEADLINE_SECONDS, False, [False] * 6),
        (1.1 * DEADLINE_SECONDS, False, [True, True, False] * 2),
        (1.1 * DEADLINE_SECONDS, True, [False] * 6),
    ],
)
def test_slow_ticks_defer_work_but_never_for_long(clock, taken, late, expected):
    tick_budget, answers = TickBudget(workers := Workers(0)), []
    for tick in range(6):
        with tick_budget.running_tick(tick * TICK, late):
            clock.now = tick * TICK + taken
            answers.append(workers.budget.should_defer())
    assert answers == expected


@pytest.mark.parametrize("system", [StreamingSystem, LightingSystem])
def test_terrain_waits_while_it_is_deferred_and_then_catches_up(system):
    with Sandbox([StreamingSystem, LightingSystem], generator="flat") as box:
        box.get(box.add_player(at=(8, 64, 8)), Viewer).distance = 1
        budget, chunks = box.simulation.budget, box.world.blocks.chunks
        if system is LightingSystem:
            box.simulation.settle([box.simulation.system(StreamingSystem)])
        for deadline in (-inf, inf):
            budget.deadline = deadline
            box.step(60)
            done = (2, 0) in chunks and (system is StreamingSystem or chunks[2, 0].light is not None)
            assert done == (deadline == inf)
