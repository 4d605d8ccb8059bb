"""`python -m tools.windows_tests [PYTEST ARGUMENTS]` runs the tests that need no display, on Windows' Python.

That is the Python of the archive in dist/, under Wine. The code under test is this checkout's. The tests that
are marked `long` are left out. Kernels do not check their bounds here, so that those in the archive are the
ones that are tested.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tools.bundle.libraries import install, with_bounds
from tools.bundle.targets import FOLDER, ROOT, WINDOWS
from tools.wine import new_windows, windows_path

TEST_LIBRARIES = ("nbtlib", "pytest-xdist", "setuptools")
"""What the tests need that the archive lacks."""


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def main(arguments: tuple[str, ...]) -> None:
    if not WINDOWS.archive.exists():
        raise click.ClickException("Run `python -m tools.bundle windows` first.")
    with TemporaryDirectory() as temporary, new_windows(Path(temporary, "wine")) as env:
        shutil.unpack_archive(WINDOWS.archive, temporary)
        python = Path(temporary, FOLDER, "python")
        install(WINDOWS, python / WINDOWS.site_packages, with_bounds(TEST_LIBRARIES))
        (python / WINDOWS.site_packages / "blockwright.pth").write_text(windows_path(ROOT), encoding="utf-8")
        pytest = ["wine", str(python / WINDOWS.python), "-m", "pytest", "-m", "not (gl or long)", *arguments]
        with subprocess.Popen(
            pytest,
            cwd=ROOT,
            env=env | {"NUMBA_BOUNDSCHECK": "0"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            for line in process.stdout or ():
                click.echo(line, nl=False)
    sys.exit(process.returncode)


if __name__ == "__main__":
    main()
