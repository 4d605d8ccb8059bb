"""One system's background jobs, one for each column, started in order of priority."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import Any, Generic, TypeVar

import numpy as np

from components.voxels.grid import ColumnKey
from systems.core.work_budget import MAX_JOBS_IN_FLIGHT
from systems.core.workers import Workers
from systems.shared.chunks.priority import column_priorities

T = TypeVar("T")
RANKINGS_PER_BACKLOG = 64
"""Ranking is slow with thousands waiting, so each ranking picks at least one in this many of them."""


class ColumnJobs(Generic[T]):
    """The columns that one system has work for: those waiting, and the few handed to the workers.

    Few are handed over at a time, so that the order follows the player as they move and turn.
    """

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._waiting: set[ColumnKey] = set()
        self._running: dict[ColumnKey, Future[T]] = {}
        self._done: deque[tuple[ColumnKey, Future[T]]] = deque()
        """Finished jobs. The workers append them, so that running jobs need not be polled on each tick."""
        self._next: list[tuple[float, ColumnKey]] = []
        """The priority and key of the columns that the last ranking put first, and that have yet to start."""

    def __len__(self) -> int:
        return len(self._waiting) + len(self._running)

    def __contains__(self, key: ColumnKey) -> bool:
        return key in self._waiting or key in self._running

    def __getstate__(self) -> tuple[Any, ...]:
        """For a snapshot, in which the jobs that the workers have are waiting again."""
        return self._workers, frozenset(self._waiting.union(self._running)), tuple(self._next)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        for future in vars(self).get("_running", {}).values():
            future.cancel()
        self._workers, waiting, upcoming = state
        self._waiting, self._next = set(waiting), list(upcoming)
        self._running, self._done = {}, deque()

    def request(self, key: ColumnKey) -> None:
        """Queue a column. If its job has already started, that job is stale, and its result is dropped."""
        self.cancel(key)
        self._waiting.add(key)

    def cancel(self, key: ColumnKey) -> None:
        self._waiting.discard(key)
        if future := self._running.pop(key, None):
            future.cancel()

    def start(
        self,
        prepare: Callable[[ColumnKey], Callable[[], T] | None],
        limit: int = MAX_JOBS_IN_FLIGHT,
        finishing: int = MAX_JOBS_IN_FLIGHT,
    ) -> None:
        """Start up to `limit` jobs, the most urgent first.

        `prepare` runs on this thread. It takes a snapshot of a column's inputs and returns the function for
        a worker to run, or None to drop the column from the queue.
        With no threads, only as many are started as the caller is `finishing` on this tick. Then no job is
        half done between two ticks, where a snapshot could not copy it.
        """
        if not self._workers.has_threads:
            limit = min(limit, finishing)
        room = MAX_JOBS_IN_FLIGHT - len(self._running)
        # Ranking every waiting column is worth it only for a good batch.
        if not self._waiting or room < min(MAX_JOBS_IN_FLIGHT // 2, len(self._waiting)):
            return
        if not self._next:
            self._next = self._most_urgent(max(room, len(self._waiting) // RANKINGS_PER_BACKLOG))
        room = min(room, limit)
        batch, self._next = self._next[:room], self._next[room:]
        for priority, key in batch:
            if key in self._waiting:
                self._waiting.remove(key)
                if work := prepare(key):
                    job = self._workers.submit(priority, work)
                    self._running[key] = job
                    job.add_done_callback(partial(self._on_done, key))

    def finished(self, limit: int) -> Iterator[tuple[ColumnKey, T]]:
        """Take up to `limit` results, skipping those of jobs that have since been cancelled or replaced."""
        if self._running:
            self._workers.run_here(limit)
        while self._done and limit:
            key, job = self._done.popleft()
            if self._running.get(key) is job:
                limit -= 1
                yield key, self._running.pop(key).result()

    def _most_urgent(self, count: int) -> list[tuple[float, ColumnKey]]:
        """The priorities and keys of the first `count` waiting columns, in order."""
        keys = list(self._waiting)
        priorities = column_priorities(keys)
        # All that tie for the last place are sorted, so that the order of the set decides nothing.
        first = np.flatnonzero(priorities <= np.sort(priorities)[:count][-1])
        first_keys = [keys[index] for index in first]
        return sorted(zip(priorities[first].tolist(), first_keys, strict=True))[:count]

    def _on_done(self, key: ColumnKey, job: Future[T]) -> None:
        """Runs on the thread that finished the job."""
        if not job.cancelled():
            self._done.append((key, job))
