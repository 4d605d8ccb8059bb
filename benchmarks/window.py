"""The real game in a window: launch times, and the cost of a tick while walking. It needs a display."""

import json
import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory


def measure(seed: int) -> dict[str, float]:
    with TemporaryDirectory() as cache:
        cold, warm = _play(seed, cache), _play(seed, cache)
    return {
        "First launch to terrain, s": cold["launch"],
        "Longest frame while it compiles, ms": cold["stall"],
        "Warm launch to terrain, s": warm["launch"],
        "A tick while walking, ms": warm["tick"],
        "Frames a second while walking": warm["frames"],
        "Frames until an edit shows, at worst": warm["edit"],
        "From saving a mod to its first frame, s": warm["reload"],
    }


def _play(seed: int, cache: str) -> dict[str, float]:
    with TemporaryDirectory() as home:
        env = os.environ | {"BLOCKWRIGHT_HOME": home, "NUMBA_CACHE_DIR": cache, "LAUNCHED": str(time.time())}
        command = [
            sys.executable,
            "-c",
            "from benchmarks.stopwatch import main; main()",
            "run",
            f"--seed={seed}",
        ]
        figures: dict[str, float] = json.loads(subprocess.check_output(command, env=env, timeout=150))
    return figures
