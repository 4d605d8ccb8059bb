"""Recording a world, and playing it back with every comparison made."""

from contextlib import closing

import pytest
from click.testing import CliRunner

from game.cli import commands
from game.replays.playback import Playback
from game.testing import Sandbox


def assert_replays(path, mods=()):
    """Play a recording to its end. Gives the closed `Playback`, and fails unless it matched all the way."""
    with closing(Playback(path, mods, thorough=True, seekable=False)) as playback:
        playback.play_until(playback.length)
    assert (playback.divergence, playback.error, playback.lost) == (None, None, [])
    assert playback.digests_compared
    return playback


def replay_command(*arguments):
    return CliRunner().invoke(commands, ["replay", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "moment.replay"


@pytest.fixture(scope="session")
def walk(tmp_path_factory):
    """A recording of two seconds, in which Ada walks north over a platform and is given three apples."""
    path = tmp_path_factory.mktemp("recordings") / "walk.replay"
    with Sandbox() as box:
        box.blocks.fill((-2, 63, -12), (2, 63, 2), "stone")
        ada = box.add_player(at=(0.5, 64, 0.5), name="Ada")
        box.step()
        with box.record(path):
            box.act(ada, forward=1)
            box.run(seconds=1)
            box.command(ada, "/give apple 3")
            box.blocks[2, 64, 2] = "glass"
            box.run(seconds=1)
    return path
