"""A system with nothing to do is skipped, and skipping it changes nothing."""

from dataclasses import dataclass

import esper
import pytest

from components import BlockUsed, Health, Notice
from game.scheduling import running_system
from game.testing import Sandbox
from systems import DoorSystem, FallingSystem, System, any_with, has_events, run_if
from systems.core.run_conditions import RunConditions, conditions_of, has_work_left, once_in
from tests.game.scheduling import scenes


@dataclass
class Spark:
    pass


def counting(*conditions):
    """A system with these run conditions, and the ticks on which it has run."""
    ticks = []

    @run_if(*conditions)
    class Counting(System):
        def __init__(self):
            self.notices = self.world.events.reader(Notice)

        def process(self, dt):
            self.notices.any()
            ticks.append(self.world.clock.ticks)

    return Counting, ticks


def test_a_system_that_waits_for_events_runs_once_for_each_batch(sandbox):
    system, ticks = counting(has_events)
    box = sandbox([system])
    box.step(3)
    box.world.say("one")
    box.world.say("two")
    box.step(3)
    assert ticks == [4]


@pytest.mark.parametrize("saved", [False, True])
def test_a_system_that_waits_for_a_component_runs_while_any_entity_has_one(sandbox, tmp_path, saved):
    system, ticks = counting(any_with(Spark, Health))
    box = sandbox([system], world=tmp_path / "a.world" if saved else None)
    box.step(2)
    spark = box.add(Spark())
    box.step(2)
    esper.delete_entity(spark)
    box.step(2)
    assert ticks == [3, 4]


def test_any_one_condition_is_enough_and_every_still_applies(sandbox):
    system, ticks = counting(has_events, lambda self: self.world.clock.ticks > 7)
    box = sandbox(mods=[lambda mod: mod.add_system(system, every=2)])
    box.world.say("one")
    box.step(10)
    assert ticks == [2, 8, 10]


def test_an_event_wakes_a_later_system_on_the_same_tick(sandbox):
    class Speaking(System):
        def process(self, dt):
            if self.world.clock.ticks == 2:
                self.world.say("now")

    system, ticks = counting(has_events)
    sandbox([Speaking, system]).step(4)
    assert ticks == [2]


def test_a_subclass_of_a_built_in_system_runs_on_every_tick(sandbox):
    ticks = []

    class Creaking(DoorSystem):
        def process(self, dt):
            ticks.append(self.world.clock.ticks)
            super().process(dt)

    sandbox(mods=[lambda mod: mod.replace_system(DoorSystem, Creaking)]).step(3)
    assert ticks == [1, 2, 3]


def test_a_chain_of_handlers_goes_on_past_systems_that_are_skipped(sandbox):
    def setup(mod):
        mod.on(Spark, lambda world, spark: world.events.emit(BlockUsed((0, 0, 0), "stone", 0)))
        mod.on(BlockUsed, lambda world, use: world.say("heard"))

    box = sandbox([counting(has_events)[0], counting(lambda self: False)[0]], mods=[setup])
    box.emit(Spark())
    box.simulation.schedule.tick()
    assert [notice.text for notice in box.events(Notice)] == ["heard"]


def test_a_mods_run_condition_that_raises_fails_its_test(sandbox):
    system, _ = counting(lambda self: 1 / (3 - self.world.clock.ticks) < 0)
    box = sandbox(mods=[lambda mod: mod.add_system(system)])
    box.step(2)
    with pytest.raises(ZeroDivisionError):
        box.step()


@pytest.mark.parametrize("conditions", [(), (Spark,), ("has_events",)])
def test_a_wrong_condition_is_refused(conditions):
    with pytest.raises(TypeError, match="has_events"):
        run_if(*conditions)


def play(scenes_to_play=scenes.SCENES):
    """The digest and the events after each scene, and the systems that ever ran."""
    results, ran = {}, set()
    with Sandbox(mods=[scenes], generator="flat") as box:
        box.simulation.schedule.after_system = lambda each: ran.add(type(each.system))
        events = box.world.events.reader(object)
        player = box.add_player(at=scenes.START)
        esper.add_component(player, Health(1e9, 1e9))
        box.settle()
        for scene in scenes_to_play:
            scenes.clear_stage(box, player)
            scene(box, player)
            results[scene.__name__] = box.digest(), [type(event).__name__ for event in events]
        return results, set(box.simulation.schedule.systems) - ran


def test_busy_play_goes_exactly_as_if_no_system_were_skipped(monkeypatch):
    skipping, never_ran = play()
    assert not never_ran, "add a scene that gives these systems something to do"
    monkeypatch.setattr(running_system, "conditions_of", lambda system: None)
    assert play()[0] == skipping


def test_a_condition_that_is_left_out_changes_the_result(monkeypatch):
    right, _ = play([scenes.blocks_that_change])
    assert conditions_of(FallingSystem).components
    monkeypatch.setattr(FallingSystem, "_run_conditions", RunConditions(True, frozenset(), None))
    assert play([scenes.blocks_that_change])[0] != right


@pytest.mark.parametrize("every", [1, 2, 7, 100])
def test_a_sleeping_system_wakes_for_its_period_and_for_events(sandbox, every):
    system, ticks = counting(has_events, once_in(45))
    box = sandbox(mods=[lambda mod: mod.add_system(system, every=every)])
    box.step(130)
    box.world.say("one")
    box.step(200)
    offset = next(each.tick_offset for each in box.simulation.schedule.running if type(each.system) is system)
    due = [tick for tick in range(1, 331) if (tick + offset) % every == 0]
    woken = next(tick for tick in due if tick > 130)
    assert ticks == [tick for tick in due if tick % 45 == 0 or tick == woken]


def test_a_system_runs_for_as_long_as_it_has_work_left(sandbox):
    system, ticks = counting(has_events, has_work_left(lambda self: len(ticks) % 3))
    box = sandbox([system])
    box.step(2)
    box.world.say("one")
    box.step(9)
    assert ticks == [3, 4, 5]


def test_an_event_that_a_restore_brings_back_wakes_its_system(sandbox):
    system, ticks = counting(has_events)
    box = sandbox([system])
    box.world.say("one")
    waiting = box.snapshot()
    box.step(5)
    box.restore(waiting)
    box.step(5)
    assert ticks == [1, 1]
