"""A damaged file opens whole, or the player is told, and the evidence is kept."""

import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import esper
import numpy as np
import pytest

from components import DroppedItem, ItemStack
from game.testing import Sandbox
from game.world_file import tables
from game.world_file.errors import WorldError
from game.world_file.file import WorldFile
from game.world_file.records import BLOCK_NAMES, Changes, GuestRecord
from tests.game.saves import gems, sample
from tests.game.saves.conftest import run_autosave

COLUMNS = [(x, z) for x in range(-6, 6) for z in range(-2, 2)]


def contents(file):
    """All that the game reads from a file."""
    state = file.named_rows(tables.STATE)
    del state[BLOCK_NAMES]  # A repair works them out again.
    return (
        file.header(),
        state,
        file.named_rows(tables.GUESTS),
        file.named_rows(tables.STORAGE),
        file.entities(None),
        [(file.column(key), sorted(file.entities(key))) for key in [*COLUMNS, (99, 99)]],
    )


def build_busy_world(path):
    """Its tables and indexes are so full that most bits of the file matter."""
    with Sandbox([], mods=[gems], seed=3, world=path) as box:
        box.give(box.add_player(), "diamond", 500)
        for x, z in COLUMNS:
            box.blocks[x * 16, 200, z * 16] = "chest"
            box.inventory((x * 16, 200, z * 16)).add(ItemStack("diamond", 64))
            for _ in range(8):
                box.drop("emerald", at=(x * 16 + 1, 200, z * 16 + 1))
        for number in range(60):
            box.saved.guests[f"g{number}"] = GuestRecord(name=f"g{number}", secret=bytes(32))
        gems.storage["mined"] = list(range(500))


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in (1, 2, 3))])
def test_each_of_a_thousand_flipped_bits_leaves_the_world_whole_or_is_reported(path, seed):
    build_busy_world(path)
    whole = path.read_bytes()
    with closing(WorldFile(path)) as file:
        expected = contents(file)
    # Zeros are mostly the unused ends of pages, where a flip proves nothing.
    used = np.flatnonzero(np.convolve(np.frombuffer(whole, "u1") > 0, np.ones(5), "same"))
    random = Random(seed)
    outcomes = Counter()
    for _ in range(250):
        damaged = bytearray(whole)
        offset = int(random.choice(used))
        damaged[offset] ^= 1 << random.randrange(8)
        path.write_bytes(damaged)
        outcomes[outcome_of_opening(path, expected, damaged, offset)] += 1
    assert outcomes["whole"] > 200, outcomes


def outcome_of_opening(path, expected, damaged, offset):
    try:
        with closing(WorldFile(path)) as file:
            is_whole = contents(file) == expected
            reported = bool(file.warnings.unread and file.damaged_at())
            file.write(Changes(file.header(), columns={(50, 50): b"new"}))
    except WorldError as error:
        refusal = str(error)
        assert ("damaged" in refusal, path.read_bytes() == damaged) == (True, True), (offset, refusal)
        return "refused"
    evidence = list(path.parent.glob("test (*).world"))
    assert is_whole or (reported and evidence[0].read_bytes()[offset] == damaged[offset]), offset
    for each in evidence:
        each.unlink()
    return "whole" if is_whole else "reported"


