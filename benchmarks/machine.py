"""How fast the machine is, and how much of its memory a process has."""

import re
import time
from pathlib import Path
from statistics import quantiles
from timeit import repeat


def yardstick(seed: int) -> dict[str, float]:
    """Work that has nothing to do with the game, for comparing one machine's timings with another's."""
    seconds = repeat("sum(n * n for n in range(100_000))", timer=time.process_time, repeat=300, number=1)
    deciles = quantiles(seconds, n=10)
    return {
        "Yardstick: a fixed Python loop, median CPU-ms": deciles[4] * 1000,
        "Yardstick: its 90th percentile, over its 10th": deciles[-1] / deciles[0],
    }


def resident_megabytes(process: int | str = "self") -> float:
    [kilobytes] = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(kilobytes) / 1024
