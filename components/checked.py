"""Dataclasses that validate every assignment, so that a mod's mistake raises on the mod's own line.

Without this, a NaN or a string that was written to a component would fail later, inside some other system.
Each field's check is chosen from its type annotation, or from `convert` or `positive` in its metadata.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from enum import Enum
from math import isfinite
from typing import Any

import msgspec
from pyglm import glm

from components.phrase import Phrase

set_unchecked = object.__setattr__
"""Sets a field without validating it. It is ten times as fast, for loops over every body on every tick."""
POSITIVE = {"positive": True}
"""Field metadata for a number that must be above 0, such as a divisor."""
Converter = Callable[[Any], Any]
"""Returns the value to store in a field, or raises TypeError or ValueError."""
_converters_by_class: dict[type, dict[str, Converter]] = {}
observers: dict[int, list[Callable[[], object]]] = {}
"""By the `id` of a `Checked` object: what to call when a field of it is next assigned, and only then.

`set_unchecked` calls nothing. An observer must keep its object alive, so that the id is not used again.
"""


class Checked:
    """A base for dataclasses whose fields are validated.

    Numbers must be finite, and any sequence of three numbers is converted to a vector.
    """

    __slots__ = ()

    def __setattr__(self, name: str, value: Any) -> None:
        kind = type(self)
        converters = _converters_by_class.get(kind)
        if converters is None:
            converters = _build_converters(kind)
        if convert := converters.get(name):
            try:
                value = convert(value)
            except (TypeError, ValueError) as error:
                self._recover()
                raise ValueError(f"{type(self).__name__}.{name} cannot be {value!r}: {error}") from None
        set_unchecked(self, name, value)
        if id(self) in observers:
            for observer in observers.pop(id(self)):
                observer()

    def _recover(self) -> None:
        """Called after a refused assignment, for a subclass to repair itself.

        `vector += bad` changes the vector in place before the assignment is checked, so the damage is
        already done.
        """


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


def _instance_of(kind: type) -> Converter:
    def check(value: Any) -> Any:
        if not isinstance(value, kind):
            raise TypeError(f"it must be of the type {kind.__name__}")
        return value

    return check


def _build_converters(kind: Any) -> dict[str, Converter]:
    """Choose and cache a converter for each field of a dataclass. A union or a generic type gets none."""
    converters: dict[str, Converter] = {}
    by_type: dict[object, Converter] = {
        float: _number,
        int: operator.index,
        glm.dvec3: _vector,
        bool: bool,
    }
    for field in fields(kind):
        if convert := field.metadata.get("convert") or by_type.get(field.type):
            converters[field.name] = _positive if field.metadata.get("positive") else convert
        elif isinstance(field.type, type):
            is_enum = issubclass(field.type, Enum)
            converters[field.name] = field.type if is_enum else _instance_of(field.type)
    _converters_by_class[kind] = converters
    return converters


def check_fields(kind: type, values: Mapping[str, Any]) -> None:
    """Raise `ValueError` or `TypeError` if a `Checked` class would refuse any of some fields' values."""
    for name, convert in (_converters_by_class.get(kind) or _build_converters(kind)).items():
        if name in values:
            convert(values[name])


def check_instances(components: Iterable[object]) -> None:
    """Raise if a component's class was given where an instance of it is needed."""
    for component in components:
        if isinstance(component, type):
            name = component.__name__
            raise TypeError(f"{name} is a class, and a component is an instance of one: write {name}(...)")


def _plain_text(value: object) -> str:
    if not isinstance(value, Phrase):
        raise TypeError(f"Encoding objects of type {type(value).__name__} is unsupported")
    return value[:]


check_saveable = msgspec.msgpack.Encoder(enc_hook=_plain_text).encode
"""Raises unless a value is JSON-like, so that a mistake shows on the mod's line and not at the next save."""
