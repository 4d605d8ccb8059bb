"""Remembering a graph of objects, so that it can be put back in place. This is the memento pattern.

A *memento* is a shallow copy of one object's contents. To restore, each object is given its old contents
again, and no new object is made. So whatever holds one of them, be it a system, a mod's closure or a test,
still holds the right one, and two fields that shared an object still share it.
"""

from collections import defaultdict
from collections.abc import Iterable, Set
from itertools import chain, repeat
from typing import Any

from game.snapshots.errors import SnapshotError
from game.snapshots.layouts import Form, Layout, layout_of

_PLAIN_TYPES = frozenset({type(None), bool, int, float, str, bytes})
_NOT_COPIED = (Form.CONSTANT, Form.OUTSIDE)


class Mementos:
    """The contents that some objects had at one moment."""

    def __init__(self) -> None:
        self._by_id: dict[int, tuple[Any, Layout, Any]] = {}
        """Each object, with its layout and its contents. Holding it keeps its `id` from being used again."""

    def remember(self, values: Iterable[object], but_not: Set[int]) -> None:
        """Search breadth-first from some values, and copy all that is found. `but_not` has `id`s to skip."""
        level = list(values)
        while level:
            # Values of one type are copied together, in loops that run in C.
            by_type = defaultdict(list)
            for value in [each for each in level if type(each) not in _PLAIN_TYPES]:
                by_type[type(value)].append(value)
            level = list(chain.from_iterable(by_type.pop(tuple, ())))
            for kind, alike in by_type.items():
                new = {
                    key: each for each in alike if (key := id(each)) not in self._by_id and key not in but_not
                }
                if new:
                    level += self._copy(new, layout_of(kind))

    def _copy(self, values: dict[int, Any], layout: Layout | None) -> Iterable[Any]:
        """Make mementos of some values of one type, which are given by `id`. Returns what is inside them."""
        if layout is None:
            raise self._refusal(next(iter(values.values())))
        if layout.form in _NOT_COPIED:
            return ()
        contents = list(map(layout.read, values.values()))
        self._by_id.update(zip(values, zip(values.values(), repeat(layout), contents), strict=True))
        return chain.from_iterable(map(layout.inside, contents))

    def add(self, value: object, layout: Layout, contents: object) -> None:
        """Say what contents an object is to be given."""
        self._by_id[id(value)] = value, layout, contents

    def has(self, value: object) -> bool:
        return id(value) in self._by_id

    def contents_of(self, value: object, layout: Layout) -> Any:
        """What an object held at that moment. For one that was not copied, it is what it holds now."""
        memento = self._by_id.get(id(value))
        return memento[2] if memento else layout.read(value)

    def fields_of(self, value: object) -> Any:
        """As `contents_of`, for an object that is known to have been copied."""
        return self._by_id[id(value)][2]

    def put_back(self) -> None:
        """Give every object its contents again."""
        custom = []
        custom_form = Form.CUSTOM  # Looking up an enum's member is slow.
        for value, layout, contents in self._by_id.values():
            if layout.form is custom_form:
                custom.append((value, layout, contents))
            elif layout.write:
                layout.write(value, contents)
        # A `__setstate__` may look inside its state, so these come last, and the innermost first.
        for value, layout, contents in reversed(custom):
            if layout.write:
                layout.write(value, contents)

    def _refusal(self, value: object) -> SnapshotError:
        return SnapshotError(
            f"{self._holder_of(value)} holds a {type(value).__name__}, which a snapshot cannot copy: "
            "keep plain data there, or mark the field with @transient"
        )

    def _holder_of(self, value: object) -> str:
        """The nearest field that leads to a value, such as `MySystem.searches`."""
        for holder, layout, contents in reversed(self._by_id.values()):
            if layout.form is Form.RECORD:
                for name, field in contents.items():
                    if _is_among(value, [field]):
                        return f"{type(holder).__name__}.{name}"
            elif _is_among(value, layout.inside(contents)):
                value = holder  # A holder was found before what it holds, so the search goes on backwards.
        return "A component or a mod's storage"


def _is_among(value: object, values: Iterable[Any]) -> bool:
    return any(each is value or (type(each) is tuple and _is_among(value, each)) for each in values)
