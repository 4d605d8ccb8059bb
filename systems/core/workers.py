"""A pool of worker threads, which run jobs in order of priority."""

from collections.abc import Callable
from concurrent.futures import Future
from itertools import count
from math import inf
from queue import PriorityQueue
from threading import Event, Thread
from time import perf_counter
from typing import Any, TypeVar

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
