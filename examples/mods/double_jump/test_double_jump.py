from pathlib import Path

import pytest

from game.testing import Sandbox


@pytest.mark.parametrize(("presses", "low", "high"), [(1, 1.2, 1.3), (2, 3.0, 3.2), (3, 3.0, 3.2)])
def test_a_second_press_jumps_higher_and_a_third_does_not(presses, low, high):
    with Sandbox(mods=[Path(__file__).parent]) as box:
        box.blocks[0, 9, 0] = "stone"
        player = box.add_player(at=(0.5, 10, 0.5))
        box.step()
        heights = []
        for tick in range(70):
            box.act(player, jump=tick % 18 == 0 and tick < presses * 18)
            box.step()
            heights.append(box.position(player).y - 10)
        assert low < max(heights) < high
