"""The game's versions, its folders and its compiled kernels."""

import os
import platform
import shutil
from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from textwrap import fill

from game.doctor.finding import Finding, Verdict
from game.process.paths import home
from systems.core import kernel_cache
from systems.core.kernel import KERNELS
from systems.core.kernel_cache import CacheState

LIBRARIES = ("esper", "pyglet", "numpy", "numba", "llvmlite", "pyglm", "opensimplex", "pillow", "websockets")
LOW_DISK_MEGABYTES = 200


def versions() -> Iterator[Finding]:
    yield Finding("Blockwright", f"{version('blockwright')}, in {Path(__file__).parents[2]}")
    yield Finding("Python", f"{platform.python_version()} ({platform.python_compiler()})")
    yield Finding("Libraries", fill(", ".join(f"{name} {version(name)}" for name in LIBRARIES), 80))
    yield Finding("System", f"{platform.platform()}, with {os.cpu_count()} cores")


def folders() -> Iterator[Finding]:
    if problem := _unwritable(home()):
        advice = "Worlds cannot be saved. Mend that, or set BLOCKWRIGHT_HOME to another folder."
        yield Finding("Data folder", f"{home()} cannot be written: {problem}", Verdict.FATAL, advice)
        return
    free = shutil.disk_usage(home()).free // 1_000_000
    fact = f"{home()}, with {free:,} MB free"
    if free < LOW_DISK_MEGABYTES:
        yield Finding("Data folder", fact, Verdict.LACKING, "Make some room, or saves will soon fail.")
    else:
        yield Finding("Data folder", fact)


def kernels() -> Iterator[Finding]:
    shipped = Counter(cache.state(kernel_cache.SHIPPED) for cache in KERNELS.values())
    if shipped[CacheState.READY] == len(KERNELS):
        yield Finding("Kernels", f"{_counted(shipped)} in {kernel_cache.SHIPPED}")
        return
    compiled = Counter(cache.state(kernel_cache.CACHE) for cache in KERNELS.values())
    fact = f"{_counted(compiled)} in {kernel_cache.CACHE}"
    if kernel_cache.SHIPPED.exists():
        fact += f"\nOf those that came with the game: {_counted(shipped)}"
    if all(cache.ready for cache in KERNELS.values()):
        yield Finding("Kernels", fact)
    elif problem := _unwritable(kernel_cache.CACHE):
        advice = (
            f"That cannot be written ({problem}), so each launch compiles. Set NUMBA_CACHE_DIR to another."
        )
        yield Finding("Kernels", fact, Verdict.LACKING, advice)
    else:
        yield Finding("Kernels", fact, Verdict.LACKING, "The game compiles what it lacks by itself, once.")


def _counted(states: Counter[CacheState]) -> str:
    return ", ".join(f"{count} {state}" for state, count in states.items())


def _unwritable(folder: Path) -> str | None:
    """Why a file cannot be made in a folder, if it cannot."""
    trial = folder / f"trial.{os.getpid()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        trial.write_bytes(b"trial")
        trial.unlink()
    except OSError as error:
        return error.strerror
    return None
