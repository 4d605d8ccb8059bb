import sqlite3
from contextlib import closing

import pytest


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
