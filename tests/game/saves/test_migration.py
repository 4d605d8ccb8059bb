"""Opening a world of an older format."""

import json
import shutil
from base64 import b64encode
from contextlib import closing

import pytest

from game.testing import Sandbox
from game.world_file import migrations
from game.world_file.checked_rows import Write
from game.world_file.errors import WorldError
from game.world_file.file import WorldFile
from game.world_file.packing import pack, unpack
from game.world_file.records import GuestRecord
from game.world_file.tables import STATE
from tests.game.saves import gems, sample

FORMAT_1 = sample.FIXTURES / "format_1.world"


def test_the_old_file_is_kept_as_it_was_beside_the_new(path, sql):
    shutil.copy(FORMAT_1, path)
    sample.check(path, 1)
    sample.check(path, 1)
    assert sql("PRAGMA user_version") == [(migrations.current_format(),)]
    [kept] = path.parent.glob("test (format 1 backup)*.world")
    assert kept.read_bytes() == FORMAT_1.read_bytes()


def test_guests_move_from_the_header_to_rows_of_their_own(path, sql):
    shutil.copy(FORMAT_1, path)
    ada = {"name": "Ada", "secret": b64encode(b"\x00\xff").decode(), "player": 9, "banned": True}
    header = json.loads(sql("SELECT header FROM world")[0][0]) | {"guests": {"ada": ada}}
    sql("UPDATE world SET header = ?", json.dumps(header))
    with Sandbox([], mods=[gems], world=path) as box:
        assert box.saved.guests == {"ada": GuestRecord(name="Ada", secret=b"\x00\xff", player=9, banned=True)}
    assert "guests" not in json.loads(sql("SELECT header FROM world")[0][0])


def test_a_world_that_is_only_looked_at_stays_in_its_old_format(path):
    shutil.copy(FORMAT_1, path)
    with closing(WorldFile(path, may_change=False)) as file:
        assert file.column((0, 0))
    assert (path.read_bytes(), list(path.parent.iterdir())) == (FORMAT_1.read_bytes(), [path])


def test_migrations_run_in_order(path, monkeypatch):
    def add(writes):
        return [*writes, Write(STATE, ("added", pack(3)))]

    def double(writes):
        return [
            Write(STATE, ("added", pack(6))) if each.row == ("added", pack(3)) else each for each in writes
        ]

    shutil.copy(FORMAT_1, path)
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, add, double])
    sample.check(path, 1)
    with closing(WorldFile(path)) as file:
        assert unpack(file.named_rows(STATE)["added"], int) == 6


def test_a_migration_that_fails_leaves_the_world_as_it_was(path, monkeypatch):
    def fail_half_way(writes):
        yield next(iter(writes))
        raise ValueError

    shutil.copy(FORMAT_1, path)
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, fail_half_way])
    with pytest.raises(WorldError, match=r"test\.world cannot be opened"):
        WorldFile(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (FORMAT_1.read_bytes(), [path])
