"""A thread pool with a priority queue, for the work that is too slow for a tick."""

from collections.abc import Callable
from concurrent.futures import Future
from itertools import count
from math import inf
from queue import PriorityQueue
from threading import Event, Thread, local
from typing import Any, TypeVar

from components.transient import transient
from systems.core.work_budget import WorkBudget

T = TypeVar("T")
Job = tuple[Future[Any], Callable[[], Any]]
MAX_PAUSE_SECONDS = 0.02
"""The longest that `give_way` waits."""
_this_thread = local()


@transient()
class Workers:
    """Runs jobs, lowest priority number first. A job touches neither esper nor GL.

    With no threads, jobs wait until `run_here` is called, so a test decides exactly what has run.
    """

    def __init__(self, threads: int) -> None:
        self.budget = WorkBudget()
        """The world's `WorkBudget` service, which says how many jobs a system may hand out on a tick."""
        self.may_work = Event()
        """Clear this to keep jobs from starting, so that a tick does not have to share the GIL."""
        self.may_work.set()
        self._queue: PriorityQueue[tuple[float, int, Job | None]] = PriorityQueue()
        """Priority, order of submission (which breaks ties), and a job, or None to stop a thread."""
        self._order = count()
        self._threads = [Thread(target=self._serve, name="worker", daemon=True) for _ in range(threads)]
        for thread in self._threads:
            thread.start()

    @property
    def waiting(self) -> int:
        """The number of jobs that have yet to start."""
        return self._queue.qsize()

    @property
    def has_threads(self) -> bool:
        return bool(self._threads)

    def submit(self, priority: float, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._queue.put((priority, next(self._order), (future, work)))
        return future

    def run_here(self, jobs: int) -> None:
        """Run up to `jobs` jobs on the calling thread. Does nothing if the pool has threads of its own."""
        while jobs and not self._threads and not self._queue.empty():
            _, _, job = self._queue.get()
            if job and _run(*job):
                jobs -= 1

    def close(self) -> None:
        """Stop the threads once their current jobs end. Waiting jobs never run."""
        self.may_work.set()
        for _ in self._threads:
            self._queue.put((-inf, next(self._order), None))
        for thread in self._threads:
            thread.join()

    def _serve(self) -> None:
        while True:
            _, _, job = self._queue.get()
            if job is None:
                return
            self.may_work.wait()
            _this_thread.may_work = self.may_work
            _run(*job)


def give_way() -> None:
    """On a worker, wait while a server's tick is running. A long job of plain Python calls this often.

    Otherwise the job would take the GIL at each of the tick's socket calls.
    """
    may_work: Event | None = getattr(_this_thread, "may_work", None)
    if may_work and not may_work.wait(MAX_PAUSE_SECONDS):
        _this_thread.may_work = None  # The tick may be waiting for this very job, so it pauses no more.


def _run(future: Future[T], work: Callable[[], T]) -> bool:
    """Run a job and put its outcome in its future. Returns False if the job had been cancelled."""
    if not future.set_running_or_notify_cancel():
        return False
    try:
        future.set_result(work())
    except Exception as error:  # Raised again on the main thread, when the result is taken.
        future.set_exception(error)
    return True
