"""Slow work, done a little between each frame and the next."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from components import GameError
from game.editing.editor import T, Work

MAX_WAITING = 16


class Jobs:
    """Runs one piece of work at a time, in the order that they were asked for."""

    def __init__(self) -> None:
        self._queue: deque[tuple[str, Work[None]]] = deque()
        self._share = 0.0

    @property
    def progress(self) -> tuple[str, float] | None:
        """The title of what is under way, and the share of it that is done."""
        return (self._queue[0][0], self._share) if self._queue else None

    def start(self, title: str, work: Work[None]) -> None:
        if len(self._queue) >= MAX_WAITING:
            raise GameError(f"{MAX_WAITING} commands are already waiting. Let them finish first.")
        self._queue.append((title, work))

    def stop(self) -> None:
        """Abandon everything but the job that is asking. What has been written stays, and can be undone."""
        self._queue = deque(job for job in self._queue if job[1].gi_running)  # type: ignore[attr-defined]

    def pump(self, deadline: float) -> None:
        while self._queue and time.perf_counter() < deadline:
            if (share := next(self._queue[0][1], None)) is None:
                self._queue.popleft()
            self._share = share or 0.0


def on_a_thread(call: Callable[[], T]) -> Work[T]:
    """Wait for something that touches neither esper nor GL. On a worker, it would hold up the terrain."""
    thread = ThreadPoolExecutor(1, "file")
    future = thread.submit(call)
    thread.shutdown(wait=False)
    while not wait([future], 0.002).done:
        yield 0.0
    return future.result()


def finish(work: Work[T], report: Callable[[float], object] = lambda share: None) -> T:
    """Do all of it now."""
    while True:
        try:
            report(next(work))
        except StopIteration as end:
            result: T = end.value
            return result
