from pathlib import Path

from game.testing import Sandbox
from systems import CollisionSystem, GravitySystem


def test_jelly_throws_a_falling_player_back_up():
    with Sandbox(systems=[GravitySystem, CollisionSystem], mods=[Path(__file__).parent]) as box:
        box.blocks[0, 9, 0] = "bounce:jelly"
        player = box.add_player(at=(0.5, 14, 0.5))
        box.run(seconds=0.95)
        assert box.position(player).y > 12
