from pathlib import Path

from components import cell_at
from game.testing import Sandbox


def test_a_player_starts_on_grass_with_nothing_far_below():
    with Sandbox(systems=[], mods=[Path(__file__).parent], generator="islands:sky", seed=1) as box:
        x, y, z = cell_at(box.position(box.add_player()))
        assert box.blocks[x, y - 1, z] == "grass_block"
        assert box.blocks.read((x - 30, 0, z - 30), (x + 30, 20, z + 30)).palette == ["air"]
