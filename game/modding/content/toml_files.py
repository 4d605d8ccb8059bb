"""Reading a TOML content file, and expanding its templates.

An entry with a `{placeholder}` in its name is a template. It is repeated for each value in the list of that
name under `[each]`, so this declares both `oak_slab` and `birch_slab`:

    [each]
    wood = ["oak", "birch"]

    [blocks."{wood}_slab"]
    texture = "{wood}_planks"

A value in a list may also be a table, whose keys are then used as `{wood.name}`.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources.abc import Traversable
from typing import Any

from msgspec import ValidationError, convert

from components.errors import ContentError

MAX_FILE_MEGABYTES = 4
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024
Tables = dict[str, dict[str, Any]]
"""The fields of each entry, by table and then by entry name."""


def read_toml(file: Traversable) -> dict[str, Any]:
    """Parse a TOML file. Do not change the result: it is cached, and shared with other callers."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise ValueError(f"it is larger than {MAX_FILE_MEGABYTES} MB")
        return _parse(data)
    except OSError as error:
        raise ContentError(f"{file}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ContentError(f"{file}: it must be saved as UTF-8") from None
    except ValueError as error:
        raise ContentError(f"{file}: {error}") from None


def read_tables(file: Traversable) -> Tables:
    """A content file's entries, by table and then by name, with the templates expanded."""
    document = read_toml(file)
    for table, entries in document.items():
        if not isinstance(entries, dict):
            raise ContentError(f'{file}: "{table}" must come under a heading such as [blocks.ruby]')
    try:
        lists = convert(document.get("each", {}), dict[str, list[str | dict[str, str]]])
    except ValidationError as error:
        raise ContentError(f"{file}: [each] holds lists of names, or of tables of names: {error}") from None
    return {
        table: dict(_expand_templates(entries, lists))
        for table, entries in document.items()
        if table != "each"
    }


def _expand_templates(
    entries: dict[str, Any], lists: dict[str, list[str | dict[str, str]]]
) -> Iterator[tuple[str, Any]]:
    """Yield each entry's name and fields. A template is yielded once for each value in its list."""
    for name, fields in entries.items():
        placeholder = re.search(r"\{(\w+)", name)
        if placeholder is None or placeholder[1] not in lists:
            yield name, fields
            continue
        list_name = placeholder[1]
        for value in lists[list_name]:
            if isinstance(value, dict):
                replacements = {f"{list_name}.{key}": text for key, text in value.items()}
            else:
                replacements = {list_name: value}
            yield _substitute(name, replacements), _substitute(fields, replacements)


def _substitute(value: Any, replacements: dict[str, str]) -> Any:
    """Fill in the placeholders of every string nested in `value`. An unknown one is left as it is."""
    if isinstance(value, dict):
        return {key: _substitute(each, replacements) for key, each in value.items()}
    if isinstance(value, list):
        return [_substitute(each, replacements) for each in value]
    if isinstance(value, str) and "{" in value:
        return re.sub(r"\{([\w.]+)\}", lambda match: replacements.get(match[1], match[0]), value)
    return value


@lru_cache(maxsize=32)
def _parse(data: bytes) -> dict[str, Any]:
    return tomllib.loads(data.decode("utf-8-sig"))  # Some Windows editors add a byte order mark.
