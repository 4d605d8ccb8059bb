"""How long a test waits for its Sandbox."""

import time
from statistics import median

from game.testing import Sandbox


def measure(seed: int) -> dict[str, float]:
    return {"A Sandbox over air starts, ms": median(_start_milliseconds() for _ in range(50))}


def _start_milliseconds() -> float:
    began = time.perf_counter()
    with Sandbox():
        return (time.perf_counter() - began) * 1000
