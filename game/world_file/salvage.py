"""Copying whatever can still be read out of a file that has damaged pages."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from game.world_file.column_codec import stored_column

TABLES = ("world", "thumbnail", "columns", "entities", "storage", "damaged")
MAX_MISSES = 20_000
"""This many unreadable row numbers in a row mean that the rest of a table is gone."""


def salvage(damaged: sqlite3.Connection, fresh: sqlite3.Connection) -> tuple[int, int]:
    """Fill `fresh`, commit it, and count its columns and entities. With no header left, it raises."""
    for table in TABLES:
        for row in _readable_rows(damaged, table):
            fresh.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    if not fresh.execute("SELECT header FROM world").fetchone():
        raise sqlite3.DatabaseError("the file is damaged, and its header is lost")
    names: set[str] = set()
    for (data,) in fresh.execute("SELECT CAST(data AS BLOB) FROM columns"):
        with suppress(ValueError):
            names.update(stored_column(data).palette)
    fresh.executemany("INSERT INTO block_names VALUES (?)", zip(names))
    fresh.commit()
    columns, entities = (
        fresh.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in ("columns", "entities")
    )
    return columns, entities


def _readable_rows(database: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """One row at a time, stepping over the row numbers that lead to a damaged page."""
    number = misses = 0
    while misses < MAX_MISSES:
        try:
            query = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
            if (row := database.execute(query, [number]).fetchone()) is None:
                return
        except sqlite3.DatabaseError:
            number, misses = number + 1, misses + 1
            with suppress(sqlite3.DatabaseError):
                yield from database.execute(f"SELECT * FROM {table} WHERE rowid = ?", [number]).fetchall()
        else:
            number, misses = max(row[0], number + 1), 0
            yield row[1:]
