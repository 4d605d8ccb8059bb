from pathlib import Path

import esper
import pytest

from components import Body, Creature, Health, Riding
from game.testing import Sandbox


@pytest.fixture
def box():
    with Sandbox(mods=[Path(__file__).parent], generator="flat") as box:
        yield box


def use(box, player):
    for down in (True, False):
        box.act(player, use=down)
        box.step()


def test_a_hatched_dragon_carries_its_rider_up_across_and_safely_down(box):
    player = box.add_player(at=(0.5, 64, 0.5))
    box.give(player, "dragon:egg")
    box.look_at(player, (0.5, 64, -2))
    use(box, player)
    [(dragon, _)] = esper.get_component(Creature)
    box.look_at(player, dragon)
    use(box, player)
    assert esper.has_component(player, Riding)

    box.act(player, jump=True, forward=1, yaw=90, pitch=30)
    box.run(seconds=0.3)
    box.act(player, jump=False)
    box.run(seconds=3)
    assert box.position(player).y > 78
    assert box.position(player).x > 25
    assert box.position(player).y - box.position(dragon).y == pytest.approx(0.87)

    box.act(player, pitch=-45)
    box.run(seconds=4)
    box.act(player, sneak=True, forward=0)
    box.run(seconds=1)
    assert not esper.has_component(player, Riding)
    assert (box.position(player).y, box.get(player, Health).points) == (64, 20)


def test_a_dragon_left_alone_flies_and_lands_unhurt(box):
    dragon = box.spawn("dragon:dragon", at=(0.5, 64, 0.5))
    highest = 64
    for _ in range(200):
        box.run(seconds=1)
        highest = max(highest, box.position(dragon).y)
        if highest > 75 and box.get(dragon, Body).on_ground:
            break
    assert (highest > 75, box.position(dragon).y, box.get(dragon, Health).points) == (True, 64, 60)
