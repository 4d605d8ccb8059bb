"""`box.events` keeps all that a test is likely to ask for, and no more."""

import pytest

from components import GameError, Notice, Sound
from game.testing import Sandbox, blocks, event_log
from systems import LightingSystem


@pytest.fixture
def box(sandbox, monkeypatch):
    monkeypatch.setattr(event_log, "KEPT_OF_EACH_TYPE", 5)
    monkeypatch.setattr(event_log, "RECENT_SECONDS", 1)
    return sandbox([])


def texts(box):
    return [notice.text for notice in box.events(Notice)]


def test_recent_events_are_all_kept(box):
    for number in range(50):
        box.world.say(number)
    box.run(seconds=1)
    assert texts(box) == [str(number) for number in range(50)]


def test_old_events_stay_in_order_among_those_of_other_types(box):
    events = [Notice("one"), 2, Notice("three"), 4]
    for event in events:
        box.emit(event)
        box.run(seconds=0.9)
    box.run(seconds=3)
    assert box.events(object) == events


def test_past_the_bound_the_oldest_of_that_type_go_with_a_warning(box):
    box.world.play("pickup")
    for number in range(8):
        box.world.say(number)
    box.run(seconds=2)
    with pytest.warns(UserWarning, match="Notice events more than 1 seconds old, only the newest 5"):
        assert texts(box) == list("34567")
    assert len(box.events(Sound)) == 1


def test_a_restore_takes_the_events_back_too(box):
    box.world.say("before")
    snapshot = box.snapshot()
    box.world.say("after")
    box.blocks[0, 0, 0] = "stone"
    box.run(seconds=3)
    box.restore(snapshot)
    assert box.events(object) == [Notice("before")]


def test_a_sandbox_that_keeps_no_events_says_so():
    with Sandbox([], keep_events=False) as box, pytest.raises(GameError, match="keep_events"):
        box.events(Notice)


def test_edits_do_not_pile_up_for_lighting_that_was_asked_for_once(box, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_UNLIT_EVENTS", 5)
    box.blocks.light(0, 0, 0)
    for y in range(20):
        box.blocks[0, y, 0] = "stone"
        box.step()
    assert len(box.simulation.system(LightingSystem).edits.queue) <= 5
    assert box.blocks.light(0, 19, 0) == (0, 0)
