"""Fields that check what they are given, so that a mod's mistake raises on the mod's own line."""

import operator
from collections.abc import Callable
from dataclasses import fields
from enum import Enum
from math import isfinite
from typing import Any

from pyglm import glm

assign = object.__setattr__
"""Sets a field with no check, ten times as fast, for the loops that run over every body on every tick."""
POSITIVE = {"positive": True}
"""Field metadata for a number that something is divided by."""
_known: dict[type, dict[str, Callable[[Any], Any]]] = {}


class Checked:
    """A base for dataclasses. Numbers must be finite, and any three of them make a vector."""

    __slots__ = ()

    def __setattr__(self, name: str, value: Any) -> None:
        kind = type(self)
        if convert := (_known.get(kind) or _converters(kind)).get(name):
            try:
                value = convert(value)
            except (TypeError, ValueError) as error:
                self._recover()
                raise ValueError(f"{type(self).__name__}.{name} cannot be {value!r}: {error}") from None
        assign(self, name, value)

    def _recover(self) -> None:
        """Undo what a refused `+=` has already done, for it changes a vector before assigning it."""


def _number(value: float) -> float:
    if not isfinite(value):
        raise ValueError("it must be finite")
    return float(value)


def _positive(value: float) -> float:
    if _number(value) <= 0:
        raise ValueError("it must be above 0")
    return float(value)


def _vector(value: Any) -> glm.dvec3:
    """Always a copy, so that two components never share one."""
    x, y, z = value
    return glm.dvec3(x, y, z)


def finite_vector(value: Any) -> glm.dvec3:
    x, y, z = value
    return glm.dvec3(_number(x), _number(y), _number(z))


def _instance_of(kind: type) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        if not isinstance(value, kind):
            raise TypeError(f"it must be of the type {kind.__name__}")
        return value

    return check


def _converters(kind: Any) -> dict[str, Callable[[Any], Any]]:
    found: dict[str, Callable[[Any], Any]] = {}
    known: dict[object, Callable[[Any], Any]] = {
        float: _number,
        int: operator.index,
        glm.dvec3: _vector,
        bool: bool,
    }
    for field in fields(kind):
        if convert := field.metadata.get("convert") or known.get(field.type):
            found[field.name] = _positive if field.metadata.get("positive") else convert
        elif isinstance(field.type, type):
            found[field.name] = field.type if issubclass(field.type, Enum) else _instance_of(field.type)
    _known[kind] = found
    return found