def test_one_flipped_bit_in_a_row_is_put_right():
    random = Random(1)
    row = (3, 4, random.randbytes(300))
    checksum = tables.checksum_of(tables.COLUMNS, row)
    for bit in range(8 * 300):
        data = bytearray(row[-1])
        data[bit // 8] ^= 1 << bit % 8
        assert tables.corrected(tables.COLUMNS, (3, 4, bytes(data)), checksum) == row
    assert tables.corrected(tables.COLUMNS, (3, 4, bytes(300)), checksum) is None
    assert tables.corrected(tables.COLUMNS, (3, 5, row[-1]), checksum) is None


def test_a_column_that_the_index_hides_is_found_and_not_generated(path, sql, monkeypatch):
    with Sandbox([], generator="flat", world=path) as box:
        box.blocks[100, 64, 100] = "bricks"
    [(page,)] = sql("SELECT rootpage FROM sqlite_master WHERE name LIKE '%autoindex_columns%'")
    data = bytearray(path.read_bytes())
    data[data.index(b"\x06\x06", (page - 1) * tables.PAGE_SIZE_BYTES) + 1] ^= 1
    path.write_bytes(data)
    with Sandbox([], world=path) as box:
        assert box.blocks[100, 64, 100] == "bricks"
        [report] = run_autosave(box, monkeypatch)
        assert "Nothing was lost" in report


@pytest.mark.parametrize("length", [0, 40])
def test_a_damaged_column_is_kept_aside_and_reported_and_the_rest_opens(path, sql, monkeypatch, length):
    sample.build(path)
    damaged = sql("SELECT data FROM columns WHERE x = 1 AND z = 0")[0][0][:length]
    sql("UPDATE columns SET data = ? WHERE x = 1 AND z = 0", damaged)
    with Sandbox([], mods=[gems], world=path) as box:
        blocks = [box.blocks[cell] for cell in [(15, 120, 0), (16, 120, 0), (16, 0, 0)]]
        assert blocks == ["bricks", "air", "bedrock"]
        [report] = run_autosave(box, monkeypatch)
        assert "could not be read: the column at x = 16, z = 0." in report
    assert sql("SELECT place, data FROM damaged") == [("columns [1, 0]", damaged)]


def test_a_row_that_has_vanished_is_reported(path, sql, monkeypatch):
    sample.build(path)
    sql("DELETE FROM entities WHERE x IS NULL")
    with Sandbox([], mods=[gems], world=path) as box:
        [report] = run_autosave(box, monkeypatch)
        assert "could not be read: a player" in report
        assert box.saved.file.damaged_at()


def test_a_row_that_was_saved_wrongly_is_kept_aside_though_its_checksum_is_right(path, sql, monkeypatch):
    sample.build(path)
    with closing(WorldFile(path)) as file:
        [item] = file.entities((1, 0))
        changes = Changes(file.header(), {(1, 0): b"\xc0"}, {item.id: item._replace(components=b"\xc1")})
        changes.named_rows[tables.STORAGE, "gems"] = b"\xc2"
        file.write(changes)
    with Sandbox([], mods=[gems], world=path) as box:
        assert (box.blocks[15, 120, 0], box.blocks[16, 120, 0]) == ("bricks", "air")
        assert (len(run_autosave(box, monkeypatch)), esper.get_component(DroppedItem)) == (3, [])
    assert sorted(data for (data,) in sql("SELECT data FROM damaged")) == [b"\xc0", b"\xc1", b"\xc2"]


def test_land_that_cannot_be_read_just_now_is_not_generated_over(path, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("disk I/O error")

    with Sandbox([], generator="flat", world=path) as box:
        box.blocks[0, 64, 0] = "bricks"
    with Sandbox([], world=path) as box:
        with monkeypatch.context() as patch:
            patch.setattr(box.saved.file._rows, "read", fail)
            assert box.world.blocks.load((0, 0)) is None
        assert "Land that cannot be read is left out" in run_autosave(box, monkeypatch)[0]
        assert box.blocks[0, 64, 0] == "bricks"


def test_whichever_page_is_damaged_the_rest_opens_and_saves(path, sql):
    with Sandbox([], mods=[gems], seed=1, world=path) as box:
        box.give(box.add_player(), "dirt")
        box.blocks[0, 201, 0] = "gems:chest"
        for x in range(40):
            box.blocks[x * 16, 200, 0] = "bricks"
    whole = path.read_bytes()
    size = tables.PAGE_SIZE_BYTES
    # One page lists all the pages of columns.
    [(columns_root,)] = sql("SELECT rootpage FROM sqlite_master WHERE name = 'columns'")
    # The first two pages are SQLite's own list of tables and the header, without which it is no world.
    starts = range(2 * size, len(whole), size)
    zeroed = {at // size + 1: whole[:at] + bytes(size) + whole[at + size :] for at in starts}
    repairs = 0
    for page, damaged in [*zeroed.items(), (None, whole[:-size])]:
        path.write_bytes(damaged)
        with Sandbox([], world=path) as box:
            kept = sum(box.blocks[x * 16, 200, 0] == "bricks" for x in range(40))
            assert kept == 40 or box.saved.file.damaged_at()
            box.blocks[9000, 200, 0] = "glass"
        assert kept >= 30 or page == columns_root
        with Sandbox([], world=path) as box:
            assert box.blocks[9000, 200, 0] == "glass"
        for aside in path.parent.glob("test (damaged)*"):
            assert (np.frombuffer(aside.read_bytes()[: len(damaged)], "u1") == list(damaged)).mean() > 0.9
            repairs += 1
            aside.unlink()
    assert repairs > len(zeroed) / 2
