"""Compiling bytecode and kernels with the archive's own Python, so that its first launch need not."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from systems.core import kernel_cache
from tools.bundle.targets import WINDOWS, Target
from tools.wine import new_windows

Python = Callable[..., None]
"""Runs the interpreter in the archive's folder, with some arguments and some more environment variables."""
TIMEOUT_SECONDS = 600
SHIPPED = kernel_cache.SHIPPED.relative_to(sys.prefix)


def precompile(target: Target, folder: Path, scratch: Path) -> None:
    with _python_of(target, folder, scratch) as python:
        # Unzipping changes the dates that bytecode is usually checked by, so it goes by hashes instead.
        # The game's own files are checked against theirs, since a learner may edit them.
        # It is done in one process, because Python's pool of them sometimes hangs under Wine.
        compile_all = "-B", "-m", "compileall", "-q", "-f", "--invalidation-mode"
        python(*compile_all, "unchecked-hash", str(Path("python", target.site_packages).parent))
        python(*compile_all, "checked-hash", "source")
        python(
            "-c",
            "from game.engine.warm_up import warm_kernels; warm_kernels()",
            NUMBA_CACHE_DIR=str("python" / SHIPPED.parent),
            NUMBA_CPU_NAME=target.cpu_name,
            NUMBA_CPU_FEATURES=",".join(f"+{feature}" for feature in target.cpu_features.split()),
        )


@contextmanager
def _python_of(target: Target, folder: Path, scratch: Path) -> Iterator[Python]:
    def runner(launcher: list[str], env: dict[str, str]) -> Python:
        def run(*arguments: str, **variables: str) -> None:
            command = [*launcher, str(folder / "python" / target.python), "-s", *arguments]
            result = subprocess.run(
                command,
                cwd=folder,
                env=env | variables,
                input="",
                capture_output=True,
                errors="replace",
                timeout=TIMEOUT_SECONDS,
            )
            if result.returncode:
                raise click.ClickException(f"{' '.join(command)} failed:\n{result.stdout}{result.stderr}")

        return run

    if target.sys_platform == sys.platform:
        yield runner(
            [], {n: value for n, value in os.environ.items() if not n.startswith(("PYTHON", "NUMBA_"))}
        )
    else:
        assert target is WINDOWS
        with new_windows(scratch / "wine") as env:
            yield runner(["wine"], env)
