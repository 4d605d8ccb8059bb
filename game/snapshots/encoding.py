"""Turning values into plain data. `tags.py` describes it, and `decoding.py` reads it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache, cached_property
from itertools import chain
from types import FunctionType, MethodType
from typing import Any

import numpy as np
from msgspec import Raw, Struct

from components import Content, Phrase
from components.content.states import BlockState
from components.voxels.sections import Section
from game.snapshots.columns import ColumnState
from game.snapshots.errors import SnapshotError
from game.snapshots.known import name_of
from game.snapshots.layouts import Form, Layout, layout_of
from game.snapshots.mementos import Mementos
from game.snapshots.roots import Roots, is_built_in
from game.snapshots.tags import Tag

_THEMSELVES = frozenset({type(None), bool, float, str, bytes})
_PACKABLE_INTS = range(-(2**63), 2**64)
_name_of_class: Callable[[type], str] = cache(name_of)


class Encoder:
    """Encodes values as `mementos` has them, or else as they are now. Their objects go in `table`."""

    def __init__(self, roots: Roots, mementos: Mementos, content: Content) -> None:
        self.table: list[Any] = []
        self._mementos = mementos
        self._content = content
        self._root_names = {id(root): name for name, root in (roots.fixed | roots.state).items()}
        self._indices: dict[int, tuple[int, object]] = {}
        """By `id`: each object's place in the table, and the object, which must outlive its entry."""

    def take_table(self) -> list[Any]:
        """The table so far. Later values begin another."""
        table, self.table, self._indices = self.table, [], {}
        return table

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if kind in _THEMSELVES:
            return value
        if kind is int:
            return value if value in _PACKABLE_INTS else [Tag.LARGE_INT.value, hex(value)]
        if kind is tuple:
            return [Tag.TUPLE.value, *map(self.encode, value)]
        if name := self._root_names.get(id(value)):
            return [Tag.ROOT.value, name]
        layout = layout_of(kind)
        if layout is None:
            raise SnapshotError(f"a {kind.__name__} cannot be written as data")
        if layout.form is Form.OUTSIDE:
            return self._outside(value)
        if layout.form is Form.CONSTANT:
            return self._constant(value)
        if isinstance(value, tuple):
            return [Tag.NAMED_TUPLE.value, _name_of_class(kind), self._each(value)]
        if id(value) not in self._indices:
            index = self._reserve(value)
            self.table[index] = self.row(value, layout)
        return [Tag.OBJECT.value, self._indices[id(value)][0]]

    def row(self, value: Any, layout: Layout) -> list[Any]:
        """The row of the table for an object."""
        contents = self._mementos.contents_of(value, layout)
        name = _name_of_class(type(value))
        match layout.form:
            case Form.RECORD:
                return [
                    Tag.RECORD.value,
                    name,
                    {field: self.encode(each) for field, each in contents.items()},
                ]
            case Form.SEQUENCE:
                return [Tag.SEQUENCE.value, name, self._each(contents), getattr(value, "maxlen", None)]
            case Form.SET:
                return [Tag.SET.value, name, self._each(contents)]
            case Form.MAPPING:
                factory = value.default_factory if isinstance(value, defaultdict) else None
                items = self._each(chain.from_iterable(contents.items()))
                return [Tag.MAPPING.value, name, items, self.encode(factory)]
            case Form.VECTOR:
                return [Tag.VECTOR.value, name, contents.to_bytes()]
            case Form.ARRAY:
                return _array_row(contents, value.flags.writeable)
            case Form.COLUMN:
                return self._column_row(contents)
        if isinstance(value, np.random.Generator):
            return [Tag.NUMPY_RANDOM.value, self.encode(contents)]
        return [Tag.CUSTOM.value, name, self.encode(contents)]

    def _each(self, values: Iterable[Any]) -> list[Any]:
        return list(map(self.encode, values))

    def _reserve(self, value: object) -> int:
        """Give an object its place before its row is made, since what is inside it may lead back to it."""
        self._indices[id(value)] = len(self.table), value
        self.table.append(None)
        return len(self.table) - 1

    def _column_row(self, column: ColumnState) -> list[Any]:
        rest = column._asdict()
        del rest["blocks"], rest["light"]
        fields = {name: self.encode(each) for name, each in rest.items()}
        fields["blocks"] = list(map(self._section, column.blocks))
        fields["light"] = column.light and list(map(self._section, column.light.stack))
        return [Tag.COLUMN.value, fields]

    def _section(self, section: Section) -> int:
        if id(section) not in self._indices:
            cells = section.astype(section.dtype.newbyteorder("<"), copy=False).tobytes()
            first = cells[: section.itemsize]
            index = self._reserve(section)
            self.table[index] = [Tag.SECTION.value, first if cells == first * section.size else cells]
        return self._indices[id(section)][0]

    def _outside(self, value: Any) -> list[Any]:
        if isinstance(value, MethodType) and not is_built_in(type(value.__self__)):
            owner = layout_of(type(value.__self__))
            if owner and owner.form is Form.RECORD:
                return [Tag.METHOD.value, self.encode(value.__self__), value.__name__]
        if isinstance(value, FunctionType | type):
            return [Tag.FUNCTION.value, name_of(value)]
        return [Tag.OUTSIDE.value, type(value).__name__]

    def _constant(self, value: Any) -> Any:
        match value:
            case Enum():
                return [Tag.ENUM.value, name_of(type(value)), self.encode(value.value)]
            case Phrase():
                parts = value[:], value.template, value.plural, value.context, dict(value.arguments)
                return [Tag.PHRASE.value, *self._each(parts)]
            case np.bool_() | np.integer() | np.floating() | np.str_():
                return self.encode(value.item())
            case str():
                return value[:]
            case Raw():
                return [Tag.PACKED.value, bytes(value)]
            case range():
                return [Tag.RANGE.value, value.start, value.stop, value.step]
            case BlockState():
                return [Tag.BLOCK.value, value.key]
            case _ if id(value) in self._definitions:
                return [Tag.DEFINITION.value, *self._definitions[id(value)]]
            case Struct():
                fields = {name: self.encode(getattr(value, name)) for name in value.__struct_fields__}
                self.table.append([Tag.RECORD.value, name_of(type(value)), fields])
                return [Tag.OBJECT.value, len(self.table) - 1]
        raise SnapshotError(f"a {type(value).__name__} cannot be written as data")

    @cached_property
    def _definitions(self) -> dict[int, tuple[str, str]]:
        """By `id`: the table and the name of each of the content's definitions."""
        return {
            id(definition): (table, name)
            for table, entries in vars(self._content).copy().items()
            if isinstance(entries, dict) and not table.startswith("_")
            for name, definition in entries.copy().items()
            if isinstance(definition, Struct)
        }


def _array_row(array: np.ndarray[Any, Any], writable: bool) -> list[Any]:
    if array.dtype.kind not in "biuf":
        raise SnapshotError(f"an array of {array.dtype} cannot be written as data")
    little_endian = array.astype(array.dtype.newbyteorder("<"), copy=False)
    return [Tag.ARRAY.value, little_endian.dtype.str, list(array.shape), little_endian.tobytes(), writable]
