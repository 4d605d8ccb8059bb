"""Running Windows programs on Linux, to build the Windows archive and to test it."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

DLL_OVERRIDES = (
    # No sound, no offer to download Mono or Gecko, no menu entries, and no debugger after a crash.
    "winepulse.drv,winealsa.drv,mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d",
    # numpy calls functions that Wine's own C library lacks. Python comes with Microsoft's.
    "ucrtbase=n,b",
)


@contextmanager
def new_windows(prefix: Path) -> Iterator[dict[str, str]]:
    """A new Windows in a folder, with an empty home. Gives the environment in which `wine` runs in it.

    A program's standard streams must be pipes or the null device. Whatever still runs at the end is stopped.
    """
    if not shutil.which("wine"):
        raise click.ClickException("This needs Wine. On Debian or Ubuntu: apt install wine wine64")
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "NUMBA_"))}
    env |= {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": ";".join(DLL_OVERRIDES)}
    env["LANG"] = env["LC_ALL"] = "C.UTF-8"  # Wine reads the names of files in this encoding.
    env.pop("DISPLAY", None)
    try:
        subprocess.run(["wine", "wineboot", "--init"], env=env, check=True, stderr=subprocess.DEVNULL)
        # Its desktop has been started with no display, and a later program may want one.
        subprocess.run(["wineserver", "--wait"], env=env, check=True)
        yield env
    finally:
        subprocess.run(["wineserver", "--kill"], env=env, check=False)


def windows_path(path: Path) -> str:
    """A path of this machine as a Windows program sees it."""
    return "Z:" + str(path.absolute()).replace("/", "\\")
