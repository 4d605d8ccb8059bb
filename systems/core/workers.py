"""Worker threads, and the bookkeeping of one system's jobs on them."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import count
from math import inf
from queue import PriorityQueue
from threading import Event, Thread
from time import perf_counter
from typing import Any, Generic, TypeVar

from components.grid import ColumnKey
from systems.core.urgency import urgency

T = TypeVar("T")
Job = tuple[Future[Any], Callable[[], Any]]


class Workers:
    """Runs jobs, lowest priority number first. A job touches neither esper nor GL.

    With no threads, jobs wait until `run_here` is called, so a test decides exactly what has run.
    """

    def __init__(self, threads: int) -> None:
        self._queue: PriorityQueue[tuple[float, int, Job | None]] = PriorityQueue()
        self._order = count()
        self.may_work = Event()
        """Clear it to keep jobs from starting, so that a tick does not have to share the GIL."""
        self.may_work.set()
        self.deadline, self.waited = inf, False
        """A server sets the moment from which its tick is running late, and learns if that held work up."""
        self._threads = [Thread(target=self._serve, name="worker", daemon=True) for _ in range(threads)]
        for thread in self._threads:
            thread.start()

    @property
    def waiting(self) -> int:
        """The jobs that have yet to start."""
        return self._queue.qsize()

    def put_off(self) -> bool:
        """Ask before handing out jobs or taking results. True means to leave that for a quieter tick."""
        self.waited = perf_counter() > self.deadline
        return self.waited

    def submit(self, priority: float, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._queue.put((priority, next(self._order), (future, work)))
        return future

    def run_here(self, jobs: int) -> None:
        """Run some jobs on the calling thread, if there are no others to run them."""
        while jobs and not self._threads and not self._queue.empty():
            if job := self._queue.get()[2]:
                jobs -= _run(*job)

    def close(self) -> None:
        """Stop the threads once their current jobs end. Waiting jobs never run."""
        self.may_work.set()
        for _ in self._threads:
            self._queue.put((-inf, next(self._order), None))
        for thread in self._threads:
            thread.join()

    def _serve(self) -> None:
        while job := self._queue.get()[2]:
            self.may_work.wait()
            _run(*job)


def _run(future: Future[T], work: Callable[[], T]) -> bool:
    if not future.set_running_or_notify_cancel():
        return False
    try:
        future.set_result(work())
    except Exception as error:  # Raised again on the main thread, when the result is taken.
        future.set_exception(error)
    return True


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
            ranks = urgency(keys)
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
