"""What a world file costs: bytes, opening time as it grows, and the main thread's part of a save."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from game.testing import Sandbox

ROW = 100


def measure(seed: int) -> dict[str, float]:
    figures, rows = {}, 0
    with TemporaryDirectory() as folder:
        path = Path(folder, "benchmark.world")
        for columns in (2_000, 20_000):
            with Sandbox([], seed=seed, world=path) as box:
                for z in range(rows, rows := columns // ROW):
                    for x in range(ROW):
                        box.world.blocks.require((x, z))
                    box.world.blocks.detach(list(box.world.blocks.chunks))
                    box.save()
            figures[f"Opening a world of {columns:,} columns, ms"] = median(_open(path) for _ in range(9))
        figures["World file, bytes a column"] = path.stat().st_size / columns
    return figures


def _open(path: Path) -> float:
    """The time until a stored block can be read."""
    began = time.perf_counter()
    with Sandbox([], world=path) as box:
        box.world.blocks.require((50, 10))
        return (time.perf_counter() - began) * 1000
