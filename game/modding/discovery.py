"""Finding mods and sorting them by their dependencies, without running any of their code."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from components import GameError
from components.content.definition import Definition, checked
from components.errors import ContentError
from game.modding.content.toml_files import read_toml
from game.process.paths import home

ModSource = str | PathLike[str] | ModuleType | Callable[[Any], object]
"""The path of a file or folder, a module, or a `setup` function."""
Fingerprint = list[tuple[Path, int, int]]
"""The path, modification time in nanoseconds and size in bytes of each of a mod's files."""
MANIFEST_FILE = "mod.toml"
WATCHED_SUFFIXES = (".py", ".toml", ".png", ".wav")
"""A change to a file of one of these types reloads its mod."""


class Manifest(Definition, frozen=True):
    """What a mod folder's optional `mod.toml` says. `needs` names the mods that it depends on."""

    version: str = ""
    description: str = ""
    needs: tuple[str, ...] = ()


@dataclass(slots=True)
class DiscoveredMod:
    """A mod that has been located and named, but not loaded."""

    name: str
    path: Path | None
    """Its file or folder. None for a mod given as a function, or as a module with no file."""
    source: ModSource
    manifest: Manifest = field(default_factory=Manifest)
    problem: GameError | None = None
    """Why it cannot be loaded, if that is already known."""

    @property
    def folder(self) -> Path:
        """The folder that the mod's relative paths start from."""
        if self.path is None:
            return Path.cwd()
        return self.path if self.path.is_dir() else self.path.parent

    @property
    def python_file(self) -> Path | None:
        """The Python file to run, if it has one."""
        if self.path is None:
            return None
        file = self.path / "__init__.py" if self.path.is_dir() else self.path
        return file if file.exists() else None

    def has(self, name: str) -> bool:
        """Whether the mod is a folder that contains a file or folder called `name`."""
        return self.path is not None and (self.path / name).exists()

    def fingerprint(self) -> Fingerprint:
        """A value that changes whenever one of the mod's files does. Hot reloading polls it."""
        if self.path is None:
            return []
        files = _watched_files(self.path) if self.path.is_dir() else [self.path]
        fingerprint = []
        for file in files:
            with suppress(OSError):  # An editor may be halfway through replacing the file.
                status = file.stat()
                fingerprint.append((file, status.st_mtime_ns, status.st_size))
        return fingerprint


@dataclass(slots=True, frozen=True)
class ModChoice:
    """Which mods to load for a world, and what to do if one fails."""

    given: Sequence[ModSource] = ()
    """The mods that were asked for explicitly, as on the command line."""
    only_given: bool = False
    """Ignore the mods that are installed in the user's folder."""
    lenient: bool = True
    """Report a mod's errors and carry on, instead of raising them."""

    def sources(self) -> list[ModSource]:
        if self.only_given:
            return list(self.given)
        return [*installed_mods(), *self.given]


def installed_mods() -> list[Path]:
    """The mods in the user's folder. Names that start with a dot or an underscore are skipped."""
    paths = (home() / "mods").glob("[!._]*")
    return sorted(path for path in paths if path.is_dir() or path.suffix == ".py")


def find_mods(sources: Iterable[ModSource]) -> dict[str, DiscoveredMod]:
    """Inspect each source, and return the mods by name. If two share a name, the later is used."""
    return {found.name: found for found in map(_inspect, sources)}


def in_load_order(mods: dict[str, DiscoveredMod]) -> list[DiscoveredMod]:
    """A topological sort: each mod comes after the mods that it needs, and ties are broken by name.

    Mods that need each other in a cycle are still listed, but with their `problem` set.
    """
    dependencies = {
        name: [need for need in found.manifest.needs if need in mods] for name, found in sorted(mods.items())
    }
    # `prepare` reports one cycle at a time, so cut each one and try again until none is left.
    while True:
        try:
            sorter = TopologicalSorter(dependencies)
            sorter.prepare()
            break
        except CycleError as error:
            cycle = list(reversed(error.args[1]))  # Reversed, each mod needs the next.
            for name in cycle:
                mods[name].problem = GameError(f"mods need each other: {' needs '.join(cycle)}")
                dependencies[name] = []
    ordered: list[DiscoveredMod] = []
    while ready := sorted(sorter.get_ready()):
        ordered += [mods[name] for name in ready]
        sorter.done(*ready)
    return ordered


def _inspect(source: ModSource) -> DiscoveredMod:
    """Work out a mod's name, path and manifest. An error is stored as its `problem`, not raised."""
    if isinstance(source, str | PathLike):
        path = Path(source).resolve()
    elif not isinstance(source, ModuleType):  # A `setup` function, which is named after its module.
        return DiscoveredMod(source.__module__.rpartition(".")[2], None, source)
    elif getattr(source, "__file__", None):
        path = Path(str(source.__file__)).resolve()
    else:
        return DiscoveredMod(source.__name__.rpartition(".")[2], None, source)

    if path.name == "__init__.py":
        path = path.parent
    name = path.name if path.is_dir() else path.stem
    found = DiscoveredMod(name, path, source)
    try:
        if not (path.is_dir() or (path.suffix == ".py" and path.is_file())):
            raise GameError(f"there is no mod at {path}: a mod is a .py file or a folder")
        if not re.fullmatch(r"[\w-]+", name):
            raise GameError(f"the name {name!r} may have only letters, digits, hyphens and underscores")
        if (path / MANIFEST_FILE).is_file():
            found.manifest = _read_manifest(path / MANIFEST_FILE)
    except GameError as error:
        found.problem = error
    return found


def _read_manifest(file: Path) -> Manifest:
    fields = read_toml(file)
    try:
        manifest: Manifest = checked(fields, Manifest)
    except ContentError as error:
        raise ContentError(f"{file}: {error}") from None
    return manifest


def _watched_files(folder: Path) -> list[Path]:
    """The files to watch under a folder, skipping hidden files, linked folders and virtual environments."""
    files = []
    for path in sorted(folder.glob("[!.]*")):
        if path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            files += _watched_files(path)
        elif path.suffix.lower() in WATCHED_SUFFIXES:
            files.append(path)
    return files
