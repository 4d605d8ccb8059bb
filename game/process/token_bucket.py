"""Limiting how often something may be done."""

import time


class TokenBucket:
    """A token bucket: it fills at `rate` a second, up to `burst`."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._then = burst, time.monotonic()

    def take(self, count: float = 1) -> bool:
        """Spend some, if there is enough. A negative count gives some back."""
        now = time.monotonic()
        self._left, self._then = min(self._left + (now - self._then) * self._rate, self._burst), now
        if enough := self._left >= count:
            self._left -= count
        return enough
