import math
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import esper
import numpy as np
import pytest

from components import DroppedItem, ItemStack, Player, Position, Velocity
from game.saves import autosave
from game.testing import Sandbox
from game.world_file.errors import WorldError
from game.world_file.file import WorldFile
from tests.game.saves import sample
from tests.game.saves.conftest import run_autosave
from tests.machine import ROOT, refusal, run_game


def test_a_save_waits_for_a_tick_with_time_to_spare_but_not_for_long(path):
    with Sandbox([], seed=1, world=path) as box:
        began = []
        for wait, spare in ((autosave.AUTOSAVE_INTERVAL_SECONDS, -1), (0, 1), (0, -1), (5, -1)):
            box.saved._autosaver._last_save_time -= wait
            box.saved.autosave(spare)
            save = box.saved._autosaver._running_save
            began.append(save is not None and save.result() is None)
        assert began == [False, True, False, True]


def test_a_full_disk_is_reported_once_and_loses_nothing(path, monkeypatch):
    with Sandbox([], seed=1, world=path) as box:
        box.blocks[0, 200, 0] = "bricks"
        box.save()
        saved = path.read_bytes()
        box.saved.file._database.execute("PRAGMA max_page_count = 1")
        box.blocks[0, 201, 0] = "glass"
        box.drop("dirt", at=(0, 202, 0))
        box.blocks.load((0, 0), 4)
        box.world.blocks.detach(list(box.world.blocks.chunks))
        run_autosave(box, monkeypatch)
        [warning] = run_autosave(box, monkeypatch)
        assert "the disk is full" in warning
        assert (box.saved.failing, path.read_bytes()) == (True, saved)
        box.saved.file._database.execute("PRAGMA max_page_count = 1000000")
        assert run_autosave(box, monkeypatch) == [warning, "The world is saved again."]
    with Sandbox([], world=path) as box:
        assert (box.blocks[0, 201, 0], len(esper.get_component(DroppedItem))) == ("glass", 1)


READ_ONLY = """
import os, pathlib, sys, tempfile
from game.world_file.file import WorldError
from game.testing import Sandbox

with tempfile.TemporaryDirectory() as warm, Sandbox([], world=f"{warm}/a.world") as box:
    box.blocks[0, 0, 0] = "dirt"
if os.getuid() == 0:  # Permissions do not bind root.
    os.setuid(65534)
with tempfile.TemporaryDirectory() as folder:
    path = pathlib.Path(folder, "a.world")
    with Sandbox([], world=path) as box:
        box.blocks[0, 0, 0] = "bricks"
    locked, saved = {"folder": path.parent, "file": path}[sys.argv[1]], path.read_bytes()
    locked.chmod(0o555)
    with Sandbox([], world=path) as box:
        box.blocks[0, 1, 0] = "glass"
        try:
            box.save()
        except WorldError as error:
            print(error, path.read_bytes() == saved)
        locked.chmod(0o755)
        box.save()
    with Sandbox([], world=path) as box:
        print(box.blocks[0, 0, 0], box.blocks[0, 1, 0])
"""


@pytest.mark.skipif(os.name != "posix", reason="it takes POSIX permissions away")
@pytest.mark.parametrize("locked", ["folder", "file"])
def test_a_read_only_world_plays_says_so_and_saves_when_it_can(locked):
    result = subprocess.run(
        [sys.executable, "-c", READ_ONLY, locked], cwd=ROOT, capture_output=True, text=True
    )
    assert result.stdout.endswith("read-only. True\nbricks glass\n"), result


@pytest.mark.skipif(os.name != "posix", reason="elsewhere an open file cannot be moved")
@pytest.mark.parametrize(("replaced", "name"), [(False, "test.world"), (True, "test (rescued).world")])
def test_a_file_that_is_deleted_or_replaced_during_play_is_rescued(path, monkeypatch, replaced, name):
    with Sandbox([], world=path) as box:
        box.blocks[0, 0, 0] = "bricks"
        box.save()
        path.unlink()
        if replaced:
            path.write_text("from a backup")
        box.blocks[99, 0, 0] = "glass"
        assert f"now in {name}" in run_autosave(box, monkeypatch)[0]
    with Sandbox([], world=path.with_name(name)) as box:
        assert (box.blocks[0, 0, 0], box.blocks[99, 0, 0]) == ("bricks", "glass")
    assert not replaced or path.read_text() == "from a backup"


def test_odd_values_never_make_a_world_that_cannot_be_opened(path):
    with Sandbox(generator="flat", world=path) as box:
        player = box.add_player()
        box.blocks[np.int64(300), 70, np.int32(5)] = "glass"
        box.world.blocks.data(300, 70, 5).values[1, 2] = 3
        box.inventory(player).add(ItemStack("dirt", np.int64(3), {1: 2}))
        box.act(player, forward=1, jump=1)
        box.get(player, Velocity).value.x = math.nan
        box.step(2)
        with pytest.raises(ValueError, match="must be finite"):
            box.world.rules.day_length = math.inf
        box.get(player, Position).value.x = math.nan
    with Sandbox(world=path) as box:
        box.step()
        [(player, _)] = esper.get_component(Player)
        assert (box.count(player, "dirt"), box.position(player).x, box.world.rules.day_length) == (
            3,
            0.5,
            1200,
        )
        assert (box.blocks[300, 70, 5], box.world.blocks.data(300, 70, 5).values) == ("glass", {(1, 2): 3})


def other_database(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")


def newer_world(path):
    sample.build(path)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 999")


def cut_short(path):
    sample.build(path)
    path.write_bytes(path.read_bytes()[:9000])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("Dear diary, " * 99), "not a Blockwright world"),
        (lambda path: path.write_bytes(b""), "not a Blockwright world"),
        (other_database, "not a Blockwright world"),
        (newer_world, "newer version"),
        (cut_short, "damaged"),
    ],
)
def test_a_wrong_file_is_refused_by_name_and_left_untouched(path, make, cause):
    make(path)
    before = path.read_bytes()
    with pytest.raises(WorldError, match=rf"test\.world.*{cause}"):
        Sandbox([], world=path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_world_that_another_process_has_open_is_refused(path):
    sample.build(path)
    before = path.read_bytes()
    with closing(WorldFile(path)):
        assert "test.world cannot be opened: it is open in another program" in refusal(run_game("play", path))
    assert path.read_bytes() == before
