import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import esper
import pytest

from components import DroppedItem, Notice
from game.saves import saved_world
from game.saves.file import WorldError, WorldFile
from game.testing import Sandbox
from tests.game.saves import gems, sample
from tests.machine import ROOT, refusal, run_game


def autosave(box, monkeypatch):
    """Let one autosave begin and end, and give the notices so far."""
    monkeypatch.setattr(saved_world, "AUTOSAVE_SECONDS", 0)
    box.saved.autosave()
    box.saved._saving.exception()
    monkeypatch.setattr(saved_world, "AUTOSAVE_SECONDS", 1e9)
    box.saved.autosave()
    return [notice.text for notice in box.events(Notice)]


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
        autosave(box, monkeypatch)
        [warning] = autosave(box, monkeypatch)
        assert "the disk is full" in warning
        assert (box.saved.failing, path.read_bytes()) == (True, saved)
        box.saved.file._database.execute("PRAGMA max_page_count = 1000000")
        assert autosave(box, monkeypatch) == [warning, "The world is saved again."]
    with Sandbox([], world=path) as box:
        assert (box.blocks[0, 201, 0], len(esper.get_component(DroppedItem))) == ("glass", 1)


READ_ONLY = """
import os, pathlib, sys, tempfile
from game.saves.file import WorldError
from game.testing import Sandbox

with tempfile.TemporaryDirectory() as warm, Sandbox([], world=f"{warm}/a.world") as box:
    box.blocks[0, 0, 0] = "dirt"
import game.modding.loading as loading, game.testing.sandbox as sandbox
plans = [loading.load_plan() for _ in range(3)]
sandbox.load_plan = lambda mods: plans.pop()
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


@pytest.mark.parametrize(
    "damage", [lambda b: b[:40], lambda b: b[:99] + bytes([b[99] ^ 1]) + b[100:], lambda b: b""]
)
def test_a_damaged_column_is_kept_aside_and_reported_and_the_rest_opens(path, sql, monkeypatch, damage):
    sample.build(path)
    damaged = damage(sql("SELECT data FROM columns WHERE x = 1 AND z = 0")[0][0])
    sql("UPDATE columns SET data = ? WHERE x = 1 AND z = 0", damaged)
    with Sandbox([], mods=[gems], world=path) as box:
        assert [box.blocks[cell] for cell in [(15, 120, 0), (16, 120, 0), (16, 0, 0)]] == [
            "bricks",
            "air",
            "bedrock",
        ]
        [report] = autosave(box, monkeypatch)
        assert "column at x = 16, z = 0 is damaged" in report
    assert sql("SELECT place, data FROM damaged") == [("column at x = 16, z = 0", damaged)]


def test_a_damaged_entity_or_storage_is_kept_aside(path, sql, monkeypatch):
    sample.build(path)
    sql("UPDATE entities SET components = x'c1' WHERE x = 1")
    sql("UPDATE storage SET data = x'c1c1' WHERE mod = 'gems'")
    with Sandbox([], mods=[gems], world=path) as box:
        assert box.blocks[16, 120, 0] == "bricks"
        assert len(autosave(box, monkeypatch)) == 2
    assert sorted(data for (data,) in sql("SELECT data FROM damaged")) == [b"\xc1", b"\xc1\xc1"]


def test_a_page_that_sqlite_cannot_read_is_left_alone_and_the_rest_still_saves(path, sql, monkeypatch):
    with Sandbox([], seed=1, world=path) as box:
        for x in range(40):
            box.blocks[x * 16, 200, 0] = "bricks"
    data = bytearray(path.read_bytes())
    page = data.index(sql("SELECT data FROM columns WHERE x = 15")[0][0][:300]) // 8192 * 8192
    data[page : page + 16] = b"\xff" * 16
    path.write_bytes(data)
    with Sandbox([], world=path) as box:
        assert (box.blocks[15 * 16, 200, 0], box.blocks[39 * 16, 200, 0]) == ("air", "bricks")
        box.blocks[39 * 16, 201, 0] = "glass"
        [report] = autosave(box, monkeypatch)
        assert "changes there will not be saved" in report
    assert path.read_bytes()[page : page + 8192] == data[page : page + 8192]
    with Sandbox([], world=path) as box:
        assert box.blocks[39 * 16, 201, 0] == "glass"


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
