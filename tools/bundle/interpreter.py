"""A Python that can be moved, from conda-forge. On Windows it carries the C++ library that numba needs."""

import asyncio
import shutil
from collections.abc import Iterable
from pathlib import Path

import rattler

from tools.bundle.licences import Licence
from tools.bundle.targets import PYTHON_VERSION, WINDOWS, Target

UNNEEDED_PACKAGES = frozenset(
    ["tk", "readline", "ncurses", "ld_impl_linux-64", "zstd", "libgomp", "_openmp_mutex", "vcomp14", "tzdata"]
)
STANDARD_LIBRARY = (f"lib/python{PYTHON_VERSION}", "Lib")
UNNEEDED_FILES = (
    *("conda-meta", "include", "libs", "etc", "share", "Scripts", "Tools", "compiler_compat", "CACHEDIR.TAG"),
    *("**/*.pdb", "**/*.a", "**/pkgconfig", "**/__pycache__", "**/_tkinter*", "lib/libpython*.so*"),
    *(
        f"{library}/{name}"
        for library in STANDARD_LIBRARY
        for name in ("test", "lib2to3", "idlelib", "tkinter", "turtle*")
    ),
)


def install_python(target: Target, prefix: Path, downloads: Path) -> list[Licence]:
    """Put the interpreter in `prefix`, and give the licences of all that it is made of."""
    records = asyncio.run(_install(target, prefix, downloads))
    remove(prefix, UNNEEDED_FILES)
    if target is WINDOWS:
        _move_libraries_to_their_modules(prefix)
    else:
        remove(prefix / "bin", ["[!p]*", "pydoc*", "*-config"])
    licences = []
    for record in records:
        texts = downloads / f"{record.name.source}-{record.version}-{record.build}" / "info" / "licenses"
        files = [path for path in texts.rglob("*") if path.is_file()]
        licences.append(Licence(record.name.source, str(record.version), record.license or "", files))
    return licences


def remove(folder: Path, patterns: Iterable[str]) -> None:
    """Delete the files and folders that match."""
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


async def _install(target: Target, prefix: Path, downloads: Path) -> list[rattler.RepoDataRecord]:
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in target.oldest_system.items()
    ]
    platform = rattler.Subdir(target.conda_platform)
    solution = await rattler.solve(
        ["conda-forge"], [f"python={PYTHON_VERSION}"], platforms=[platform, "noarch"], virtual_packages=system
    )
    records = [record for record in solution if record.name.normalized not in UNNEEDED_PACKAGES]
    # A few files name their own folder. They are given a neutral name, so as not to hold the builder's.
    await rattler.install(
        records,
        prefix,
        downloads,
        platform=platform,
        show_progress=False,
        alternative_target_prefix="/blockwright",
    )
    return records


def _move_libraries_to_their_modules(prefix: Path) -> None:
    """conda keeps SQLite and others in a folder that is found only through the PATH."""
    for library in (prefix / "Library" / "bin").glob("*.dll"):
        if not (prefix / library.name).exists():
            library.replace(prefix / "DLLs" / library.name)
    remove(prefix, ["Library", "bin"])
