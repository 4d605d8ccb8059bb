import sqlite3
from contextlib import closing

import pytest

from components import Notice
from game.saves import autosave


def run_autosave(box, monkeypatch):
    """Let one autosave begin and end, and give the notices so far."""
    monkeypatch.setattr(autosave, "AUTOSAVE_INTERVAL_SECONDS", 0)
    box.saved.autosave()
    box.saved._autosaver._running_save.exception()
    monkeypatch.setattr(autosave, "AUTOSAVE_INTERVAL_SECONDS", 1e9)
    box.saved.autosave()
    return [notice.text for notice in box.events(Notice)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "test.world"


@pytest.fixture
def sql(path):
    """Run a statement on the closed world file, as another program would."""

    def sql(statement, *parameters):
        with closing(sqlite3.connect(path)) as database, database:
            return database.execute(statement, parameters).fetchall()

    return sql
