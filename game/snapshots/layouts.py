"""For each type of value: how to copy what it holds, how to find the values inside, and how to put it back.

The copy is shallow. It holds the very same objects, each of which is copied in its turn.
"""

import re
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable
from datetime import date, time, timedelta
from enum import Enum, auto
from functools import cache, partial
from numbers import Number
from operator import attrgetter
from types import (
    BuiltinFunctionType,
    FunctionType,
    GenericAlias,
    MappingProxyType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import ref

import numpy as np
from msgspec import Raw, Struct
from pyglm import glm

from components import Chunk
from components.checked import set_unchecked
from components.transient import is_transient, transient_fields
from game.snapshots.columns import read_column, write_column

T = TypeVar("T")


class Form(Enum):
    """The kinds of value that are told apart. Each says what a copy of its contents is."""

    CONSTANT = auto()
    """It never changes, as with a number or a block's definition. There is no copy."""
    OUTSIDE = auto()
    """It is no part of the state, as with a function or a cache. There is no copy."""
    SEQUENCE = auto()
    SET = auto()
    """Both are copied to a tuple."""
    MAPPING = auto()
    RECORD = auto()
    """Both are copied to a dict. That of a record, which is any ordinary object, has its fields by name."""
    CUSTOM = auto()
    """The copy is whatever the object's own `__getstate__` gives, and goes back through `__setstate__`."""
    VECTOR = auto()
    ARRAY = auto()
    """Both are copied to another of their type."""
    COLUMN = auto()
    """A `Chunk` is copied to a `ColumnState`."""


class Layout(NamedTuple):
    form: Form
    read: Callable[[Any], Any] = lambda value: None
    inside: Callable[[Any], Iterable[Any]] = lambda contents: ()
    write: Callable[[Any, Any], object] | None = None
    """None for a value that cannot change, though what is inside it might."""


_CONSTANT_TYPES = (
    type(None), Number, str, bytes, Enum, range, slice, np.generic, np.dtype, date, time, timedelta, Raw,
)  # fmt: skip
_OUTSIDE_TYPES = (
    type, FunctionType, BuiltinFunctionType, MethodType, partial, ModuleType, MappingProxyType, GenericAlias,
    ref, re.Pattern, BaseException, type(cache(abs)), np.ufunc,
)  # fmt: skip
_OUTSIDE_PACKAGES = (
    # The parts of the game that work on a simulation from outside it
    "game.chat", "game.editing", "game.engine.simulation", "game.modding", "game.network", "game.replays",
    "game.scheduling", "game.screens", "game.scripting", "game.sessions", "game.testing", "game.world_file",
    "game.worldgen", "systems.rendering",
    # Libraries
    "_thread", "concurrent", "importlib", "logging", "numba", "pathlib", "PIL", "pyglet", "threading",
    "typing",
)  # fmt: skip
_DEFINITIONS_PACKAGE = "components.content"
_UNSET = object()
_BUILT_IN_FLAG = 1 << 8
"""`Py_TPFLAGS_IMMUTABLETYPE`, which a class has in its `__flags__` if it is written in C."""


def _once_for_each_class(function: Callable[[type], T]) -> Callable[[type], T]:
    return cache(function)


@_once_for_each_class
def layout_of(kind: type) -> Layout | None:
    """None for a type whose state cannot be read or put back, such as a generator or an open file."""
    if issubclass(kind, _CONSTANT_TYPES) or is_in(kind, _DEFINITIONS_PACKAGE):
        return Layout(Form.CONSTANT)
    if is_outside(kind):
        return Layout(Form.OUTSIDE)
    if kind is Chunk:
        return Layout(Form.COLUMN, read_column, lambda state: state.data.values(), write_column)
    if is_vector(kind):
        return Layout(Form.VECTOR, kind, write=_write_xyz if kind is glm.dvec3 else _write_vector)
    if kind is np.ndarray:
        return Layout(Form.ARRAY, _read_array, _inside_array, _write_array)
    if kind is np.random.Generator:
        return Layout(Form.CUSTOM, attrgetter("bit_generator.state"), _itself, _write_numpy_generator)
    return _container_layout(kind) or _object_layout(kind)


@_once_for_each_class
def is_outside(kind: type) -> bool:
    """Whether a class's instances are no part of the state of a simulation."""
    return (
        kind is object
        or issubclass(kind, _OUTSIDE_TYPES)
        or is_transient(kind)
        or any(is_in(kind, package) for package in _OUTSIDE_PACKAGES)
    )


def is_in(kind: type, package: str) -> bool:
    return f"{kind.__module__}.".startswith(f"{package}.")


def is_vector(kind: type) -> bool:
    """Whether a class is one of PyGLM's vectors, matrices or quaternions."""
    return getattr(glm, kind.__name__, None) is kind and hasattr(kind, "from_bytes")


def is_frozen(kind: type) -> bool:
    options = getattr(kind, "__dataclass_params__", None) or getattr(kind, "__struct_config__", None)
    return bool(options and options.frozen)


@_once_for_each_class
def slot_names(kind: type) -> tuple[str, ...]:
    """The fields of a class that are not in its instances' `__dict__`, less the transient ones."""
    names = [
        name
        for base in reversed(kind.__mro__)
        for name, member in vars(base).items()
        if isinstance(member, MemberDescriptorType) and not name.startswith("__")
    ]
    left_out = transient_fields(kind)
    return tuple(name for name in dict.fromkeys(names) if name not in left_out)


def _container_layout(kind: type) -> Layout | None:
    if issubclass(kind, tuple):
        return Layout(Form.SEQUENCE, tuple, iter)
    if issubclass(kind, frozenset):
        return Layout(Form.SET, tuple, iter)
    if issubclass(kind, list | deque | bytearray):
        return Layout(Form.SEQUENCE, tuple, iter, _write_list if issubclass(kind, list) else _write_queue)
    if issubclass(kind, set):
        return Layout(Form.SET, tuple, iter, _write_set)
    if issubclass(kind, dict):
        update = OrderedDict.update if issubclass(kind, OrderedDict) else dict.update
        return Layout(Form.MAPPING, dict, _keys_and_values, partial(_write_mapping, update))
    return None


def _object_layout(kind: Any) -> Layout | None:
    # A frozen dataclass with slots has these two methods only so that `pickle` can set its fields.
    has_own_way = hasattr(kind, "__setstate__") and kind.__getstate__ is not object.__getstate__
    if has_own_way and not is_frozen(kind):
        return Layout(Form.CUSTOM, kind.__getstate__, _itself, kind.__setstate__)
    if any(map(_hides_state, kind.__mro__)):
        return None
    read = _slot_reader(slot_names(kind))
    write: Callable[[Any, Any], None] = _write_struct if issubclass(kind, Struct) else _write_slots
    if kind.__dictoffset__:
        left_out = transient_fields(kind) | ({"__orig_class__"} if issubclass(kind, Generic) else set())
        has_slots = bool(slot_names(kind))
        read = partial(_read_attributes, read if has_slots else None, left_out)
        write = partial(_write_attributes, has_slots, left_out)
    return Layout(Form.RECORD, read, dict.values, None if is_frozen(kind) else write)


def _hides_state(base: type) -> bool:
    """Whether a class is written in C, and has fields there."""
    is_built_in = base.__flags__ & _BUILT_IN_FLAG
    return bool(is_built_in) and base.__basicsize__ > object.__basicsize__ and base is not SimpleNamespace


def _itself(state: object) -> tuple[object]:
    return (state,)


def _keys_and_values(contents: dict[Any, Any]) -> list[Any]:
    return [*contents, *contents.values()]


def _slot_reader(names: tuple[str, ...]) -> Callable[[Any], dict[str, Any]]:
    get_all = attrgetter(*names) if len(names) > 1 else None

    def read(value: object) -> dict[str, Any]:
        try:
            if get_all:
                return dict(zip(names, get_all(value)))  # noqa: B905  A keyword would double the time.
        except AttributeError:  # A slot has yet to be given a value.
            pass
        return {name: getattr(value, name) for name in names if hasattr(value, name)}

    return read


def _write_slots(value: object, contents: dict[str, Any]) -> None:
    for name, field in contents.items():
        if getattr(value, name, _UNSET) is not field:  # Reading is much quicker, and most have not changed.
            set_unchecked(value, name, field)


def _write_struct(value: Struct, contents: dict[str, Any]) -> None:
    for name, field in contents.items():
        setattr(value, name, field)


def _read_attributes(
    read_slots: Callable[[Any], dict[str, Any]] | None, left_out: frozenset[str], value: object
) -> dict[str, Any]:
    contents = value.__dict__.copy()
    for name in left_out:
        contents.pop(name, None)
    return read_slots(value) | contents if read_slots else contents


def _write_attributes(
    has_slots: bool, left_out: frozenset[str], value: object, contents: dict[str, Any]
) -> None:
    attributes = value.__dict__
    if has_slots:
        _write_slots(value, contents)
    else:
        attributes.update(contents)
    for name in list(attributes) if has_slots or len(attributes) != len(contents) else ():
        if name not in contents and name not in left_out:
            del attributes[name]  # It has been added since.


def _write_list(value: list[Any], contents: tuple[Any, ...]) -> None:
    list.__setitem__(value, slice(None), contents)  # A subclass may check each item, which is slow.


def _write_queue(value: deque[Any], contents: tuple[Any, ...]) -> None:
    value.clear()
    value.extend(contents)


def _write_set(value: set[Any], contents: tuple[Any, ...]) -> None:
    value.clear()
    value.update(contents)


def _write_mapping(update: Callable[..., None], value: dict[Any, Any], contents: dict[Any, Any]) -> None:
    value.clear()
    update(value, contents)


def _write_xyz(value: glm.dvec3, contents: glm.dvec3) -> None:
    value.xyz = contents


def _write_vector(value: Any, contents: Any) -> None:
    for index, part in enumerate(contents):
        value[index] = part


def _read_array(value: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """An array that is read-only needs no copy."""
    return value.copy() if value.flags.writeable else value


def _inside_array(contents: np.ndarray[Any, Any]) -> Iterable[Any]:
    return contents.flat if contents.dtype == object else ()


def _write_array(value: np.ndarray[Any, Any], contents: np.ndarray[Any, Any]) -> None:
    if value.flags.writeable:
        value[...] = contents


def _write_numpy_generator(value: np.random.Generator, state: dict[str, Any]) -> None:
    value.bit_generator.state = state
