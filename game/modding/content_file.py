"""Reading a TOML file of content."""

import tomllib
from functools import lru_cache
from importlib.resources.abc import Traversable
from typing import Any

from msgspec import convert

from components import ContentError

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
    return convert(document, Tables)


@lru_cache(maxsize=32)
def _parse(data: bytes) -> dict[str, Any]:
    return tomllib.loads(data.decode("utf-8-sig"))
