"""The tables of a world file, and the checksum that each of their rows carries.

SQLite does not notice a changed byte inside a row. So the last field of every row is a CRC-32 of the others.
A CRC tells more than that a row is wrong: if only one bit has flipped, it also tells which.
"""

import sqlite3
import zlib
from typing import Any, NamedTuple

from game.world_file.packing import pack

APPLICATION_ID = 0x426C6B57
"""The letters BlkW, which mark a SQLite file as a world."""
PAGE_SIZE_BYTES = 8192
"""Larger than SQLite's default: a column is about a kilobyte, and the unfilled end of a page is wasted."""
SCHEMA = (
    "CREATE TABLE world (id INTEGER PRIMARY KEY, header BLOB, checksum)",
    "CREATE TABLE thumbnail (id INTEGER PRIMARY KEY, image BLOB, checksum)",
    "CREATE TABLE state (name TEXT UNIQUE, data BLOB, checksum)",
    "CREATE TABLE guests (name TEXT UNIQUE, record BLOB, checksum)",
    "CREATE TABLE storage (mod TEXT UNIQUE, data BLOB, checksum)",
    "CREATE TABLE columns (x INTEGER, z INTEGER, data BLOB, checksum, UNIQUE (x, z))",
    "CREATE TABLE entities (id INTEGER PRIMARY KEY, x INTEGER, z INTEGER, components BLOB, checksum)",
    "CREATE INDEX entities_by_column ON entities (x, z)",
    "CREATE TABLE ledger (area TEXT UNIQUE, totals BLOB, checksum)",
    "CREATE TABLE damaged (place TEXT, data BLOB, checksum)",
)
CRC_POLYNOMIAL = 0xEDB88320
"""The one that zlib uses, with its bits reversed."""
MAX_CORRECTED_BYTES = 1 << 18
"""In a longer row the search for a flipped bit is slow, and might blame one bit for worse damage."""

Row = tuple[Any, ...]
"""A row's fields without its checksum. The last is its data, as bytes."""


class Table(NamedTuple):
    """A table's name and its fields but for the checksum. The first `key_length` fields identify a row."""

    name: str
    fields: tuple[str, ...]
    key_length: int = 1

    @property
    def selection(self) -> str:
        """What to `SELECT` to get a `Row`. The cast gives bytes even if damage has changed the type."""
        *others, data = self.fields
        return f"{', '.join(others)}, CAST({data} AS BLOB)"


WORLD = Table("world", ("id", "header"))
THUMBNAIL = Table("thumbnail", ("id", "image"))
STATE = Table("state", ("name", "data"))
GUESTS = Table("guests", ("name", "record"))
STORAGE = Table("storage", ("mod", "data"))
COLUMNS = Table("columns", ("x", "z", "data"), key_length=2)
ENTITIES = Table("entities", ("id", "x", "z", "components"))
CONTENT_TABLES = (WORLD, THUMBNAIL, STATE, GUESTS, STORAGE, COLUMNS, ENTITIES)
"""The tables that hold the world itself."""
LEDGER = Table("ledger", ("area", "totals"))
DAMAGED = Table("damaged", ("place", "data"))


def create_tables(database: sqlite3.Connection, file_format: int) -> None:
    """Make an empty database a world file, in a transaction that is left open."""
    pragmas = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {file_format};"
    database.executescript(f"PRAGMA page_size = {PAGE_SIZE_BYTES}; BEGIN; {pragmas} {';'.join(SCHEMA)}")


def checksum_of(table: Table, row: Row) -> int:
    """It covers the table's name and the key too, so a row that turns up in the wrong place is wrong."""
    *others, data = row
    return zlib.crc32(data, zlib.crc32(pack([table.name, *others])))


def is_intact(table: Table, row: Row, checksum: object) -> bool:
    return row[-1] is not None and checksum_of(table, row) == checksum


def corrected(table: Table, row: Row, checksum: object) -> Row | None:
    """The row as it was written, if at most one bit of its data or checksum has flipped. Otherwise None.

    A CRC is linear: flipping a bit changes it by an amount, the syndrome, that depends only on how far that
    bit is from the end. So this steps back from the end a bit at a time, until the amount matches.
    """
    *others, data = row
    if data is None or not isinstance(checksum, int):
        return None
    syndrome = checksum_of(table, row) ^ checksum
    if syndrome.bit_count() <= 1:  # Intact, or the flipped bit is in the checksum itself.
        return row
    if len(data) > MAX_CORRECTED_BYTES:
        return None
    amount = 1
    for bit in reversed(range(8 * len(data))):
        amount = amount >> 1 ^ (CRC_POLYNOMIAL if amount & 1 else 0)
        if amount == syndrome:
            mended = bytearray(data)
            mended[bit // 8] ^= 1 << bit % 8
            return *others, bytes(mended)
    return None
