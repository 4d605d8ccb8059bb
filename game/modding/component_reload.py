"""Carrying a reloaded mod's component data over to its new classes."""

from dataclasses import fields, is_dataclass
from enum import Enum
from types import ModuleType
from typing import Any

import esper

from game.world_file.component_fields import from_fields


def classes_in(modules: dict[str, ModuleType]) -> dict[str, type]:
    """The classes that a mod's modules define, by name."""
    values = (value for module in modules.values() for value in vars(module).values())
    return {
        value.__name__: value for value in values if isinstance(value, type) and value.__module__ in modules
    }


def reload_components(old: type[object], successors: dict[type, type]) -> None:
    """Replace every component of an old class. esper knows a component by its class object."""
    for entity, component in list(esper.get_component(old)):
        renewed = _renewed(component, successors)
        esper.remove_component(entity, old)
        esper.add_component(entity, renewed)


def _renewed(value: Any, successors: dict[type, type]) -> Any:
    if type(value) in (list, tuple, set):
        return type(value)(_renewed(item, successors) for item in value)
    if type(value) is dict:
        return {_renewed(key, successors): _renewed(item, successors) for key, item in value.items()}
    new: Any = successors.get(type(value))
    if new is None:
        return value
    if isinstance(value, Enum):
        return new[value.name]
    if isinstance(value, tuple):
        return new(*_renewed(tuple(value), successors))
    old = {f.name: getattr(value, f.name) for f in fields(value)} if is_dataclass(value) else vars(value)
    if hasattr(new, "__dataclass_fields__"):
        return from_fields(new, _renewed(old, successors))
    plain = new.__new__(new)
    vars(plain).update(_renewed(old, successors))
    return plain
