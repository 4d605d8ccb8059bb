"""One open world file: its lock, its checks, and the SQL that reads and writes it."""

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
from game.process.paths import unused
from game.world_file import migrations
from game.world_file.errors import WorldError, explained
from game.world_file.records import Changes, EntityRow, Header, pack_header, unpack_header
from game.world_file.salvage import salvage

T = TypeVar("T")
LOCK_WAIT = 0.3
"""Seconds. Long enough for another game's list of worlds to finish reading this one."""
FULL_SYNC = "PRAGMA fullfsync = ON"
"""On macOS an ordinary sync leaves a save in the disk's own cache, where a power cut can damage it."""


class WorldFile:
    """Holds SQLite's exclusive lock until it is closed or the process dies. Safe on any thread."""

    def __init__(self, path: Path, *, may_change: bool = True) -> None:
        """Unless it `may_change`, an older or a damaged file is not migrated or repaired."""
        self.path = path
        self.report: Callable[[str], object] = log.warning
        self._may_change, self._turn = may_change, RLock()
        with explained(path, "opened"):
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
        """Make a new world. It appears whole or not at all, and never replaces a file."""
        with explained(path, "created"):
            if path.exists():
                raise WorldError(f"{path} already exists. Choose another name, or delete it first.")
            path.parent.mkdir(parents=True, exist_ok=True)
            with _appearing_whole(path) as database:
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
        return next((image for (image,) in self._read("SELECT image FROM thumbnail")), None)

    def block_names(self) -> list[str]:
        return [name for (name,) in self._read("SELECT name FROM block_names")]

    def storage(self) -> dict[str, bytes]:
        return dict(self._read("SELECT mod, CAST(data AS BLOB) FROM storage"))

    def column(self, key: ColumnKey) -> bytes | None:
        rows = self._read("SELECT CAST(data AS BLOB) FROM columns WHERE x = ? AND z = ?", *key)
        return rows[0][0] if rows else None

    def entities(self, key: ColumnKey | None) -> list[EntityRow]:
        query = "SELECT id, CAST(components AS BLOB) FROM entities WHERE x IS ? AND z IS ?"
        return [EntityRow(id, key, data) for id, data in self._read(query, *(key or (None, None)))]

    def write(self, changes: Changes) -> None:
        """Write all of `changes` or none."""
        entities = [(r.id, *(r.column or (None, None)), r.components) for r in changes.entities.values() if r]
        statements: dict[str, Any] = {
            "UPDATE world SET header = ?": [(pack_header(changes.header),)],
            "INSERT OR IGNORE INTO damaged VALUES (?, ?)": changes.damaged.items(),
            "INSERT OR IGNORE INTO block_names VALUES (?)": list(zip(changes.block_names)),
            "INSERT INTO columns VALUES (?, ?, ?) ON CONFLICT (x, z) DO UPDATE SET data = excluded.data": [
                (*key, data) for key, data in changes.columns.items()
            ],
            "DELETE FROM entities WHERE id = ?": [
                (id,) for id, row in changes.entities.items() if row is None
            ],
            "REPLACE INTO entities VALUES (?, ?, ?, ?)": entities,
            "REPLACE INTO storage VALUES (?, ?)": changes.storage.items(),
            "REPLACE INTO thumbnail VALUES (1, ?)": [(changes.thumbnail,)] if changes.thumbnail else [],
        }

        def commit() -> None:
            with self._transaction():
                for statement, rows in statements.items():
                    self._database.executemany(statement, rows)

        with self._turn, explained(self.path, "saved"):
            self._follow_the_file()
            self._repairing(commit)

    def back_up(self, label: str) -> Path:
        """Copy the world to `NAME (label).world` beside it."""
        copy = unused(self.path.with_stem(f"{self.path.stem} ({label})"))
        with self._turn, explained(self.path, "backed up"), _appearing_whole(copy) as database:
            self._database.backup(database)
        return copy

    def close(self) -> None:
        with self._turn:
            self._database.close()

    def _connect(self) -> sqlite3.Connection:
        self._read_only, self._identity = not os.access(self.path, os.W_OK), self.path.stat()
        # As a URI with mode=rw, a file that has gone is an error and not a new, empty database.
        # The slashes are quoted too, or SQLite would refuse a Windows share for having a host.
        uri = f"file:{quote(os.fsencode(self.path.absolute()), safe='')}?mode=rw"
        database = sqlite3.connect(
            uri, timeout=LOCK_WAIT, isolation_level=None, check_same_thread=False, uri=True
        )
        database.text_factory = lambda text: text.decode(errors="replace")
        try:
            # The last lets a file that was cut short open, so that what is left of it can be read.
            for pragma in ("locking_mode = EXCLUSIVE", "trusted_schema = OFF", "writable_schema = ON"):
                database.execute(f"PRAGMA {pragma}")
            database.execute(FULL_SYNC)
            # Refusals come before the lock, because taking it can write to an empty or a short file.
            self._refuse_unless_readable(database)
            try:
                database.executescript("BEGIN EXCLUSIVE; END")
            except sqlite3.OperationalError as error:
                # A world that cannot be written can still be played. Its saves fail, and say why.
                if error.sqlite_errorcode & 255 != sqlite3.SQLITE_READONLY:
                    raise
        except BaseException:
            database.close()
            raise
        return database

    def _refuse_unless_readable(self, database: sqlite3.Connection) -> None:
        mark, found = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if mark != migrations.APPLICATION_ID or found < 1:
            raise WorldError(f"{self.path} is not a Blockwright world.")
        if found > migrations.current_format():
            raise WorldError(
                f"{self.path} is from a newer version of Blockwright (format {found}, and this one reads "
                f"up to {migrations.current_format()}). Update the game to open it."
            )
        if not database.execute("SELECT 1 FROM world WHERE length(header)").fetchone():
            raise WorldError(f"{self.path} cannot be opened: its header is damaged.")

    def _migrate(self) -> None:
        [(found,)] = self._read("PRAGMA user_version")
        if found < migrations.current_format() and self._may_change:
            self.back_up(f"format {found} backup")
            with self._transaction():
                migrations.migrate(self._database, found)

    def _read(self, query: str, *parameters: object) -> list[Any]:
        with self._turn, explained(self.path, "read"):
            return self._repairing(lambda: self._database.execute(query, parameters).fetchall())

    def _repairing(self, action: Callable[[], T]) -> T:
        """Do something. If SQLite finds the file damaged, keep a copy, rebuild it and try once more."""
        try:
            return action()
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 255 != sqlite3.SQLITE_CORRUPT or not self._may_change:
                raise
        kept = unused(self.path.with_stem(f"{self.path.stem} (damaged)"))
        with _appearing_whole(self.path) as database:
            migrations.create_tables(database)
            columns, entities = salvage(self._database, database)
            shutil.copy(self.path, kept)
            self._database.close()
        self._database = self._connect()
        self.report(
            f"{self.path.name} was damaged. {columns:,} columns and {entities:,} players and other entities "
            f"could be read. Anything else is missing, and the damaged file is kept as {kept.name}."
        )
        return action()

    def _follow_the_file(self) -> None:
        """Make sure that a save will reach a file which has a name and can be written."""
        replaced = self.path.exists() and not os.path.samestat(self.path.stat(), self._identity)
        if replaced or not self.path.exists():
            rescued = unused(self.path.with_stem(f"{self.path.stem} (rescued)")) if replaced else self.path
            rescued.parent.mkdir(parents=True, exist_ok=True)
            with _appearing_whole(rescued) as database:
                self._database.backup(database)
            self.report(
                f"Another program moved or replaced {self.path.name}. This game is now in {rescued.name}."
            )
            self.path = rescued
        # A file that was read-only when it was opened stays so for that connection.
        elif not (self._read_only and os.access(self.path, os.W_OK)):
            return
        self._database.close()
        self._database = self._connect()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield


@contextmanager
def _appearing_whole(path: Path) -> Iterator[sqlite3.Connection]:
    draft = unused(path.with_suffix(".draft"))
    try:
        with closing(sqlite3.connect(draft, isolation_level=None)) as database:
            database.execute(FULL_SYNC)
            yield database
        # The journal of a deleted world with this name would be played back into the new one.
        Path(f"{path}-journal").unlink(missing_ok=True)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
