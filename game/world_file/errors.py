"""What goes wrong with a world file, in words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from components import GameError


class WorldError(GameError):
    """A world file cannot be opened, read or written."""


class WorldBusy(WorldError):
    """Another program has it open."""


_CAUSES = {
    sqlite3.SQLITE_BUSY: "it is open in another program. Close it there first",
    sqlite3.SQLITE_NOTADB: "it is not a Blockwright world",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is missing or read-only",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


@contextmanager
def explained(path: Path, action: str) -> Iterator[None]:
    """Turn an error from SQLite or the disk into one sentence that names the world."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 255
        kind = WorldBusy if code == sqlite3.SQLITE_BUSY else WorldError
        raise kind(f"{path} cannot be {action}: {_CAUSES.get(code, error)}.") from None
    except OSError as error:
        raise WorldError(f"{path} cannot be {action}: {error.strerror}.") from None
