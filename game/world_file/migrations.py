"""The database schema of a world file, and the migrations that upgrade an older file to it.

A file's format number is kept in SQLite's `user_version`.
"""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = 0x426C6B57
"""The letters BlkW, which mark a SQLite file as a world."""

PAGE_SIZE_BYTES = 8192
"""Larger than SQLite's default: a column is about a kilobyte, and the unfilled end of a page is wasted."""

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

MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = []
"""The first turns format 1 into format 2, and so on.

To change the format, change `SCHEMA` and append a migration. All the migrations that a file needs run in one
transaction, so a migration must not commit.
"""


def current_format() -> int:
    return len(MIGRATIONS) + 1


def create_tables(database: sqlite3.Connection) -> None:
    """Make an empty database a world of the current format, in a transaction that is left open."""
    pragmas = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {current_format()};"
    database.executescript(f"PRAGMA page_size = {PAGE_SIZE_BYTES}; BEGIN; {pragmas} {SCHEMA}")


def migrate(database: sqlite3.Connection, file_format: int) -> None:
    """Upgrade a database from `file_format` to the current format, inside the caller's transaction."""
    for migration in MIGRATIONS[file_format - 1 :]:
        migration(database)
    database.execute(f"PRAGMA user_version = {current_format()}")
