import pytest

from components import Velocity
from game.testing import Sandbox
from systems import CollisionSystem, GravitySystem


def test_a_dropped_item_lands_on_the_floor():
    with Sandbox(systems=[GravitySystem, CollisionSystem]) as box:
        box.blocks.fill((-4, 9, -4), (4, 9, 4), "stone")
        item = box.drop("dirt", at=(0.5, 20, 0.5))
        box.run(seconds=2)
        assert box.position(item).y == pytest.approx(10)


def test_gravity_alone_changes_velocity_and_never_position():
    with Sandbox(systems=[GravitySystem]) as box:
        player = box.add_player(at=(0, 50, 0))
        box.step(3)
        assert box.get(player, Velocity).value.y == pytest.approx(-1.6, rel=0.02)
        assert box.position(player).y == 50


def test_an_item_floats_up_through_water(box):
    box.blocks.fill((-1, 10, -1), (1, 13, 1), "water")
    item = box.drop("oak_log", at=(0.5, 10.5, 0.5))
    box.run(seconds=8)
    assert box.position(item).y == pytest.approx(13.9, abs=0.15)
