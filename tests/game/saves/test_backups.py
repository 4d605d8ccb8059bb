"""Rolling backups."""

import shutil
from contextlib import closing
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from components import ItemStack
from game.saves import auto_backup
from game.saves.auto_backup import AutoBackup
from game.testing import Sandbox
from game.world_file import backups, library
from game.world_file.backups import backups_of, make_backup, restore
from game.world_file.errors import WorldBusy, WorldError
from game.world_file.file import WorldFile
from tests.game.saves import gems
from tests.machine import refusal, run_game
from tests.play import lying

NOON = datetime(2030, 3, 1, 12).astimezone()
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def build(path, block="bricks", backed_up=()):
    with Sandbox([], generator="flat", world=path) as box:
        box.blocks[0, 64, 0] = block
        box.save()
        for moment in backed_up:
            make_backup(box.saved.file, moment)


def block_in(path):
    with Sandbox([], world=path) as box:
        return box.blocks[0, 64, 0]


def made(path):
    return [backup.made for backup in backups_of(path)]


def pretend_disk(monkeypatch, total, free=1 << 40):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=total, free=free))


def test_the_three_newest_and_the_first_of_five_days_are_kept(path):
    build(path, backed_up=[NOON + day * DAY + hour * HOUR for day in range(8) for hour in range(5)])
    last = NOON + 7 * DAY
    assert made(path) == [last + hour * HOUR for hour in (4, 3, 2)] + [last - day * DAY for day in range(5)]


def test_all_worlds_backups_share_a_part_of_the_disk_and_each_keeps_its_newest(path, monkeypatch):
    other = path.with_name("other.world")
    build(other, backed_up=[NOON, NOON + HOUR])
    pretend_disk(monkeypatch, total=3.5 * other.stat().st_size / backups.MAX_SHARE_OF_DISK)
    build(path, backed_up=[NOON + DAY + hour * HOUR for hour in range(3)])
    assert (made(other), made(path)) == ([NOON + HOUR], [NOON + DAY + 2 * HOUR, NOON + DAY + HOUR])


def test_no_backup_takes_the_room_that_saving_needs(path, monkeypatch):
    pretend_disk(monkeypatch, total=1 << 40, free=backups.MIN_FREE_BYTES)
    with pytest.raises(WorldError, match="too little room"):
        build(path, backed_up=[NOON])
    assert made(path) == []


def test_a_damaged_world_is_not_backed_up_and_the_last_good_backup_outlives_the_later_ones(path, sql):
    yesterday = datetime.now().astimezone().replace(hour=12, microsecond=0) - DAY
    build(path, backed_up=[yesterday, yesterday + HOUR])
    sql("UPDATE columns SET data = x'00'")
    with closing(WorldFile(path)) as file:
        make_backup(file, yesterday + 2 * HOUR)
        assert (made(path)[0], bool(file.damaged_at())) == (yesterday + HOUR, True)
        for day in range(2, 12):
            make_backup(file, yesterday + day * DAY)
    assert made(path)[-1] == yesterday + HOUR


def test_restoring_keeps_both_the_backup_and_what_it_replaces(path):
    build(path, "bricks", [NOON])
    build(path, "glass")
    [backup] = backups_of(path)
    kept = restore(path, backup.path)
    assert (block_in(path), block_in(kept), backups_of(path)) == ("bricks", "glass", [backup])


def test_a_world_that_is_open_is_not_restored(path):
    build(path, "bricks", [NOON])
    build(path, "glass")
    with closing(WorldFile(path)), pytest.raises(WorldBusy):
        restore(path, backups_of(path)[0].path)
    assert block_in(path) == "glass"


def test_a_world_that_cannot_be_opened_names_its_backup_and_can_be_restored(path):
    build(path, "bricks", [NOON])
    path.write_bytes(bytes(path.stat().st_size))
    [backup] = backups_of(path)
    assert f"Its newest backup is {backup.path}." in refusal(run_game("serve", path))
    restore(path, backup.path)
    assert block_in(path) == "bricks"


def test_backups_follow_a_world_that_is_renamed_or_deleted():
    build(old := library.path_for("Old"), backed_up=[NOON])
    new = library.rename(old, "New")
    assert (made(old), made(new), len(library.listings())) == ([], [NOON], 1)
    library.delete(new)
    assert made(new) == []


def test_a_game_backs_up_soon_after_opening_unless_it_did_lately(path, monkeypatch):
    monkeypatch.setattr(auto_backup, "FIRST_BACKUP_SECONDS", 0)
    build(path)
    for _ in range(2):
        with closing(WorldFile(path)) as file:
            backing_up = AutoBackup(file)
            backing_up.poll()
            backing_up.finish()
        [backup] = backups_of(path)
        backup.path.rename(backup.path.with_name((backup.made - HOUR / 10).strftime(backups.NAME_FORMAT)))
    assert block_in(backups_of(path)[0].path) == "bricks"


def test_what_is_still_in_memory_survives_a_repair_that_a_backup_sets_off(path):
    with Sandbox([], mods=[gems], generator="flat", world=path) as box:
        box.blocks[0, 64, 0] = "chest"
        box.inventory((0, 64, 0)).slots[0] = ItemStack("diamond", 9)
        box.drop("coal", at=(2, 64, 2))
        gems.storage["mined"] = 3
        box.save()
        with box.saved.file._database as database:
            for table, field in (("columns", "data"), ("entities", "components"), ("storage", "data")):
                database.execute(f"UPDATE {table} SET {field} = x'0000'")
        make_backup(box.saved.file, NOON)
        assert box.saved.file.lossy_repairs == 1
    with Sandbox([], mods=[gems], world=path) as box:
        assert (box.count((0, 64, 0), "diamond"), len(lying()), gems.storage["mined"]) == (9, 1, 3)


def test_a_new_world_does_not_inherit_the_backups_of_an_earlier_one_of_its_name(path):
    build(path, backed_up=[NOON])
    path.unlink()
    build(path)
    assert backups_of(path) == []
    assert len(list(path.parent.glob("backups/test (earlier)/*.world"))) == 1
