import esper
import pytest

from components import DroppedItem, ItemPickedUp, ItemStack
from game.testing import Sandbox
from systems import MergingSystem, PickupSystem


def dropped_stacks():
    return sorted((item.stack.item, item.stack.count) for _, item in esper.get_component(DroppedItem))


def test_a_player_picks_up_only_what_is_near():
    with Sandbox([PickupSystem]) as box:
        player = box.add_player(at=(0, 10, 0))
        box.drop("dirt", 3, at=(1, 10, 0))
        box.drop("sand", at=(3, 10, 0))
        box.run(seconds=1)
        assert box.events(ItemPickedUp) == [ItemPickedUp(player, ItemStack("dirt", 3))]
        assert (box.count(player, "dirt"), dropped_stacks()) == (3, [("sand", 1)])


def test_what_does_not_fit_stays_on_the_ground():
    with Sandbox([PickupSystem]) as box:
        player = box.add_player(at=(0, 10, 0))
        box.give(player, "dirt", 36 * 64 - 2)
        box.drop("dirt", 5, at=(0, 10, 0))
        box.run(seconds=1)
        assert dropped_stacks() == [("dirt", 3)]


def test_two_players_never_both_get_one_item():
    with Sandbox([PickupSystem]) as box:
        players = [box.add_player(at=(0, 10, 0)) for _ in range(2)]
        box.drop("dirt", at=(0, 10, 0))
        box.run(seconds=1)
        assert [box.count(player, "dirt") for player in players] == [1, 0]


@pytest.mark.parametrize("x", [0.0, -0.2, 1.3, 20_000_000.0])
def test_matching_items_that_lie_together_merge_up_to_a_full_stack(x):
    with Sandbox([MergingSystem]) as box:
        for item, count, offset in [
            ("dirt", 30, 0),
            ("dirt", 30, 0.4),
            ("dirt", 30, 0.1),
            ("sand", 1, 0),
            ("dirt", 1, 2),
        ]:
            box.drop(item, count, at=(x + offset, 10, 0))
        box.run(seconds=1)
        assert dropped_stacks() == [("dirt", 1), ("dirt", 30), ("dirt", 60), ("sand", 1)]
