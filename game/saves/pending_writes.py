"""A write-behind buffer, which holds changes in memory until the saving thread has put them on disk."""

from collections.abc import Mapping
from threading import Lock
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class PendingWrites(Generic[K, V]):
    """The newest unsaved value for each key. Safe on any thread.

    A value stays until a save that held it has been committed. So a failed save loses nothing,
    and a reader who looks here first and then in the file never misses it.
    """

    def __init__(self) -> None:
        self._values: dict[K, V] = {}
        self._lock = Lock()

    def put(self, key: K, value: V) -> None:
        with self._lock:
            self._values[key] = value

    def get(self, key: K) -> V | None:
        return self._values.get(key)

    def copy(self) -> dict[K, V]:
        with self._lock:
            return dict(self._values)

    def mark_saved(self, saved: Mapping[K, V]) -> None:
        """Drop the values that a save has committed, but keep any that were replaced while it ran."""
        with self._lock:
            for key, value in saved.items():
                if key in self._values and self._values[key] is value:
                    del self._values[key]
