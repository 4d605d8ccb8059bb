"""Rebuilding a dataclass component from its fields by name.

Because fields are matched by name, a class can gain or lose fields and still load older data. Saved worlds,
hot reloading and content files all make components this way.
"""

from collections.abc import Mapping
from dataclasses import fields
from math import isfinite
from typing import Any, get_type_hints

from components.change_tracker import VECTOR_TYPES


def saved_fields(kind: type) -> dict[str, Any]:
    """The type of each saved field, by name. `metadata={"saved": False}` leaves a field out."""
    types = get_type_hints(kind)
    saved = {field.name: types[field.name] for field in fields(kind) if field.metadata.get("saved", True)}
    # Python lets `count -= dt` turn an int into a float, and that must still load.
    return {name: int | float if hint is int else hint for name, hint in saved.items()}


def from_fields(kind: type, values: Mapping[str, Any]) -> object:
    """Make a `kind` from field values. Unknown fields are ignored, and missing ones take their defaults."""
    known = [field for field in fields(kind) if field.name in values]
    component = kind(**{field.name: values[field.name] for field in known if field.init})
    for field in known:
        if not field.init:  # Set directly, in a way that works on a frozen dataclass too.
            object.__setattr__(component, field.name, values[field.name])
    return component


def decode_vector(kind: type, value: Any) -> object:
    """The msgspec hook that makes a glm vector from a list of numbers."""
    if kind not in VECTOR_TYPES:
        raise TypeError(f"a {kind.__name__} cannot be loaded")
    if not all(map(isfinite, value)):
        raise ValueError(f"{value} is not a finite vector")
    return kind(*value)
