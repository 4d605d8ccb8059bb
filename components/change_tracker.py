"""Change detection: finding which of many pieces of data have changed, without looking closely at the rest.

A mod may keep hold of a chest's slots, or of a list inside a component, and change it at any time. Nothing
tells the game. Packing every value again to compare it would be far too slow, so two quicker ways are used:

- A `Checked` object reports its own assignments (the observer pattern), and costs nothing until then.
- A list, dict, set or vector is compared with a shallow copy. The copy holds the very same objects, so the
  comparison is one of pointers. Hundreds are compared at once, as two lists, in a loop that runs in C.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache, partial
from itertools import compress
from operator import attrgetter, ne
from typing import Any, Generic, TypeVar

from pyglm import glm

from components.checked import Checked, observers
from components.players.inventory import ItemStack

K = TypeVar("K", bound=Hashable)
VECTOR_TYPES = (glm.dvec2, glm.dvec3, glm.dvec4, glm.vec2, glm.vec3, glm.vec4, glm.ivec2, glm.ivec3)
PAGE_LENGTH = 256
"""About how many containers are compared at once. Only a page that differs is searched."""
MAX_EMPTY_PER_PAGE = 2048
MAX_EMPTY_PER_CHECK = 4096
"""A stack is an immutable value, so its empty data should stay empty. In case a mod writes there anyway,
these are checked too, but in turns if there are more than this."""
_IMMUTABLE_TYPES = frozenset({type(None), bool, int, float, str, bytes})


@dataclass(slots=True)
class _Parts:
    """Everything inside some values that can change."""

    checked: list[Checked] = field(default_factory=list)
    containers: list[Any] = field(default_factory=list)
    copies: list[Any] = field(default_factory=list)
    """A shallow copy of each of `containers`."""
    empty: list[Any] = field(default_factory=list)
    """The data of the stacks that have none. These need no copy."""
    visited: set[int] = field(default_factory=set)


@dataclass(slots=True, eq=False)
class _Page:
    """The containers of several keys, end to end. `owners` and `empty_owners` give the key of each."""

    containers: list[Any] = field(default_factory=list)
    copies: list[Any] = field(default_factory=list)
    owners: list[Any] = field(default_factory=list)
    empty: list[Any] = field(default_factory=list)
    empty_owners: list[Any] = field(default_factory=list)
    keys_left: int = 0


@dataclass(slots=True)
class _Watch:
    """Where one key's parts are kept, so that they can be taken out again."""

    values: tuple[object, ...]
    page: _Page
    containers: range
    empty: range
    checked: list[Checked]
    observer: Callable[[], object]


class _Fields:
    """A mutable dataclass that is not `Checked`, made to compare like a tuple of its fields' values."""

    def __init__(self, value: object, read: Callable[[object], tuple[Any, ...]]) -> None:
        self._value = value
        self._read = read

    def __eq__(self, copy: object) -> bool:
        return self._read(self._value) == copy


