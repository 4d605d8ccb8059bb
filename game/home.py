"""The user's folders."""

import os
from pathlib import Path

from platformdirs import user_data_path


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
