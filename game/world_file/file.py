"""`WorldFile`: one open world, as an SQLite database, and the SQL that reads and writes it.

Each save is one transaction, so a crash leaves either the whole save or none of it. The file is also locked
against other programs, migrated if its format is old, and rebuilt if SQLite finds it corrupt.
"""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec

from components.voxels.grid import ColumnKey
from game.process.logs import log
from game.process.paths import unused_path
from game.world_file import migrations
from game.world_file.errors import WorldError, as_world_error, primary_code
from game.world_file.records import Changes, EntityRow, Header, pack_header, unpack_header
from game.world_file.salvage import salvage

T = TypeVar("T")
LOCK_TIMEOUT_SECONDS = 0.3
"""How long to wait for a locked file. Long enough for another game's world list to finish reading it."""
FULL_SYNC = "PRAGMA fullfsync = ON"
"""On macOS an ordinary sync leaves a save in the disk's own cache, where a power cut can damage it."""
UPSERT_COLUMN = "INSERT INTO columns VALUES (?, ?, ?) ON CONFLICT (x, z) DO UPDATE SET data = excluded.data"


class WorldFile:
    """An open world file. It holds SQLite's exclusive lock until it is closed or the process dies.

    Its methods are safe on any thread, and raise `WorldError`.
    """

    def __init__(self, path: Path, *, may_change: bool = True) -> None:
        """With `may_change=False`, an older file is not migrated and a damaged one is not repaired."""
        self.path = path
        self.report: Callable[[str], object] = log.warning
        """Called with a message for the player when the file has been repaired or rescued."""
        self._may_change = may_change
        self._lock = RLock()
        with as_world_error(path, "opened"):
            if not path.is_file():
                raise WorldError(f"There is no world at {path}.")
            self._database = self._connect()
            try:
                self._migrate()
            except BaseException:
                self.close()
                raise

    @staticmethod
    def create(path: Path, header: Header) -> None:
        """Make a new world. The file appears complete or not at all, and never replaces another."""
        with as_world_error(path, "created"):
            if path.exists():
                raise WorldError(f"{path} already exists. Choose another name, or delete it first.")
            path.parent.mkdir(parents=True, exist_ok=True)
            with _create_atomically(path) as database:
                migrations.create_tables(database)
                database.execute("INSERT INTO world VALUES (1, ?)", [pack_header(header)])
                database.commit()

    def header(self) -> Header:
        rows = self._read("SELECT header FROM world")
        try:
            return unpack_header(str(rows[0][0]) if rows else "")
        except msgspec.DecodeError as error:
            raise WorldError(f"{self.path} cannot be opened: its header is damaged ({error}).") from None

    def thumbnail(self) -> bytes | None:
        rows = self._read("SELECT image FROM thumbnail")
        return rows[0][0] if rows else None

    def block_names(self) -> list[str]:
        """Every block that a saved column has ever used."""
        return [name for (name,) in self._read("SELECT name FROM block_names")]

    def storage(self) -> dict[str, bytes]:
        """Each mod's packed storage, by mod name."""
        return dict(self._read("SELECT mod, CAST(data AS BLOB) FROM storage"))

    def column(self, key: ColumnKey) -> bytes | None:
        """A column's compressed bytes, or None if it has never been saved."""
        rows = self._read("SELECT CAST(data AS BLOB) FROM columns WHERE x = ? AND z = ?", *key)
        return rows[0][0] if rows else None

    def entities(self, key: ColumnKey | None) -> list[EntityRow]:
        """The entities saved in a column, or with None, the entities that belong to no column."""
        x, z = key or (None, None)
        query = "SELECT id, CAST(components AS BLOB) FROM entities WHERE x IS ? AND z IS ?"
        return [EntityRow(id, key, data) for id, data in self._read(query, x, z)]

    def write(self, changes: Changes) -> None:
        """Write all of `changes` in one transaction, or none of them."""
        deleted_entities = []
        entities = []
        for stable_id, row in changes.entities.items():
            if row is None:
                deleted_entities.append((stable_id,))
            else:
                x, z = row.column or (None, None)
                entities.append((row.id, x, z, row.components))
        columns = [(*key, data) for key, data in changes.columns.items()]
        # Each statement is run once for each of its rows of parameters.
        statements: dict[str, Any] = {
            "UPDATE world SET header = ?": [(pack_header(changes.header),)],
            "INSERT OR IGNORE INTO damaged VALUES (?, ?)": changes.damaged.items(),
            "INSERT OR IGNORE INTO block_names VALUES (?)": [(name,) for name in changes.block_names],
            UPSERT_COLUMN: columns,
            "DELETE FROM entities WHERE id = ?": deleted_entities,
            "REPLACE INTO entities VALUES (?, ?, ?, ?)": entities,
            "REPLACE INTO storage VALUES (?, ?)": changes.storage.items(),
            "REPLACE INTO thumbnail VALUES (1, ?)": [(changes.thumbnail,)] if changes.thumbnail else [],
        }

        def commit() -> None:
            with self._transaction():
                for statement, rows in statements.items():
                    self._database.executemany(statement, rows)

        with self._lock, as_world_error(self.path, "saved"):
            self._reopen_if_needed()
            self._with_repair(commit)

    def back_up(self, label: str) -> Path:
        """Copy the world to `NAME (label).world` beside it."""
        copy = unused_path(self.path.with_stem(f"{self.path.stem} ({label})"))
        with self._lock, as_world_error(self.path, "backed up"), _create_atomically(copy) as database:
            self._database.backup(database)
        return copy

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _connect(self) -> sqlite3.Connection:
        """Open the database, check that it is a world that this version can read, and lock it."""
        self._read_only = not os.access(self.path, os.W_OK)
        self._stat_at_open = self.path.stat()
        # As a URI with mode=rw, a file that has gone is an error and not a new, empty database.
        # The slashes are quoted too, or SQLite would refuse a Windows share for having a host.
        uri = f"file:{quote(os.fsencode(self.path.absolute()), safe='')}?mode=rw"
        database = sqlite3.connect(
            uri, timeout=LOCK_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        database.text_factory = lambda text: text.decode(errors="replace")
        try:
            # Once the lock is taken, keep it until the connection is closed.
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            # The file may come from a stranger, so limit what the SQL in its schema can call.
            database.execute("PRAGMA trusted_schema = OFF")
            # This lets a truncated file open, so that what is left of it can be read.
            database.execute("PRAGMA writable_schema = ON")
            database.execute(FULL_SYNC)
            # Check before locking, because taking the lock can write to an empty or a truncated file.
            self._check_format(database)
            try:
                database.executescript("BEGIN EXCLUSIVE; END")
            except sqlite3.OperationalError as error:
                # A world that cannot be written can still be played. Its saves fail, and say why.
                if primary_code(error) != sqlite3.SQLITE_READONLY:
                    raise
        except BaseException:
            database.close()
            raise
        return database

    def _check_format(self, database: sqlite3.Connection) -> None:
        """Raise `WorldError` unless the database is a world, in a known format, with a header."""
        (application_id,) = database.execute("PRAGMA application_id").fetchone()
        (file_format,) = database.execute("PRAGMA user_version").fetchone()
        if application_id != migrations.APPLICATION_ID or file_format < 1:
            raise WorldError(f"{self.path} is not a Blockwright world.")
        if file_format > migrations.current_format():
            raise WorldError(
                f"{self.path} is from a newer version of Blockwright (format {file_format}, and this one "
                f"reads up to {migrations.current_format()}). Update the game to open it."
            )
        if not database.execute("SELECT 1 FROM world WHERE length(header)").fetchone():
            raise WorldError(f"{self.path} cannot be opened: its header is damaged.")

    def _migrate(self) -> None:
        """Upgrade a file of an older format, after backing it up."""
        [(file_format,)] = self._read("PRAGMA user_version")
        if file_format < migrations.current_format() and self._may_change:
            self.back_up(f"format {file_format} backup")
            with self._transaction():
                migrations.migrate(self._database, file_format)

    def _read(self, query: str, *parameters: object) -> list[Any]:
        with self._lock, as_world_error(self.path, "read"):
            return self._with_repair(lambda: self._database.execute(query, parameters).fetchall())

    def _with_repair(self, action: Callable[[], T]) -> T:
        """Run `action`. If SQLite finds the file corrupt, keep a copy, rebuild the file and try once more."""
        try:
            return action()
        except sqlite3.DatabaseError as error:
            if primary_code(error) != sqlite3.SQLITE_CORRUPT or not self._may_change:
                raise
        damaged_copy = unused_path(self.path.with_stem(f"{self.path.stem} (damaged)"))
        with _create_atomically(self.path) as database:
            migrations.create_tables(database)
            columns, entities = salvage(self._database, database)
            shutil.copy(self.path, damaged_copy)
            self._database.close()
        self._database = self._connect()
        self.report(
            f"{self.path.name} was damaged. {columns:,} columns and {entities:,} players and other entities "
            f"could be read. Anything else is missing, and the damaged file is kept as {damaged_copy.name}."
        )
        return action()

    def _reopen_if_needed(self) -> None:
        """Before a save, cope with what other programs may have done to the file since it was opened."""
        missing = not self.path.exists()
        replaced = not missing and not os.path.samestat(self.path.stat(), self._stat_at_open)
        if missing or replaced:
            self._rescue(replaced)
            self._reconnect()
        elif self._read_only and os.access(self.path, os.W_OK):
            # The file has become writable, but a connection that was opened read-only stays so.
            self._reconnect()

    def _rescue(self, replaced: bool) -> None:
        """Copy the open database to a new file, because `path` no longer leads to it.

        The open connection would otherwise go on saving to a file that was moved or has no name. If another
        file has `replaced` this one, that file is left alone.
        """
        rescued = unused_path(self.path.with_stem(f"{self.path.stem} (rescued)")) if replaced else self.path
        rescued.parent.mkdir(parents=True, exist_ok=True)
        with _create_atomically(rescued) as database:
            self._database.backup(database)
        self.report(
            f"Another program moved or replaced {self.path.name}. This game is now in {rescued.name}."
        )
        self.path = rescued

    def _reconnect(self) -> None:
        self._database.close()
        self._database = self._connect()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield


@contextmanager
def _create_atomically(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield a new database in a temporary file, which is renamed to `path` only if the block succeeds."""
    temporary = unused_path(path.with_suffix(".draft"))
    try:
        with closing(sqlite3.connect(temporary, isolation_level=None)) as database:
            database.execute(FULL_SYNC)
            yield database
        # The journal of a deleted world with this name would be played back into the new one.
        Path(f"{path}-journal").unlink(missing_ok=True)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
