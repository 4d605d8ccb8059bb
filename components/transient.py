"""Marking what is no part of the simulation's state, such as a cache, or what only drawing needs."""

from collections.abc import Callable
from typing import TypeVar

C = TypeVar("C", bound=type)
_MARK = "_transient_fields"


def transient(*fields: str) -> Callable[[C], C]:
    """Decorate a class to leave some of its fields out of snapshots and digests, or with none, all of it.

    Restoring a snapshot leaves them as they are. A system that must refresh one does so in `after_restore`.
    """
    if not all(isinstance(name, str) for name in fields):
        raise TypeError('transient needs its brackets, as in @transient() or @transient("cache")')

    def mark(kind: C) -> C:
        setattr(kind, _MARK, frozenset(fields))
        return kind

    return mark


def transient_fields(kind: type) -> frozenset[str]:
    """The fields that a class and its bases have marked."""
    return frozenset[str]().union(*(vars(base).get(_MARK, ()) for base in kind.__mro__))


def is_transient(kind: type) -> bool:
    """Whether the whole of a class, or of one of its bases, is marked."""
    return any(vars(base).get(_MARK) == frozenset() for base in kind.__mro__)
