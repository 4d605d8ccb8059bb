"""The real game in a window, with default settings unless one is what is measured. It needs a display."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import luanti
from game.engine.warm_up import warm_kernels

DISTANCES = (8, 16, 32)
FINE_HORIZON = "horizon = 4096\nfine_horizon = true"


def launches(seed: int) -> dict[str, float]:
    with TemporaryDirectory() as cache:
        cold = play("launch", seed, NUMBA_CACHE_DIR=cache)
    # That game ended before it had compiled the kernels that are left until play has begun.
    warm_kernels()
    warm = play("stand", seed)
    return luanti.launch(seed) | {
        "First launch to terrain, s": cold["launch"],
        "Longest frame while it compiles, ms": cold["stall"],
        "Warm launch to terrain, s": warm["launch"],
        "Warm launch to the whole of distance 8, s": warm["whole view"],
        "Frames a second while walking": warm["walking"],
        "A tick while walking, ms": warm["tick"],
        "Frames until an edit shows, at worst": warm["edit"],
        "From saving a mod to its first frame, s": warm["reload"],
    }


def distances(seed: int) -> dict[str, float]:
    figures = {}
    for distance in DISTANCES:
        found = play("cpu", seed, f"view_distance = {distance}")
        figures[f"Distance {distance}: main-thread CPU a frame, ms"] = found["cpu"]
        figures[f"Distance {distance}: memory, MB"] = found["memory"]
    return figures


def qualities(seed: int) -> dict[str, float]:
    low, high = (play("cpu", seed, f'quality = "{quality}"') for quality in ("low", "high"))
    return {
        "Low quality: main-thread CPU a frame, ms": low["cpu"],
        "High quality: main-thread CPU a frame, ms": high["cpu"],
    }


def horizon(seed: int) -> dict[str, float]:
    without, with_it = (play("arrive", seed, settings) for settings in ("", FINE_HORIZON))
    flying = play("fly_unseen", seed, FINE_HORIZON, mode="creative")
    return {
        "From arriving to a whole fine horizon, s": with_it["filled"],
        "Memory for a fine horizon, MB": with_it["memory"] - without["memory"],
        "Flying with it: longest frame, ms": flying["longest"],
        "Flying with it: least horizon, blocks": flying["horizon"],
    }


def flight(seed: int) -> dict[str, float]:
    found = play("fly", seed, mode="creative")
    return {
        "Flying: blocks a second": found["speed"],
        "Flying: median frame, ms": found["median"],
        "Flying: 99th-percentile frame, over the median": found["99th"] / found["median"],
        "Flying: longest frame, ms": found["longest"],
        "Flying: most holes within 4 columns": found["holes"],
    }


def journey(seed: int) -> dict[str, float]:
    found = play("far", seed, mode="creative")
    return {f"Memory after {blocks:,} blocks, MB": found[f"after {blocks}"] for blocks in (2500, 10_000)}


def evening(seed: int) -> dict[str, float]:
    found = play("linger", seed, mode="creative")
    return {
        f"Memory after {minutes} minutes in the window, MB": found[f"after {minutes}"] for minutes in (2, 12)
    }


def play(
    scene: str, seed: int, settings: str = "", mode: str = "survival", **variables: str
) -> dict[str, float]:
    return play_with(sys.executable, Path.cwd(), scene, seed, settings, mode, **variables)


def play_with(
    python: str,
    folder: Path,
    scene: str,
    seed: int,
    settings: str = "",
    mode: str = "survival",
    **variables: str,
) -> dict[str, float]:
    """With any interpreter, started in a folder that holds `benchmarks`."""
    with TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text(settings)
        env = os.environ | variables | {"BLOCKWRIGHT_HOME": home, "LAUNCHED": str(time.time())}
        # As on anyone's computer, Python keeps what it has compiled.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        start = [python, "-c", "from benchmarks.stopwatch import main; main()"]
        command = [*start, scene, "run", f"--seed={seed}", f"--mode={mode}"]
        figures: dict[str, float] = json.loads(
            subprocess.check_output(command, cwd=folder, env=env, timeout=1000)
        )
    return figures
