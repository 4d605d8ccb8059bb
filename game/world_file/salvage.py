"""Reading every row that can still be read from a table, however damaged its file is."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress

from game.world_file.tables import Row

MAX_CONSECUTIVE_FAILURES = 20_000
"""This many unreadable rowids in a row mean that the rest of a table is gone."""


class Salvage:
    """Reads the tables of one database. It uses no index, since an index may be what is damaged."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.met_damage = False
        """Whether SQLite has refused any page."""

    def rows(self, table: str, selection: str) -> Iterator[Row]:
        """The `selection` of each readable row. Where there is damage, a row may be given twice."""
        try:
            yield from self._database.execute(f"SELECT {selection} FROM {table} NOT INDEXED")
        except sqlite3.DatabaseError:
            self.met_damage = True
            yield from self._one_by_one(table, selection)

    def _one_by_one(self, table: str, selection: str) -> Iterator[Row]:
        """An ordinary `SELECT` stops at the first damaged page. This skips the rowids that lead to one."""
        next_row = f"SELECT rowid, {selection} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
        this_row = f"SELECT {selection} FROM {table} WHERE rowid = ?"
        rowid = 0
        failures = 0
        while failures < MAX_CONSECUTIVE_FAILURES:
            try:
                row = self._database.execute(next_row, [rowid]).fetchone()
            except sqlite3.DatabaseError:
                rowid += 1
                failures += 1
                # The search for the next row crossed a damaged page, but a direct look-up may avoid it.
                with suppress(sqlite3.DatabaseError):
                    yield from self._database.execute(this_row, [rowid]).fetchall()
                continue
            if row is None:
                return
            rowid = max(row[0], rowid + 1)  # Always advance, even if a corrupt rowid points backwards.
            failures = 0
            yield row[1:]
