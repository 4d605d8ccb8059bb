"""Launching from the Linux archive, as `python -m tools.bundle linux` last built it."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.window import play_with
from tools.bundle.targets import FOLDER, LINUX


def launches(seed: int) -> dict[str, float]:
    """Nothing, if there is no archive. The first launch has no cache at all, not even Mesa's of shaders."""
    if not LINUX.archive.exists():
        return {}
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        shutil.unpack_archive(LINUX.archive, scratch)
        # Started in the checkout, it would import the checkout's game.
        shutil.copytree(Path(__file__).parent, scratch / "benchmarks")
        python, cache = str(scratch / FOLDER / "python" / LINUX.python), str(scratch / "cache")
        first, warm = (play_with(python, scratch, "launch", seed, XDG_CACHE_HOME=cache) for _ in range(2))
    return {
        "The archive's first launch to terrain, s": first["launch"],
        "The archive's warm launch to terrain, s": warm["launch"],
    }
