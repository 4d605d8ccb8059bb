"""The game and the Python libraries that go with it, installed for any system by uv."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement

from tools.bundle.interpreter import remove
from tools.bundle.licences import Licence, python_licences
from tools.bundle.targets import PYTHON_VERSION, ROOT, Target

PACKAGES = ("game", "systems", "components", "shaders", "assets")
METADATA = ("setup.cfg", "pyproject.toml", "README.md", "LICENSE")
FOR_LEARNERS = ("mcpi", "minecraftstuff", "pytest")
UNNEEDED_FILES = (
    "bin",
    ".lock",
    "tests",
    "numba/**/tests",
    "numpy/**/tests",
    "llvmlite/tests",
    "*/direct_url.json",
)


def install_game(target: Target, site_packages: Path, source: Path, scratch: Path) -> list[Licence]:
    """Install it all, and then move the game's own code to `source`, where a learner will find it."""
    # From a copy, because setuptools keeps what it built before, files that have since been deleted too.
    for name in PACKAGES:
        shutil.copytree(ROOT / name, scratch / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in METADATA:
        shutil.copy(ROOT / name, scratch)
    install(target, site_packages, [str(scratch), *with_bounds(FOR_LEARNERS)])
    remove(site_packages, UNNEEDED_FILES)
    licences = python_licences(site_packages)

    source.mkdir()
    for name in PACKAGES:
        (site_packages / name).rename(source / name)
    relative = Path(os.path.relpath(source, site_packages)).as_posix()
    (site_packages / "blockwright.pth").write_text(f"{relative}\n", encoding="utf-8")
    return licences


def install(target: Target, folder: Path, requirements: Iterable[str]) -> None:
    """Install packages, and those that they need, for a target's Python."""
    options = ["--python-platform", target.wheel_platform, "--python-version", PYTHON_VERSION]
    options += ["--target", str(folder), "--link-mode", "copy", "--no-compile-bytecode", "--quiet"]
    subprocess.run([sys.executable, "-m", "uv", "pip", "install", *options, *requirements], check=True)


def with_bounds(names: Iterable[str]) -> list[str]:
    """Some of the game's optional requirements, with the versions that setup.cfg allows."""
    bounds = {each.name: each.specifier for each in map(Requirement, requires("blockwright") or ())}
    return [f"{name}{bounds[name]}" for name in names]
