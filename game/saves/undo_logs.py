"""Undo logs: what some stored values were before they changed, so that a snapshot can have them back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar
from weakref import WeakSet

K = TypeVar("K")
V = TypeVar("V")


@dataclass(eq=False)
class UndoLog(Generic[K, V]):
    before: dict[K, V] = field(default_factory=dict)
    """For each key that has changed since the log began, the value that it had then."""


class UndoLogs(Generic[K, V]):
    """Each log is kept up for as long as anything else holds it. With none, this costs nothing."""

    def __init__(self) -> None:
        self._logs = WeakSet[UndoLog[K, V]]()

    def __bool__(self) -> bool:
        return bool(self._logs)

    def begin(self) -> UndoLog[K, V]:
        log = UndoLog[K, V]()
        self._logs.add(log)
        return log

    def note(self, key: K, current: Callable[[], V]) -> None:
        """Call this just before a value changes. `current` is asked only if some log lacks the key."""
        if self._logs and (lacking := [log for log in self._logs if key not in log.before]):
            value = current()
            for log in lacking:
                log.before[key] = value
