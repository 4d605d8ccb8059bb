"""A game that is killed at any instant leaves one consistent moment in its file, and whole backups."""

import pytest

from benchmarks.kills import FAULTS, kill_repeatedly
from game.world_file.backups import backups_of
from tests.forking import CAN_FORK, context


def test_fifty_kills_at_random_moments_never_make_or_lose_an_item(path, sql):
    if not CAN_FORK:
        pytest.skip("starting fifty games is too slow without fork")
    outcomes = kill_repeatedly(path, kills=50, seed=50, context=context)
    assert [fault for fault in FAULTS if outcomes[fault]] == []
    assert outcomes["a journal was left"]
    assert outcomes["the world had gone on"] > 5
    assert backups_of(path)
    assert sql("PRAGMA integrity_check") == [("ok",)]
