"""Remembering a graph of objects, so that it can be put back in place. This is the memento pattern.

A *memento* is a shallow copy of one object's contents. To restore, each object is given its old contents
again, and no new object is made. So whatever holds one of them, be it a system, a mod's closure or a test,
still holds the right one, and two fields that shared an object still share it.
"""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple

from game.snapshots.errors import SnapshotError
from game.snapshots.layouts import Form, Layout, layout_of

_PLAIN_TYPES = frozenset({type(None), bool, int, float, str, bytes})
_NOT_COPIED = (Form.CONSTANT, Form.OUTSIDE)


class _Batch(NamedTuple):
    """Some objects of one type, with their contents. They are handled together, in loops that run in C."""

    layout: Layout
    values: list[Any]
    contents: list[Any]


class Mementos:
    """The contents that some objects had at one moment."""

    def __init__(self) -> None:
        self._batches: list[_Batch] = []
        """In the order that they were found. Holding an object keeps its `id` from being used again."""
        self._contents: dict[int, Any] = {}
        """By the object's `id`."""

    def remember(self, values: Iterable[object], but_not: Set[int]) -> None:
        """Search breadth-first from some values, and copy all that is found. `but_not` has `id`s to skip."""
        seen = self._contents
        level = list(values)
        with _no_collections():
            while level:
                by_type: dict[type, list[Any]] = defaultdict(list)
                for value in [each for each in level if type(each) not in _PLAIN_TYPES]:
                    by_type[type(value)].append(value)
                level = list(chain.from_iterable(by_type.pop(tuple, ())))
                for kind, alike in by_type.items():
                    new = {
                        key: each for each in alike if (key := id(each)) not in seen and key not in but_not
                    }
                    if new:
                        level += self._copy(new, layout_of(kind))

    def add(self, value: object, layout: Layout, contents: object) -> None:
        """Say what contents an object is to be given."""
        self._batches.append(_Batch(layout, [value], [contents]))
        self._contents[id(value)] = contents

    def classes(self) -> set[type]:
        return {type(batch.values[0]) for batch in self._batches}

    def instances_of(self, *kinds: type) -> list[Any]:
        batches = [batch for batch in self._batches if isinstance(batch.values[0], kinds)]
        return [value for batch in batches for value in batch.values]

    def has(self, value: object) -> bool:
        return id(value) in self._contents

    def contents_of(self, value: object, layout: Layout) -> Any:
        """What an object held at that moment. For one that was not copied, it is what it holds now."""
        return self._contents[id(value)] if id(value) in self._contents else layout.read(value)

    def fields_of(self, value: object) -> Any:
        """As `contents_of`, for an object that is known to have been copied."""
        return self._contents[id(value)]

    def put_back(self) -> None:
        """Give every object its contents again."""
        plain = [batch for batch in self._batches if batch.layout.form is not Form.CUSTOM]
        # A `__setstate__` may look inside its state, so these come last, and the innermost first.
        custom = [batch for batch in reversed(self._batches) if batch.layout.form is Form.CUSTOM]
        for layout, values, contents in plain + custom:
            if layout.write:
                list(map(layout.write, values, contents))

    def _copy(self, by_id: dict[int, Any], layout: Layout | None) -> Iterable[Any]:
        """Make mementos of some values of one type. Returns what is inside them."""
        values = list(by_id.values())
        if layout is None:
            raise SnapshotError(
                f"{self._holder_of(values[0])} holds a {type(values[0]).__name__}, which a snapshot cannot "
                "copy: keep plain data there, or mark the field with @transient"
            )
        if layout.form in _NOT_COPIED:
            return ()
        contents = list(map(layout.read, values))
        self._batches.append(_Batch(layout, values, contents))
        self._contents.update(zip(by_id, contents, strict=True))
        return chain.from_iterable(map(layout.inside, contents))

    def _holder_of(self, value: object) -> str:
        """The nearest field that leads to a value, such as `MySystem.searches`."""
        for layout, holders, all_contents in reversed(self._batches):
            for holder, contents in zip(holders, all_contents, strict=True):
                if not _is_among(value, layout.inside(contents)):
                    continue
                if layout.form is Form.RECORD:
                    name = next(name for name, field in contents.items() if _is_among(value, [field]))
                    return f"{type(holder).__name__}.{name}"
                value = holder  # A holder was found before what it holds, so the search goes on backwards.
        return "A component or a mod's storage"


def _is_among(value: object, values: Iterable[Any]) -> bool:
    return any(each is value or (type(each) is tuple and _is_among(value, each)) for each in values)


@contextmanager
def _no_collections() -> Iterator[None]:
    """Thousands of new copies would set the garbage collector off again and again, to find nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
