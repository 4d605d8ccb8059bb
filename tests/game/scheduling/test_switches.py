"""Switching systems off and on again."""

import pytest

from components import GameError, Health, ItemStack, Position
from game.scheduling import backlog
from game.scheduling.switches import switch_all_on
from game.screens.inspector.system_list import list_systems
from systems import FallDamageSystem, FluidSystem, GravitySystem, HungerSystem


def switch_off_all_that_may_be(box):
    for system in list_systems(box.simulation):
        if not system.why_essential:
            box.switch(system.entry.place, on=False)


def test_with_gravity_off_an_item_hangs_in_the_air_and_falls_when_it_is_back(meadow):
    item = meadow.drop("dirt", at=(0.5, 70, 0.5))
    meadow.switch(GravitySystem, on=False)
    meadow.step(20)
    assert meadow.position(item).y == 70
    meadow.switch(GravitySystem, on=True)
    meadow.step(20)
    assert meadow.position(item).y < 70


def test_a_player_who_has_drifted_away_lands_unharmed_and_the_next_fall_hurts(meadow, settler):
    meadow.step(5)
    meadow.switch(GravitySystem, on=False)
    meadow.act(settler, jump=True)
    meadow.run(2)
    meadow.act(settler, jump=False)
    assert meadow.position(settler).y > 74
    meadow.switch(GravitySystem, on=True)
    meadow.run(2)
    assert (meadow.position(settler).y, meadow.get(settler, Health).points) == (64, 20)
    meadow.get(settler, Position).value = (0.5, 72, 0.5)
    meadow.run(1)
    assert meadow.get(settler, Health).points < 20


def test_a_landing_that_was_missed_does_not_hurt_later(meadow, settler):
    meadow.step(5)
    meadow.switch(FallDamageSystem, on=False)
    meadow.get(settler, Position).value = (0.5, 74, 0.5)
    meadow.run(1.5)
    meadow.switch(FallDamageSystem, on=True)
    meadow.step(2)
    assert (meadow.position(settler).y, meadow.get(settler, Health).points) == (64, 20)


def test_what_was_built_while_everything_was_off_works_once_it_is_on(sandbox):
    rang = []
    box = sandbox(generator="flat", mods=[lambda mod: mod.add_timer("bell", lambda *_: rang.append(True))])
    box.add_player(at=(0.5, 64, 0.5))
    box.step()
    switch_off_all_that_may_be(box)
    box.blocks[4, 64, 4] = "water"
    box.build("RL", key={"R": "redstone_block", "L": "redstone_lamp"}, at=(-8, 64, -8))
    box.blocks[-8, 64, 8] = "chest"
    box.blocks[-8, 65, 8] = "hopper[facing=down]"
    box.inventory((-8, 65, 8)).slots[0] = ItemStack("apple")
    [timer] = [name for name in box.world.handlers.timers if name.endswith(":bell")]
    box.world.after(0.1, timer)
    box.run(1)
    assert (box.blocks[5, 64, 4], box.blocks.state(-7, 64, -8)["lit"], rang) == ("air", "no", [])
    with box.simulation.active():
        switch_all_on(box.simulation.schedule)
    box.run(1)
    assert (box.blocks[5, 64, 4], box.blocks.state(-7, 64, -8)["lit"], rang) == ("water", "yes", [True])
    assert box.count((-8, 64, 8), "apple") == 1


def test_water_that_stood_still_flows_on(meadow):
    meadow.switch(FluidSystem, on=False)
    meadow.blocks[4, 64, 4] = "water"
    meadow.run(0.6)
    assert meadow.blocks[5, 64, 4] == "air"
    meadow.switch(FluidSystem, on=True)
    meadow.step(2)
    assert meadow.blocks[5, 64, 4] == "water"


def test_a_system_that_falls_too_far_behind_is_switched_on_again(meadow, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_BACKLOG", 3)
    meadow.switch(FluidSystem, on=False)
    meadow.switch(GravitySystem, on=False)
    for x in range(0, 15, 3):
        meadow.blocks[x, 64, 4] = "water"
    meadow.run(0.6)
    assert meadow.simulation.schedule.switched_off == {GravitySystem}


def test_no_switch_is_saved(sandbox, tmp_path):
    box = sandbox([GravitySystem], world=tmp_path / "a.world")
    box.switch(GravitySystem, on=False)
    box.close()
    assert not sandbox([GravitySystem], world=tmp_path / "a.world").simulation.schedule.switched_off


def test_a_system_that_is_not_running_cannot_be_switched(sandbox):
    with pytest.raises(GameError, match="HungerSystem is not among"):
        sandbox([GravitySystem]).switch(HungerSystem, on=False)
