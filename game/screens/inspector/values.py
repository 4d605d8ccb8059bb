"""Writing any value as a few short lines of text.

A mod's component may hold anything: a list of a million numbers, itself, or an object whose `__repr__`
raises. So only the first few parts of a value are looked at, to a fixed depth, and every error is caught.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from pyglm import glm

from components import ItemStack, Phrase
from components.phrase import typed_text

MAX_CHARACTERS = 160
SHORT_CHARACTERS = 26
"""A value with parts whose text is longer than this gets a line for each part."""
MAX_PARTS, MAX_PARTS_IN_A_LINE = 48, 6
MAX_DEPTH = 2
MAX_LINES = 120
"""For one component."""
LARGE_NUMBER = 1e9
VECTORS = (glm.dvec2, glm.dvec3, glm.dvec4, glm.vec2, glm.vec3, glm.vec4, glm.ivec2, glm.ivec3)
COLLECTIONS = (list, tuple, set, frozenset, deque)
Part = tuple[str, object]
"""A field's name, a key or an index, with its value."""


class Line(NamedTuple):
    """A name and a value. `path` has the names of the lines that it is indented under, and then its own."""

    path: tuple[str, ...]
    text: str


def lines_of(component: object) -> list[Line]:
    """A line for each field of a component, and under a long one, a line for each of its parts."""
    parts = _parts(component)
    if parts is None:
        return [Line(("value",), text_of(component))]
    return list(islice(_lines((), parts), MAX_LINES))


def text_of(value: object, depth: int = 0) -> str:
    """One line. It never raises."""
    try:
        return typed_text(_text(value, depth)[:MAX_CHARACTERS])
    except (Exception, SystemExit) as error:
        return f"<{type(value).__name__}: {type(error).__name__}>"


def _lines(path: tuple[str, ...], parts: list[Part]) -> Iterator[Line]:
    for name, value in parts:
        text = text_of(value)
        is_long = len(text) > SHORT_CHARACTERS and not isinstance(value, ItemStack)
        if is_long and len(path) < MAX_DEPTH and (inner := _parts(value)):
            yield Line((*path, name), _summary(value))
            # An inventory's empty slots would bury its full ones.
            wanted = [part for part in inner if part[1] is not None or not isinstance(value, list)]
            yield from _lines((*path, name), wanted)
        else:
            yield Line((*path, name), text)


def _summary(value: Any) -> str:
    kinds: tuple[Any, ...] = (*COLLECTIONS, dict)
    for kind in kinds:
        if isinstance(value, kind):
            # Not `len`, which a mod's subclass could make raise.
            return Phrase("{kind} of {count}", kind=type(value).__name__, count=kind.__len__(value))
    return type(value).__name__


def _text(value: Any, depth: int) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, str | bytes):
        return repr(value[:MAX_CHARACTERS])
    if isinstance(value, float | np.floating):
        return _number(float(value))
    if isinstance(value, VECTORS):
        return ", ".join(_number(part) for part in value)
    if isinstance(value, np.ndarray):
        return f"{value.dtype}{list(value.shape)}"
    if isinstance(value, ItemStack):
        data = f" {text_of(value.data, depth + 1)}" if value.data else ""
        return f"{value.count} {value.item}{data}"
    if (parts := _parts(value, MAX_PARTS_IN_A_LINE + 1)) is None:
        return repr(value)
    return _with_parts(value, parts, depth)


def _number(value: float) -> str:
    """Two decimals always, so that a changing number keeps its place on the line."""
    return f"{value:z.2f}" if abs(value) < LARGE_NUMBER else f"{value:.3g}"


def _with_parts(value: object, parts: list[Part], depth: int) -> str:
    shown = parts[:MAX_PARTS_IN_A_LINE] if depth < MAX_DEPTH else []
    is_named = not isinstance(value, COLLECTIONS)
    texts = [f"{name}: " * is_named + text_of(part, depth + 1) for name, part in shown]
    inside = ", ".join([*texts, "…"] if len(shown) < len(parts) else texts)
    if isinstance(value, Mapping | set | frozenset):
        return f"{{{inside}}}"
    if isinstance(value, tuple):
        return f"({inside})"
    return f"{type(value).__name__}({inside})" if is_named else f"[{inside}]"


def _parts(value: Any, limit: int = MAX_PARTS) -> list[Part] | None:
    """The first fields, entries or elements of a value, or None if it has none that can be read."""
    try:
        parts = _all_parts(value)
        return None if parts is None else list(islice(parts, limit))
    except (Exception, SystemExit):
        return None


def _all_parts(value: Any) -> Iterator[Part] | None:
    if isinstance(value, Mapping):
        return ((text_of(key, MAX_DEPTH).strip("'"), part) for key, part in value.items())
    if isinstance(value, COLLECTIONS):
        names = getattr(value, "_fields", None) or map(str, range(len(value)))
        return zip(names, value, strict=False)
    if isinstance(value, type | Enum | str | int | float) or callable(value):
        return None
    if is_dataclass(value):
        names = [each.name for each in fields(value)]
    elif hasattr(value, "__dict__"):
        names = list(islice(vars(value), MAX_PARTS))
    elif (names := getattr(value, "__struct_fields__", getattr(value, "__slots__", None))) is None:
        return None
    return ((text_of(name).strip("'"), getattr(value, name, None)) for name in names)
