from contextlib import closing

import pytest

from components import OpenInventory
from game.replays.playback import Playback
from game.testing import Sandbox


@pytest.fixture(scope="session")
def recording(tmp_path_factory):
    """Two seconds of a night. Ann has a roof and a torch from tick 30, and opens her pack. Bo comes at 60."""
    path = tmp_path_factory.mktemp("replays") / "night.replay"
    with Sandbox(generator="flat") as box:
        box.world.clock.hour = 0
        ann = box.add_player(at=(0.5, 64, 0.5), name="Ann")
        box.act(ann, pitch=-30)
        box.spawn("woolback", at=(4.5, 64, 6.5))
        box.settle()
        with box.record(path):
            box.step(30)
            box.blocks.fill((-2, 67, -4), (2, 67, 0), "stone")
            box.blocks[0, 64, -3] = "torch"
            box.damage(ann, 1)
            box.command(ann, "hello")
            box.step(30)
            box.add_player(at=(3.5, 64, 3.5), name="Bo")
            box.step(29)
            box.do(ann, OpenInventory())
            box.step(30)
    return path


@pytest.fixture
def playback(recording):
    with closing(Playback(recording)) as playback:
        yield playback
