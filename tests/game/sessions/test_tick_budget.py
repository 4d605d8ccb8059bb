"""A server's tick goes first, and its terrain is never starved."""

from math import inf
from types import SimpleNamespace

import pytest

from components import Viewer
from components.rules import TICK
from game.sessions.tick_budget import HURRY, PATIENCE, TickBudget
from game.testing import Sandbox
from systems import LightingSystem, StreamingSystem
from systems.core.workers import Workers


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr("systems.core.workers.perf_counter", lambda: clock.now)
    return clock


def pauses(way, workers, began, late=False):
    with way.taken(began, late):
        paused = not workers.may_work.is_set()
    assert workers.may_work.is_set()
    return paused


def test_workers_pause_for_a_tick_until_they_have_been_behind_for_a_while():
    way = TickBudget(workers := Workers(0))
    assert pauses(way, workers, 0)
    workers.submit(0, lambda: None)
    assert pauses(way, workers, PATIENCE - TICK)
    assert not pauses(way, workers, PATIENCE + TICK)
    workers.run_here(1)
    assert pauses(way, workers, PATIENCE + 2 * TICK)


def test_a_server_with_no_rest_between_ticks_does_not_pause_its_workers():
    assert not pauses(TickBudget(workers := Workers(0)), workers, 0, late=True)


def test_a_tick_that_raises_lets_the_workers_go(clock):
    way = TickBudget(workers := Workers(0))
    with pytest.raises(ZeroDivisionError), way.taken(0, late=False):
        divmod(1, 0)
    clock.now = 1
    assert workers.may_work.is_set()
    assert not workers.put_off()


@pytest.mark.parametrize(
    ("taken", "late", "expected"),
    [
        (0.9 * HURRY, False, [False] * 6),
        (1.1 * HURRY, False, [True, True, False] * 2),
        (1.1 * HURRY, True, [False] * 6),
    ],
)
def test_slow_ticks_put_work_off_but_never_for_long(clock, taken, late, expected):
    way, answers = TickBudget(workers := Workers(0)), []
    for tick in range(6):
        with way.taken(tick * TICK, late):
            clock.now = tick * TICK + taken
            answers.append(workers.put_off())
    assert answers == expected


@pytest.mark.parametrize("system", [StreamingSystem, LightingSystem])
def test_terrain_waits_while_it_is_put_off_and_then_catches_up(system):
    with Sandbox([StreamingSystem, LightingSystem], generator="flat") as box:
        box.get(box.add_player(at=(8, 64, 8)), Viewer).distance = 1
        workers, chunks = box.simulation.workers, box.world.blocks.chunks
        if system is LightingSystem:
            box.simulation.settle([box.simulation.system(StreamingSystem)])
        for deadline in (-inf, inf):
            workers.deadline = deadline
            box.step(60)
            done = (2, 0) in chunks and (system is StreamingSystem or chunks[2, 0].light is not None)
            assert done == (deadline == inf)
