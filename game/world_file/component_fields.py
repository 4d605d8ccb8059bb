"""Rebuilding a dataclass component field by field, so that its class can change under its data."""

from collections.abc import Mapping
from dataclasses import fields
from math import isfinite
from typing import Any, get_type_hints

from pyglm import glm

VECTORS = (glm.dvec2, glm.dvec3, glm.dvec4, glm.vec2, glm.vec3, glm.vec4, glm.ivec2, glm.ivec3)


def saved_fields(kind: type) -> dict[str, Any]:
    """The type of each field that is saved."""
    types = get_type_hints(kind)
    saved = {field.name: types[field.name] for field in fields(kind) if field.metadata.get("saved", True)}
    # Python lets `count -= dt` turn an int into a float, and that must still load.
    return {name: int | float if hint is int else hint for name, hint in saved.items()}


def from_fields(kind: type, values: Mapping[str, Any]) -> object:
    """An instance with those of `values` that the class still has, and defaults for its new fields."""
    known = [field for field in fields(kind) if field.name in values]
    component = kind(**{field.name: values[field.name] for field in known if field.init})
    for field in known:
        if not field.init:
            object.__setattr__(component, field.name, values[field.name])
    return component


def vector(kind: type, value: Any) -> object:
    """The msgspec hook that makes a vector from a list of numbers."""
    if kind not in VECTORS:
        raise TypeError(f"a {kind.__name__} cannot be loaded")
    if not all(map(isfinite, value)):
        raise ValueError(f"{value} is not a finite vector")
    return kind(*value)
