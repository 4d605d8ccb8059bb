"""Random numbers that are the same on every machine."""

from zlib import crc32

import numpy as np

from tools.sounds.signal import Signal


class RandomStream:
    """A stream seeded by a sound's name, so that editing one sound leaves the others as they are.

    numpy promises a stable stream for its bit generators but not for `Generator`'s distributions,
    so everything here is derived from raw bits.
    """

    def __init__(self, name: str) -> None:
        self._bits = np.random.PCG64(crc32(name.encode()))

    def many(self, count: int, low: float = 0.0, high: float = 1.0) -> Signal:
        mantissas = self._bits.random_raw(count) >> np.uint64(11)
        return low + (high - low) * mantissas.astype(np.float64) / 2**53

    def between(self, low: float, high: float) -> float:
        return float(self.many(1, low, high)[0])

    def near(self, value: float, spread: float = 0.08) -> float:
        return value * self.between(1 - spread, 1 + spread)
