"""The worlds in the user's folder, by name.

A world's name is its file's name, with the characters that some file system forbids written as
%XX. So a name is never a path, and a file that is copied into the folder is simply a world.
"""

import os
import re
import time
import unicodedata
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from game.process.paths import home
from game.world_file.errors import WorldBusy, WorldError, explained
from game.world_file.file import WorldFile
from game.world_file.records import Header

MAX_NAME = 48
MAX_FILE_NAME_BYTES = 200
"""File systems allow 255, and a backup's label and SQLite's journal add to the name."""
_FORBIDDEN = re.compile(
    r'[<>:"/\\|?*%.]|^(?=(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])$).', re.IGNORECASE
)


@dataclass(slots=True, frozen=True)
class Listing:
    """What the list of worlds shows of one. With no header, `problem` says why."""

    path: Path
    header: Header | None
    thumbnail: bytes | None = None
    problem: str = ""


def name_of(path: Path) -> str:
    return unquote(os.fsencode(path.stem))


def locate(world: str) -> Path:
    """The file for a command's WORLD: a path if it ends in `.world`, and otherwise a name."""
    if not world.lower().endswith(".world"):
        return path_for(world)
    path = Path(os.path.expanduser(world))  # noqa: PTH111 (unlike Path's, it leaves an unknown ~user alone)
    with explained(path, "opened"):
        path.exists()
    return path


def path_for(name: str) -> Path:
    """The file that has, or would have, this name. Letter case does not tell two names apart."""
    name = unicodedata.normalize("NFC", name.strip())
    if existing := next((path for path in _files() if _folded(name_of(path)) == _folded(name)), None):
        return existing
    return _new_path(name)


def free_name(wish: str) -> str:
    """`wish`, or `wish 2` and so on if that is taken."""
    number, name = 1, wish
    while path_for(name).exists():
        number += 1
        name = f"{wish} {number}"
    return name


def listings() -> list[Listing]:
    """Every world, the last played first."""
    found = []
    for path in _files():
        try:
            with closing(WorldFile(path, may_change=False)) as file:
                found.append(Listing(path, file.header(), file.thumbnail()))
        except WorldError as error:
            found.append(Listing(path, None, problem=str(error).replace(str(path), "This world")))
    return sorted(found, key=_recency)


def rename(path: Path, name: str) -> Path:
    taken = path_for(name)
    if taken.exists() and taken != path:
        raise WorldError(f'There is already a world called "{name_of(taken)}".')
    target = _new_path(unicodedata.normalize("NFC", name.strip()))
    _refuse_if_busy(path)
    with explained(path, "renamed"):
        return path.rename(target)


def back_up(path: Path) -> Path:
    with closing(WorldFile(path, may_change=False)) as file:
        return file.back_up(time.strftime("backup %Y-%m-%d"))


def delete(path: Path) -> None:
    _refuse_if_busy(path)
    with explained(path, "deleted"):
        path.unlink()


def _recency(listing: Listing) -> tuple[float, int]:
    """A backup was last played when its original was, and has the longer name."""
    return -listing.header.last_played if listing.header else 1, len(listing.path.name)


def _refuse_if_busy(path: Path) -> None:
    """Opening it also finishes with any journal left by a crash. Any other file may be moved."""
    try:
        WorldFile(path, may_change=False).close()
    except WorldBusy:
        raise
    except WorldError:
        return


def file_stem(name: str, kind: str) -> str:
    """A name as the start of a file's, which is never a path."""
    if not name:
        raise WorldError(f"A {kind} needs a name.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise WorldError(f"A {kind}'s name cannot have control characters in it.")
    stem = _FORBIDDEN.sub(lambda match: f"%{ord(match[0]):02X}", name)
    if len(name) > MAX_NAME or len(stem.encode()) > MAX_FILE_NAME_BYTES:
        raise WorldError(f"A {kind}'s name can be at most {MAX_NAME} characters long.")
    return stem


def _new_path(name: str) -> Path:
    return home() / "worlds" / f"{file_stem(name, 'world')}.world"


def _files() -> list[Path]:
    return sorted((home() / "worlds").glob("*.world"))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
