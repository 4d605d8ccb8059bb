"""Reading a TOML content file, and expanding its templates."""

import tomllib
from collections.abc import Callable
from functools import lru_cache, partial
from importlib.resources.abc import Traversable
from typing import Any

from msgspec import ValidationError, convert

from components.errors import ContentError
from game.modding.content.families import Family, expand_families
from game.modding.content.templates import Lists, Tables, expand_lists
from game.process.disk_cache import cached_on_disk

MAX_FILE_MEGABYTES = 4
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024


def read_toml(file: Traversable, built_in: bool = False) -> dict[str, Any]:
    """Parse a TOML file. Do not change the result: it is cached, and shared with other callers.

    Parsing is slow, so the game's own files, which are `built_in`, are parsed on the first launch only.
    """
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise ValueError(f"it is larger than {MAX_FILE_MEGABYTES} MB")
        return cached_on_disk("toml", data, partial(_parse, data)) if built_in else _parse_once(data)
    except OSError as error:
        raise ContentError(f"{file}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ContentError(f"{file}: it must be saved as UTF-8") from None
    except ValueError as error:
        raise ContentError(f"{file}: {error}") from None


def read_tables(
    file: Traversable,
    families: dict[str, Family] | None = None,
    has_texture: Callable[[str], bool] = bool,
    mod: str = "",
) -> Tables:
    """A content file's entries, with the templates expanded. What it adds to a family goes in `families`."""
    document = read_toml(file, built_in=not mod)
    for table, entries in document.items():
        if not isinstance(entries, dict):
            raise ContentError(f'{file}: "{table}" must come under a heading such as [blocks.ruby]')
    try:
        lists = convert(document.get("each", {}), Lists)
    except ValidationError as error:
        raise ContentError(f"{file}: [each] holds lists of names, or of tables of names: {error}") from None
    tables = {table: dict(expand_lists(entries, lists)) for table, entries in document.items()}
    tables.pop("each", None)
    try:
        return expand_families(tables, {} if families is None else families, has_texture, mod)
    except ContentError as error:
        raise ContentError(f"{file}: {error}") from None


def _parse(data: bytes) -> dict[str, Any]:
    return tomllib.loads(data.decode("utf-8-sig"))  # Some Windows editors add a byte order mark.


_parse_once = lru_cache(maxsize=32)(_parse)
