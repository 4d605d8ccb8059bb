from pathlib import Path

from components import Line
from game.testing import Sandbox


def test_the_hook_pulls_a_player_along_a_rope_and_uses_a_charge():
    with Sandbox(mods=[Path(__file__).parent]) as box:
        box.blocks.fill((0, 9, -20), (0, 9, 0), "stone")
        box.blocks.fill((0, 10, -20), (0, 20, -20), "stone")
        player = box.add_player(at=(0.5, 10, 0.5))
        box.step()
        box.act(player, pitch=15)
        box.press(player, "grapple:fire")
        box.run(seconds=0.7)
        assert box.position(player).z < -12
        assert box.position(player).y > 13
        assert [thing.end.z for thing in box.shown() if isinstance(thing, Line)] == [-19]
        assert box.inventory(player).slots[0].data == {"charges": 19}
