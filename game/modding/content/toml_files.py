"""Reading a TOML file of content."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources.abc import Traversable
from typing import Any

from msgspec import ValidationError, convert

from components.errors import ContentError

MAX_BYTES = 4 << 20
Tables = dict[str, dict[str, Any]]


def read_toml(file: Traversable) -> dict[str, Any]:
    """A file's contents. Do not change them: they are shared."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES >> 20} MB")
        return _parse(data)
    except OSError as error:
        raise ContentError(f"{file}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ContentError(f"{file}: it must be saved as UTF-8") from None
    except ValueError as error:
        raise ContentError(f"{file}: {error}") from None


def read_tables(file: Traversable) -> Tables:
    """A content file's entries, by table and then by name."""
    document = read_toml(file)
    for table, entries in document.items():
        if not isinstance(entries, dict):
            raise ContentError(f'{file}: "{table}" must come under a heading such as [blocks.ruby]')
    try:
        lists = convert(document.get("each", {}), dict[str, list[str | dict[str, str]]])
    except ValidationError as error:
        raise ContentError(f"{file}: [each] holds lists of names, or of tables of names: {error}") from None
    return {table: dict(_repeated(entries, lists)) for table, entries in document.items() if table != "each"}


def _repeated(
    entries: dict[str, Any], lists: dict[str, list[str | dict[str, str]]]
) -> Iterator[tuple[str, Any]]:
    """An entry called `{wood}_slab` stands for one entry for each of the list `wood`."""
    for name, fields in entries.items():
        if (blank := re.search(r"\{(\w+)", name)) is None or blank[1] not in lists:
            yield name, fields
            continue
        for value in lists[blank[1]]:
            words = (
                {f"{blank[1]}.{key}": word for key, word in value.items()}
                if isinstance(value, dict)
                else {blank[1]: value}
            )
            yield _filled(name, words), _filled(fields, words)


def _filled(value: Any, words: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each, words) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, words) for each in value]
    if isinstance(value, str) and "{" in value:
        return re.sub(r"\{([\w.]+)\}", lambda blank: words.get(blank[1], blank[0]), value)
    return value


@lru_cache(maxsize=32)
def _parse(data: bytes) -> dict[str, Any]:
    return tomllib.loads(data.decode("utf-8-sig"))
