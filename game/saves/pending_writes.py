"""Changes that have not yet reached the disk."""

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
        self._turn = Lock()

    def put(self, key: K, value: V) -> None:
        with self._turn:
            self._values[key] = value

    def get(self, key: K) -> V | None:
        return self._values.get(key)

    def copy(self) -> dict[K, V]:
        with self._turn:
            return dict(self._values)

    def settle(self, saved: Mapping[K, V]) -> None:
        """Forget what was saved, unless it has been replaced since."""
        with self._turn:
            for key, value in saved.items():
                if key in self._values and self._values[key] is value:
                    del self._values[key]
