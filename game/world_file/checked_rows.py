"""Reading and writing a world's rows, with every row checked against its checksum and the ledger."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from components.voxels.grid import ColumnKey
from game.world_file.errors import Damaged
from game.world_file.ledger import Group, Ledger, group_of
from game.world_file.tables import CONTENT_TABLES, DAMAGED, LEDGER, Row, Table, checksum_of, is_intact


class Write(NamedTuple):
    """A row to store. With `delete`, the row is only a key, and the stored row with that key is removed."""

    table: Table
    row: Row
    delete: bool = False


class CheckedRows:
    """An open database of the current format. Anything that does not add up raises `Damaged`."""

    def __init__(self, database: sqlite3.Connection, is_new: bool = False) -> None:
        self._database = database
        self.ledger = Ledger({})
        if not is_new:
            self.ledger = Ledger({area: page for (area, page), _ in self._select(LEDGER)})
            if not self.ledger.is_whole():
                raise Damaged

    def read(self, table: Table, column: ColumnKey | None = None) -> list[Row]:
        """The rows of one group: those in a column, or with None, those in no column."""
        x, z = column or (None, None)
        if "x" in table.fields:
            found = list(self._select(table, "WHERE x IS ? AND z IS ?", (x, z)))
        else:
            found = list(self._select(table))
        if sum(checksum for _, checksum in found) != self.ledger.total(Group(table.name, x, z)):
            raise Damaged
        return [row for row, _ in found]

    def check_all(self) -> None:
        """Read every row in the file."""
        found = Counter[Group]()
        for table in CONTENT_TABLES:
            for row, checksum in self._select(table):
                found[group_of(table, row)] += checksum
        if found != Counter(dict(self.ledger.totals())):
            raise Damaged

    def commit(self, writes: Iterable[Write], damaged: Mapping[str, bytes]) -> None:
        """Make some writes in one transaction, and keep aside some unreadable data, by where it was found."""
        database = self._database
        changes = Counter[Group]()
        with database:
            if not database.in_transaction:
                database.execute("BEGIN IMMEDIATE")
            for table, row, delete in writes:
                key = row[: table.key_length]
                for old_row, old_checksum in list(self._select(table, _where_key(table), key)):
                    changes[group_of(table, old_row)] -= old_checksum
                if delete:
                    database.execute(f"DELETE FROM {table.name} {_where_key(table)}", key)
                else:
                    changes[group_of(table, row)] += self._store(table, row)
            pages = self.ledger.pages_after(changes)
            for page in pages.items():
                self._store(LEDGER, page)
            for row in damaged.items():
                if not database.execute("SELECT 1 FROM damaged WHERE place = ? AND data = ?", row).fetchall():
                    database.execute(
                        "INSERT INTO damaged VALUES (?, ?, ?)", (*row, checksum_of(DAMAGED, row))
                    )
        self.ledger.pages |= pages  # Only now, since the transaction might have failed.

    def _select(self, table: Table, where: str = "", parameters: Row = ()) -> Iterator[tuple[Row, int]]:
        """Some rows, each with its checksum."""
        query = f"SELECT {table.selection}, checksum FROM {table.name} {where}"
        cursor = self._database.execute(query, parameters)
        try:
            for stored in cursor:
                row, checksum = stored[:-1], stored[-1]
                if not is_intact(table, row, checksum):
                    raise Damaged
                yield row, checksum
        finally:
            cursor.close()  # An unfinished query would keep the file open after its connection had closed.

    def _store(self, table: Table, row: Row) -> int:
        """Insert or replace a row, and return its checksum."""
        checksum = checksum_of(table, row)
        self._database.execute(_upsert(table), (*row, checksum))
        return checksum


@cache
def _where_key(table: Table) -> str:
    return "WHERE " + " AND ".join(f"{field} = ?" for field in table.fields[: table.key_length])


@cache
def _upsert(table: Table) -> str:
    """Unlike `REPLACE`, this leaves a row where it is in the file, so that pages stay full."""
    fields = (*table.fields, "checksum")
    values = ", ".join("?" for _ in fields)
    key = ", ".join(fields[: table.key_length])
    updates = ", ".join(f"{field} = excluded.{field}" for field in fields[table.key_length :])
    return f"INSERT INTO {table.name} VALUES ({values}) ON CONFLICT ({key}) DO UPDATE SET {updates}"
