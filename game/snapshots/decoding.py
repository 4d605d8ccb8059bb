"""Building values from the plain data that `encoding.py` makes. The data may come from anywhere.

Only known classes are built, and no function is called that the data has named.

Where the simulation already has an object in the same place, such as a system's reader or a list in a mod's
storage, that *counterpart* is used in place of a new object. It is not changed: it gets a memento.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from types import FunctionType, MethodType
from typing import Any

import numpy as np
from msgspec import Raw, Struct
from numpy.typing import NDArray

from components import Blocks, Chunk, Content, GameError, Phrase
from components.checked import Checked, check_fields, set_unchecked
from components.events.queues import Reader
from components.transient import transient_fields
from components.voxels.sections import Section
from game.snapshots import column_decoding
from game.snapshots.columns import ColumnState
from game.snapshots.errors import SnapshotError
from game.snapshots.known import KnownNames, name_of
from game.snapshots.layouts import Form, Layout, is_frozen, layout_of, slot_names
from game.snapshots.limits import check_limits
from game.snapshots.mementos import Mementos
from game.snapshots.roots import Roots, is_built_in
from game.snapshots.tags import Tag
from systems import System, World

_THEMSELVES = frozenset({type(None), bool, int, float, str, bytes})
_NEVER_BUILT = (World, Blocks, System)
_FORMS = {Tag[form.name]: form for form in (Form.SEQUENCE, Form.SET, Form.MAPPING, Form.RECORD)}
_NUMPY_GENERATORS = {kind.__name__: kind for kind in (np.random.PCG64, np.random.PCG64DXSM, np.random.SFC64)}


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Whatever goes wrong in decoding, because the data has the wrong shape, becomes a `SnapshotError`."""
    try:
        yield
    except SnapshotError:
        raise
    except (
        ArithmeticError,
        AttributeError,
        GameError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise SnapshotError(f"the data is damaged ({type(error).__name__}: {error})") from error


class Decoder:
    """Decodes the values that share one table. `mementos` gets the contents of every object."""

    def __init__(self, table: list[Any], roots: Roots, names: KnownNames, content: Content) -> None:
        self.mementos = Mementos()
        self.block_ids: NDArray[np.uint16] | None = None
        """For each block id in the data, the one here. With None, no column can be decoded."""
        self.is_lenient = False
        """Whether a field that a class no longer has is dropped, rather than refused."""
        self._table = table
        self._roots = roots.fixed | roots.state
        self._names = names
        self._content = content
        self._built: dict[int, Any] = {}
        self._sections: dict[tuple[int, bool], Section] = {}
        self._taken = set(map(id, self._roots.values()))
        """The `id`s of the objects that can no longer be counterparts."""
        self._unset: list[tuple[Any, Layout, Any]] = []

    def decode(self, data: Any, counterpart: Any = None) -> Any:
        if type(data) in _THEMSELVES:
            return data
        tag, *rest = data
        if tag == Tag.TUPLE:
            return self._items(rest, counterpart)
        if tag != Tag.OBJECT:
            return self._without_identity(Tag(tag), rest, counterpart)
        [index] = rest
        if index not in self._built:
            try:
                self._build(index, counterpart)
            except BaseException:
                self._built.pop(index, None)
                raise
        return self._built[index]

    def decode_root(self, root: object, row: list[Any]) -> None:
        """Give one of the simulation's own objects a memento."""
        tag, name, *rest = row
        layout = layout_of(type(root))
        if layout is None or name != name_of(type(root)) or Tag(tag).name != layout.form.name:
            raise SnapshotError(f"it has a {name} where this world has a {name_of(type(root))}")
        self.mementos.add(root, layout, self._contents(type(root), layout, rest[0], root))

    def finish(self) -> None:
        """Complete the objects that set their own state, which may depend on all the rest."""
        for value, layout, state in self._unset:
            if layout.write:
                layout.write(value, state)
        self._unset.clear()

    # Values that have no identity

    def _without_identity(self, tag: Tag, rest: list[Any], counterpart: Any) -> Any:
        match tag, rest:
            case Tag.ROOT, [name]:
                if name not in self._roots and counterpart is None:
                    raise SnapshotError(f"this world has no {name}")
                return self._roots.get(name, counterpart)
            case Tag.ENUM, [name, value]:
                return self._class(name, Enum)(self.decode(value))
            case Tag.NAMED_TUPLE, [name, items]:
                value = self._class(name, tuple)._make(self._items(items, counterpart))
                check_limits(type(value), value._asdict())
                return value
            case Tag.PHRASE, [str(english), *parts]:
                template, plural, context, arguments = map(self.decode, parts)
                phrase = str.__new__(Phrase, english)
                vars(phrase).update(vars(Phrase(template, plural, context, **arguments)))
                return phrase
            case Tag.LARGE_INT, [str(digits)]:
                return int(digits, 16)
            case Tag.RANGE, [start, stop, step]:
                return range(start, stop, step)
            case Tag.BLOCK, [str(key)]:
                return self._content.block(key)
            case Tag.DEFINITION, [str(table), name] if isinstance(vars(self._content)[table][name], Struct):
                return vars(self._content)[table][name]
            case Tag.PACKED, [bytes(packed)]:
                return Raw(packed)
            case Tag.FUNCTION, [str(name)]:
                return self._function(name, counterpart)
            case Tag.METHOD, [owner, str(name)]:
                return self._method(self.decode(owner), name)
            case Tag.OUTSIDE, [name]:
                return counterpart if type(counterpart).__name__ == name else None
        raise ValueError(f"a {tag.name} is not as it should be")

    def _class(self, name: str, base: type) -> Any:
        kind = self._names.find_class(name)
        if not issubclass(kind, base):
            raise ValueError(f"{name} is not a kind of {base.__name__}")
        return kind

    def _function(self, name: str, counterpart: Any) -> Any:
        if isinstance(counterpart, FunctionType | type) and name_of(counterpart) == name:
            return counterpart
        if function := self._names.find_function(name):
            return function
        if "<" in name:
            raise SnapshotError(f"{name} cannot be found again: define it at the top level of a mod")
        kind = self._names.find_class(name)
        if is_built_in(kind) and not is_dataclass(kind):
            raise SnapshotError(f"{name} cannot be a value")
        return kind

    def _method(self, owner: object, name: str) -> MethodType:
        function = getattr(type(owner), name)
        if not isinstance(function, FunctionType) or not self._names.is_a_mods(function):
            raise SnapshotError(f"{type(owner).__name__}.{name} is not a mod's method")
        return MethodType(function, owner)

    # The rows of the table

    def _build(self, index: int, counterpart: Any) -> None:
        tag, *rest = self._table[index]
        match Tag(tag), rest:
            case Tag.VECTOR, [str(name), bytes(packed)] if name.startswith("glm."):
                self._add(index, self._class(name, object).from_bytes(packed))
            case Tag.ARRAY, [str(dtype), shape, bytes(cells), writable] if dtype[1:2] in tuple("biuf"):
                array = np.frombuffer(cells, dtype).astype(dtype[1:]).reshape(shape)
                array.flags.writeable = bool(writable)
                self._add(index, array)
            case Tag.NUMPY_RANDOM, [state]:
                state = self.decode(state)
                bits = _NUMPY_GENERATORS[state["bit_generator"]]()
                bits.state = state
                self._add(index, np.random.Generator(bits))
            case Tag.COLUMN, [dict(parts)]:
                self._build_column(index, parts)
            case Tag.CUSTOM, [name, state]:
                self._build_custom(index, self._class(name, object), state)
            case tag, [name, contents, *extra] if tag in _FORMS:
                self._build_holder(
                    index, self._class(name, object), _FORMS[tag], contents, extra, counterpart
                )
            case _:
                raise ValueError(f"row {index} is not as it should be")

    def _add(self, index: int, value: object) -> None:
        """Note an object that is complete, and holds no others that can change."""
        self._built[index] = value
        self.mementos.remember([value], but_not=frozenset())

    def _build_column(self, index: int, parts: dict[str, Any]) -> None:
        decoded = {name: self.decode(part) for name, part in parts.items() if name not in ("blocks", "light")}
        blocks = tuple(self._section(each, is_light=False) for each in parts["blocks"])
        light = parts["light"] and [self._section(each, is_light=True) for each in parts["light"]]
        state = ColumnState(
            blocks=blocks, light=column_decoding.light_of(light) if light else None, **decoded
        )
        chunk = self._built[index] = Chunk(state.key)
        self._fill(chunk, self._layout(Chunk, Form.COLUMN), column_decoding.checked_column(state))

    def _section(self, index: int, is_light: bool) -> Section:
        if (index, is_light) not in self._sections:
            tag, cells = self._table[index]
            if tag != Tag.SECTION or self.block_ids is None:
                raise ValueError(f"row {index} is not a section")
            self._sections[index, is_light] = (
                column_decoding.light_section(cells)
                if is_light
                else column_decoding.block_section(cells, self.block_ids)
            )
        return self._sections[index, is_light]

    def _build_custom(self, index: int, kind: Any, state: Any) -> None:
        layout = self._layout(kind, Form.CUSTOM)
        value = self._built[index] = kind.__new__(kind)
        decoded = self.decode(state)
        self.mementos.add(value, layout, decoded)
        self._unset.append((value, layout, decoded))

    def _build_holder(
        self, index: int, kind: Any, form: Form, data: Any, extra: list[Any], counterpart: Any
    ) -> None:
        if issubclass(kind, frozenset):
            self._built[index] = frozenset.__new__(kind, map(self.decode, data))
            return
        if issubclass(kind, Struct) and form is Form.RECORD:
            self._add(index, kind(**{name: self.decode(each) for name, each in data.items()}))
            return
        layout = self._layout(kind, form)
        if type(counterpart) is kind and id(counterpart) not in self._taken and not is_frozen(kind):
            self._taken.add(id(counterpart))
            self._built[index] = counterpart
            self.mementos.add(counterpart, layout, self._contents(kind, layout, data, counterpart))
            return
        if issubclass(kind, Reader):  # A new one would hear of no events.
            raise SnapshotError("it has a reader of events that no system here has made in its __init__")
        value = self._built[index] = self._blank(kind, extra)
        self._fill(value, layout, self._contents(kind, layout, data, None))

    def _layout(self, kind: type, form: Form) -> Layout:
        layout = layout_of(kind)
        if layout is None or layout.form is not form or issubclass(kind, (*_NEVER_BUILT, tuple)):
            raise ValueError(f"a {kind.__name__} cannot be built as a {form.name}")
        return layout

    def _blank(self, kind: Any, extra: list[Any]) -> Any:
        """A new object with nothing in it, except for the defaults of its transient fields."""
        value = kind.__new__(kind)
        if isinstance(value, deque):
            deque.__init__(value, (), *extra)
        elif isinstance(value, defaultdict):
            value.default_factory = self.decode(*extra)
        for name, default in _defaults(kind, transient_fields(kind)).items():
            set_unchecked(value, name, default)
        return value

    def _fill(self, value: object, layout: Layout, contents: Any) -> None:
        self.mementos.add(value, layout, contents)
        if layout.write:
            layout.write(value, contents)
        else:
            for name, field in contents.items():
                set_unchecked(value, name, field)

    def _contents(self, kind: type, layout: Layout, data: Any, counterpart: Any) -> Any:
        """What the memento of a holder of other values is to have."""
        if layout.form is Form.CUSTOM:
            return self.decode(data)
        if layout.form is Form.RECORD:
            return self._fields(kind, data, {} if counterpart is None else layout.read(counterpart))
        if layout.form is Form.MAPPING:
            others = dict(counterpart or {})
            pairs = zip(map(self.decode, data[::2]), data[1::2], strict=True)
            return {key: self.decode(each, others.get(key)) for key, each in pairs}
        items = self._items(data, counterpart if layout.form is Form.SEQUENCE else None)
        if layout.form is Form.SET or kind is bytearray:
            (set if layout.form is Form.SET else bytes)(items)  # Raises now for what would fail in a restore.
        return items

    def _items(self, data: list[Any], counterpart: Any) -> tuple[Any, ...]:
        """In a sequence of the same length, each item's counterpart is the one in its place."""
        if isinstance(counterpart, tuple | list | deque) and len(counterpart) == len(data):
            return tuple(map(self.decode, data, counterpart))
        return tuple(map(self.decode, data))

    def _fields(self, kind: type, data: dict[str, Any], counterparts: dict[str, Any]) -> dict[str, Any]:
        left_out, slots = transient_fields(kind), slot_names(kind)
        contents = {}
        for name, each in data.items():
            is_field = name in slots or (kind.__dictoffset__ and not name.startswith("__"))
            if is_field and name not in left_out and not isinstance(getattr(kind, name, None), property):
                contents[name] = self.decode(each, counterparts.get(name))
            elif not self.is_lenient:
                raise SnapshotError(f"{kind.__name__} has no field called {name}")
        if is_dataclass(kind):
            missing = {field.name for field in fields(kind)} - contents.keys() - left_out
            contents |= _defaults(kind, missing) if missing else {}
            if lacking := sorted(
                each.name for each in fields(kind) if each.init and each.name in missing - contents.keys()
            ):
                raise SnapshotError(f"a {kind.__name__} lacks its {lacking[0]}")
        if issubclass(kind, Checked):
            check_fields(kind, contents)
        check_limits(kind, contents)
        return contents


def _defaults(kind: type, names: Any) -> dict[str, Any]:
    """The default values of those of a dataclass's named fields that have one."""
    defaults = {}
    for field in fields(kind) if names and is_dataclass(kind) else ():
        if field.name in names and field.default is not MISSING:
            defaults[field.name] = field.default
        elif field.name in names and field.default_factory is not MISSING:
            defaults[field.name] = field.default_factory()
    return defaults
