"""The text of the scripting protocol: parsing the numbers in a request, and formatting a reply.

A reply is one line. Commas separate its fields and, if it lists several records, "|" separates those.
"""

from collections.abc import Iterable, Sequence
from math import floor, isfinite

from components import GameError


def parse_float(word: str) -> float:
    """A finite number, or a `GameError`."""
    try:
        if isfinite(value := float(word)):
            return value
    except ValueError:
        pass
    raise GameError(f'"{word[:40]}" is not a finite number')


def parse_int(word: str) -> int:
    """A finite number, rounded down, since scripts often pass a position where a cell is meant."""
    return floor(parse_float(word))


def format_fields(*fields: object) -> str:
    return ",".join(map(str, fields))


def format_records(rows: Iterable[Sequence[object]]) -> str:
    return "|".join(format_fields(*row) for row in rows)


def sanitize(text: str) -> str:
    """Replace each "|" and line break, which would end a record or a reply. The protocol has no escapes.

    The replacements are ASCII, because on Windows the client reads replies in the system's code page.
    """
    return " ".join(text.replace("|", "/").splitlines())
