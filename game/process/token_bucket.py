"""Rate limiting with a token bucket.

The bucket fills with tokens at a steady rate, up to its size, and each action takes one. So a short burst of
actions is allowed, but in the long run they cannot outpace the rate.
"""

import time


class TokenBucket:
    """It begins full, gains `rate` tokens a second, and holds at most `burst`."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._tokens = burst
        self._last_refill = time.monotonic()

    def take(self, count: float = 1) -> bool:
        """Take `count` tokens if there are enough, and say whether there were. A negative count adds some."""
        now = time.monotonic()
        self._tokens = min(self._tokens + (now - self._last_refill) * self._rate, self._burst)
        self._last_refill = now
        if self._tokens < count:
            return False
        self._tokens -= count
        return True