class ChangeTracker(Generic[K]):
    """Watches some values under each key. A change to a value that is equal, such as 1 to 1.0, is missed."""

    def __init__(self) -> None:
        self._watches: dict[K, _Watch] = {}
        self._pages = [_Page()]
        self._assigned: set[K] = set()
        """The keys whose `Checked` objects have reported."""
        self._checks = 0

    def __getstate__(self) -> tuple[Any, ...]:
        """For a snapshot: what is watched, and which of it has changed."""
        watched = tuple((key, watch.values) for key, watch in self._watches.items())
        return watched, frozenset(self._find_changed()), self._checks

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if vars(self):
            self.clear()
        ChangeTracker.__init__(self)
        watched, changed, self._checks = state
        for key, values in watched:
            self.watch(key, values)
        self._assigned.update(changed)

    def watch(self, key: K, values: Iterable[object]) -> None:
        """Watch values and all that is in them, from how they are now."""
        self.forget(key)
        values = tuple(values)
        parts = _Parts()
        _find_parts(values, parts)

        page = self._pages[-1]
        if len(page.containers) >= PAGE_LENGTH or len(page.empty) >= MAX_EMPTY_PER_PAGE:
            page = _Page()
            self._pages.append(page)
        page.keys_left += 1
        containers = _extend(page.containers, parts.containers)
        page.copies += parts.copies
        page.owners += [key] * len(containers)
        empty = _extend(page.empty, parts.empty)
        page.empty_owners += [key] * len(empty)

        observer = partial(self._assigned.add, key)
        for each in parts.checked:
            observers.setdefault(id(each), []).append(observer)
        self._watches[key] = _Watch(values, page, containers, empty, parts.checked, observer)

    def forget(self, key: K) -> None:
        """Stop watching a key, if it is watched."""
        if (watch := self._watches.pop(key, None)) is None:
            return
        self._assigned.discard(key)
        for each in watch.checked:
            others = [other for other in observers.pop(id(each), ()) if other is not watch.observer]
            if others:
                observers[id(each)] = others
        # Blanking the entries leaves those of the other keys where they are.
        page = watch.page
        for index in watch.containers:
            page.containers[index] = page.copies[index] = None
        for index in watch.empty:
            page.empty[index] = None
        page.keys_left -= 1
        if not page.keys_left:
            self._pages = [other for other in self._pages if other is not page] or [_Page()]

    def changed(self) -> set[K]:
        """The keys whose values have changed since they were last given to `watch`."""
        self._checks += 1
        return self._find_changed()

    def _find_changed(self) -> set[K]:
        found = set(self._assigned)
        turns = sum(len(page.empty) for page in self._pages) // MAX_EMPTY_PER_CHECK + 1
        for number, page in enumerate(self._pages):
            try:
                if page.containers != page.copies:
                    found.update(compress(page.owners, map(ne, page.containers, page.copies)))
            except Exception:  # A mod's value may refuse to be compared, as a numpy array does.
                found.update(key for key in page.owners if key in self._watches)
            if (number + self._checks) % turns == 0 and any(page.empty):
                found.update(compress(page.empty_owners, page.empty))
        return found

    def clear(self) -> None:
        """Stop watching everything. Call it when finished, or `observers` would keep the tracker alive."""
        for key in list(self._watches):
            self.forget(key)


def _extend(items: list[Any], more: list[Any]) -> range:
    """Add to a list, and return the indices that were added."""
    start = len(items)
    items += more
    return range(start, len(items))


def _find_parts(values: Iterable[Any], parts: _Parts) -> None:
    """Search some values, depth first, for all that can change."""
    waiting = list(values)
    while waiting:
        value = waiting.pop()
        kind = type(value)
        if kind in _IMMUTABLE_TYPES:
            continue
        if kind is ItemStack and not value.data:  # By far the commonest.
            parts.empty.append(value.data)
        elif id(value) not in parts.visited:
            parts.visited.add(id(value))
            waiting += _note(value, parts)


def _note(value: Any, parts: _Parts) -> Iterable[Any]:
    """Add one value to `parts` if it can change, and return the values that are inside it."""
    copy: Any = None
    inside: Iterable[Any] = ()
    kind: type = type(value)
    if reader := _field_reader(kind):
        inside = reader(value)
        if isinstance(value, Checked):
            parts.checked.append(value)
        elif not value.__dataclass_params__.frozen:
            value, copy = _Fields(value, reader), inside
    elif isinstance(value, dict):
        copy = dict(value)
        inside = copy.values()
    elif isinstance(value, list):
        inside = copy = list(value)
    elif isinstance(value, tuple):
        inside = value
    elif isinstance(value, (set, bytearray, *VECTOR_TYPES)):
        copy = kind(value)
    elif names := getattr(value, "__struct_fields__", None):  # A msgspec struct.
        reader = _tuple_getter(names)
        inside = reader(value)
        value, copy = _Fields(value, reader), inside
    if copy is not None:
        parts.containers.append(value)
        parts.copies.append(copy)
    return inside


@cache
def _field_reader(kind: type) -> Callable[[Any], tuple[Any, ...]] | None:
    """A function that gives the saved fields of a dataclass's instance. None for any other class."""
    if not is_dataclass(kind):
        return None
    return _tuple_getter([each.name for each in fields(kind) if each.metadata.get("saved", True)])


def _tuple_getter(names: list[str]) -> Callable[[Any], tuple[Any, ...]]:
    if len(names) > 1:
        return attrgetter(*names)
    return lambda value: tuple(getattr(value, name) for name in names)  # `attrgetter` would give no tuple.
