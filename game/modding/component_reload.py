"""Moving component data to a mod's new classes after a hot reload.

Importing a mod again creates new class objects, and esper looks components up by class. So the mod's new
systems would not see the components made from its old classes. Each is therefore rebuilt, field by field, as
an instance of the new class with the same name.
"""

from dataclasses import fields, is_dataclass
from enum import Enum
from types import ModuleType
from typing import Any

import esper

from game.world_file.component_fields import from_fields


def classes_in(modules: dict[str, ModuleType]) -> dict[str, type]:
    """The classes that a mod's modules define, by name. Classes that they only import are left out."""
    classes = {}
    for module in modules.values():
        for value in vars(module).values():
            if isinstance(value, type) and value.__module__ in modules:
                classes[value.__name__] = value
    return classes


def reload_components(old: type[object], new_classes: dict[type, type]) -> None:
    """Rebuild every component of the class `old`. `new_classes` maps each old class to its replacement."""
    for entity, component in list(esper.get_component(old)):
        rebuilt = _rebuild(component, new_classes)
        esper.remove_component(entity, old)
        esper.add_component(entity, rebuilt)


def _rebuild(value: Any, new_classes: dict[type, type]) -> Any:
    """`value` with every instance of an old class in it, however deeply nested, moved to the new class."""
    if type(value) in (list, tuple, set):
        return type(value)(_rebuild(item, new_classes) for item in value)
    if type(value) is dict:
        return {_rebuild(key, new_classes): _rebuild(item, new_classes) for key, item in value.items()}
    new_class: Any = new_classes.get(type(value))
    if new_class is None:
        return value
    if isinstance(value, Enum):
        return new_class[value.name]
    if isinstance(value, tuple):  # A named tuple.
        return new_class(*_rebuild(tuple(value), new_classes))

    if is_dataclass(value):
        attributes = {field.name: getattr(value, field.name) for field in fields(value)}
    else:
        attributes = vars(value)
    attributes = _rebuild(attributes, new_classes)
    if hasattr(new_class, "__dataclass_fields__"):
        return from_fields(new_class, attributes)
    # An ordinary class. What its `__init__` takes is unknown, so the attributes are set without calling it.
    instance = new_class.__new__(new_class)
    vars(instance).update(attributes)
    return instance
