"""One system's background jobs, one for each column, started in order of priority."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import Generic, TypeVar

from components.voxels.grid import ColumnKey
from systems.core.workers import Workers
from systems.shared.chunks.priority import column_priorities

T = TypeVar("T")


class ColumnJobs(Generic[T]):
    """The columns that one system has work for: those waiting, and the few handed to the workers.

    Few are handed over at a time, so that the order follows the player as they move and turn.
    """

    IN_FLIGHT = 32
    RANKED_SHARE = 64
    """With thousands waiting, one ranking serves for the first of every so many."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._waiting: set[ColumnKey] = set()
        self._running: dict[ColumnKey, Future[T]] = {}
        self._done: deque[tuple[ColumnKey, Future[T]]] = deque()
        """The workers add to it, which spares asking each running job on each tick."""
        self._next: list[tuple[float, ColumnKey]] = []

    def __len__(self) -> int:
        return len(self._waiting) + len(self._running)

    def __contains__(self, key: ColumnKey) -> bool:
        return key in self._waiting or key in self._running

    def request(self, key: ColumnKey) -> None:
        """Ask for a job. One that has already started is stale, and its result is dropped."""
        self.cancel(key)
        self._waiting.add(key)

    def cancel(self, key: ColumnKey) -> None:
        self._waiting.discard(key)
        if future := self._running.pop(key, None):
            future.cancel()

    def start(self, prepare: Callable[[ColumnKey], Callable[[], T] | None], most: int = IN_FLIGHT) -> None:
        """Start the most urgent jobs. `prepare` snapshots a column's inputs, or gives None to forget it."""
        room = self.IN_FLIGHT - len(self._running)
        # Ranking every waiting column is worth it only for a good batch.
        if not self._waiting or room < min(self.IN_FLIGHT // 2, len(self._waiting)):
            return
        if not self._next:
            keys = list(self._waiting)
            ranks = column_priorities(keys)
            first = ranks.argsort(kind="stable")[: max(room, len(keys) // self.RANKED_SHARE)]
            self._next = sorted(zip(ranks[first].tolist(), (keys[index] for index in first), strict=True))
        room = min(room, most)
        batch, self._next = self._next[:room], self._next[room:]
        for rank, key in batch:
            if key in self._waiting:
                self._waiting.remove(key)
                if work := prepare(key):
                    self._running[key] = job = self._workers.submit(rank, work)
                    job.add_done_callback(partial(self._note, key))

    def finished(self, limit: int) -> Iterator[tuple[ColumnKey, T]]:
        """Take up to `limit` results."""
        if self._running:
            self._workers.run_here(limit)
        while self._done and limit:
            key, job = self._done.popleft()
            if self._running.get(key) is job:
                limit -= 1
                yield key, self._running.pop(key).result()

    def _note(self, key: ColumnKey, job: Future[T]) -> None:
        if not job.cancelled():
            self._done.append((key, job))
