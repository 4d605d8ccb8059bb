"""The tables of the current format, and the steps that bring an older file up to it."""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = 0x426C6B57
"""The letters BlkW, which mark a SQLite file as a world."""

PAGE_SIZE = 8192
"""Columns are about a kilobyte each, and whatever does not fit at the end of a page is wasted."""

SCHEMA = """
CREATE TABLE world (id INTEGER PRIMARY KEY CHECK (id = 1), header TEXT NOT NULL);
CREATE TABLE thumbnail (id INTEGER PRIMARY KEY CHECK (id = 1), image BLOB NOT NULL);
CREATE TABLE block_names (name TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE columns (x INTEGER NOT NULL, z INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (x, z));
CREATE TABLE entities (id INTEGER PRIMARY KEY, x INTEGER, z INTEGER, components BLOB NOT NULL);
CREATE INDEX entities_by_column ON entities (x, z);
CREATE TABLE storage (mod TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE damaged (place TEXT NOT NULL, data BLOB NOT NULL, UNIQUE (place, data));
"""

STEPS: list[Callable[[sqlite3.Connection], None]] = []
"""The first turns format 1 into format 2, and so on. To change the format, change `SCHEMA` and append a step.

All the steps that a file needs run in one transaction, so a step must not commit.
"""


def current_format() -> int:
    return len(STEPS) + 1


def create_tables(database: sqlite3.Connection) -> None:
    """Make an empty database a world of the current format, in a transaction that is left open."""
    marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {current_format()};"
    database.executescript(f"PRAGMA page_size = {PAGE_SIZE}; BEGIN; {marks} {SCHEMA}")


def migrate(database: sqlite3.Connection, found: int) -> None:
    for step in STEPS[found - 1 :]:
        step(database)
    database.execute(f"PRAGMA user_version = {current_format()}")
