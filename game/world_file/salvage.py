"""Recovering a corrupt world file, by copying every row that can still be read into a new database.

An ordinary `SELECT` stops at the first damaged page. So rows are read one at a time, by rowid, and the
unreadable ones are skipped.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from game.world_file.column_codec import decompress_column

COPIED_TABLES = ("world", "thumbnail", "columns", "entities", "storage", "damaged")
"""Every table but `block_names`, which is rebuilt from the columns' palettes."""
MAX_CONSECUTIVE_FAILURES = 20_000
"""This many unreadable rowids in a row mean that the rest of a table is gone."""


def salvage(damaged: sqlite3.Connection, fresh: sqlite3.Connection) -> tuple[int, int]:
    """Copy the readable rows into `fresh` and commit. Returns how many columns and entities were recovered.

    Raises `sqlite3.DatabaseError` if the header is lost.
    """
    for table in COPIED_TABLES:
        for row in _readable_rows(damaged, table):
            placeholders = ", ".join("?" for _ in row)
            fresh.execute(f"INSERT OR IGNORE INTO {table} VALUES ({placeholders})", row)
    if not fresh.execute("SELECT header FROM world").fetchone():
        raise sqlite3.DatabaseError("the file is damaged, and its header is lost")
    block_names: set[str] = set()
    for (data,) in fresh.execute("SELECT CAST(data AS BLOB) FROM columns"):
        with suppress(ValueError):
            block_names.update(decompress_column(data).palette)
    fresh.executemany("INSERT INTO block_names VALUES (?)", [(name,) for name in block_names])
    fresh.commit()
    (column_count,) = fresh.execute("SELECT count(*) FROM columns").fetchone()
    (entity_count,) = fresh.execute("SELECT count(*) FROM entities").fetchone()
    return column_count, entity_count


def _readable_rows(database: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """Yield a table's rows in rowid order, skipping the rowids that lead to a damaged page."""
    next_row = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    rowid = 0
    failures = 0
    while failures < MAX_CONSECUTIVE_FAILURES:
        try:
            row = database.execute(next_row, [rowid]).fetchone()
        except sqlite3.DatabaseError:
            rowid += 1
            failures += 1
            # The search for the next row crossed a damaged page, but a direct look-up may avoid that page.
            with suppress(sqlite3.DatabaseError):
                yield from database.execute(f"SELECT * FROM {table} WHERE rowid = ?", [rowid]).fetchall()
            continue
        if row is None:
            return
        rowid = max(row[0], rowid + 1)  # Always advance, even if a corrupt rowid points backwards.
        failures = 0
        yield row[1:]
