"""The user's folder, and writing files in it."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from components import GameError


def home() -> Path:
    """Where worlds, settings, screenshots and logs are kept. It may not exist yet."""
    moved = os.environ.get("BLOCKWRIGHT_HOME")
    return Path(moved).expanduser() if moved else user_data_path("blockwright", appauthor=False)


def unused(path: Path) -> Path:
    """`path`, or else the first of `name 2.ext`, `name 3.ext` and so on that does not exist."""
    number, candidate = 1, path
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem} {number}")
    return candidate


def write_whole(path: Path, text: str, mode: int = 0o666) -> None:
    """Replace a file, or what it links to, so that nobody ever reads half of it."""
    target = path.resolve()
    draft = target.with_suffix(f".{os.getpid()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode)
        draft.write_text(text, encoding="utf-8")
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise GameError(f"{path} cannot be written: {error.strerror}.") from None
