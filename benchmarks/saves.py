"""What a world file costs: bytes, and opening time as it grows."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from game.testing import Sandbox

ROW_COLUMNS = 100
SMALL_WORLD_COLUMNS = 2000


def size(seed: int) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        _grow(path := Path(folder, "benchmark.world"), seed, range(SMALL_WORLD_COLUMNS // ROW_COLUMNS))
        return {"World file, bytes a column": path.stat().st_size / SMALL_WORLD_COLUMNS}


def opening(seed: int) -> dict[str, float]:
    figures, rows = {}, 0
    with TemporaryDirectory() as folder:
        for columns in (SMALL_WORLD_COLUMNS, 10 * SMALL_WORLD_COLUMNS):
            path = Path(folder, "benchmark.world")
            _grow(path, seed, range(rows, columns // ROW_COLUMNS))
            rows = columns // ROW_COLUMNS
            figures[f"Opening a world of {columns:,} columns, ms"] = median(_open(path) for _ in range(9))
    return figures


def _grow(path: Path, seed: int, rows: range) -> None:
    with Sandbox([], seed=seed, world=path) as box:
        for z in rows:
            for x in range(ROW_COLUMNS):
                box.world.blocks.require((x, z))
            box.world.blocks.detach(list(box.world.blocks.chunks))
            box.save()


def _open(path: Path) -> float:
    """The time until a stored block can be read."""
    began = time.perf_counter()
    with Sandbox([], world=path) as box:
        box.world.blocks.require((50, 10))
        return (time.perf_counter() - began) * 1000
