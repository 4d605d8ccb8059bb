"""Finding mods and putting them in order, without running any of their code."""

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
MANIFEST = "mod.toml"
WATCHED = (".py", ".toml", ".png", ".wav")


class Manifest(Definition, frozen=True):
    """What a folder's optional `mod.toml` says."""

    version: str = ""
    description: str = ""
    needs: tuple[str, ...] = ()


@dataclass(slots=True)
class Found:
    """A mod that could be loaded, unless it has a `problem`."""

    name: str
    path: Path | None
    source: ModSource
    manifest: Manifest = field(default_factory=Manifest)
    problem: GameError | None = None

    @property
    def folder(self) -> Path:
        """What the mod's relative paths start from."""
        if self.path is None:
            return Path.cwd()
        return self.path if self.path.is_dir() else self.path.parent

    @property
    def code(self) -> Path | None:
        """The Python file to run, if it has one."""
        file = self.path / "__init__.py" if self.path and self.path.is_dir() else self.path
        return file if file and file.exists() else None

    def stamp(self) -> list[tuple[Path, int, int]]:
        """Something that changes whenever one of the mod's files does."""
        if self.path is None:
            return []
        stamps = []
        for file in _files_in(self.path) if self.path.is_dir() else [self.path]:
            with suppress(OSError):  # An editor may be halfway through replacing it.
                stamps.append((file, (status := file.stat()).st_mtime_ns, status.st_size))
        return stamps


@dataclass(slots=True, frozen=True)
class ModChoice:
    """Where a world's mods come from: those given, and unless `only_given`, those in the user's folder."""

    given: Sequence[ModSource] = ()
    only_given: bool = False
    lenient: bool = True

    def sources(self) -> list[ModSource]:
        return [*([] if self.only_given else installed()), *self.given]


def installed() -> list[Path]:
    """The mods in the user's folder. Names that start with a dot or an underscore are passed over."""
    paths = (home() / "mods").glob("[!._]*")
    return sorted(path for path in paths if path.is_dir() or path.suffix == ".py")


def find(sources: Iterable[ModSource]) -> dict[str, Found]:
    """Mods by name. Of two with one name, the later is used."""
    return {found.name: found for found in map(_inspect, sources)}


def in_order(mods: dict[str, Found]) -> list[Found]:
    """Each mod after those that it needs, and otherwise by name. Those in a cycle are given a problem."""
    needs = {
        name: [need for need in found.manifest.needs if need in mods] for name, found in sorted(mods.items())
    }
    while True:
        try:
            sorter = TopologicalSorter(needs)
            sorter.prepare()
            break
        except CycleError as error:
            cycle = error.args[1][::-1]
            for name in cycle:
                mods[name].problem, needs[name] = (
                    GameError(f"mods need each other: {' needs '.join(cycle)}"),
                    [],
                )
    ordered: list[Found] = []
    while ready := sorted(sorter.get_ready()):
        ordered += [mods[name] for name in ready]
        sorter.done(*ready)
    return ordered


def _inspect(source: ModSource) -> Found:
    if not isinstance(source, str | PathLike | ModuleType):
        return Found(source.__module__.rpartition(".")[2], None, source)
    if isinstance(source, ModuleType) and not getattr(source, "__file__", None):
        return Found(source.__name__.rpartition(".")[2], None, source)
    path = Path(str(source.__file__) if isinstance(source, ModuleType) else source).resolve()
    path = path.parent if path.name == "__init__.py" else path
    found = Found(path.name if path.is_dir() else path.stem, path, source)
    try:
        if not (path.is_dir() or (path.suffix == ".py" and path.is_file())):
            raise GameError(f"there is no mod at {path}: a mod is a .py file or a folder")
        if not re.fullmatch(r"[\w-]+", found.name):
            raise GameError(f"the name {found.name!r} may have only letters, digits, hyphens and underscores")
        if (path / MANIFEST).is_file():
            found.manifest = _manifest(path / MANIFEST)
    except GameError as error:
        found.problem = error
    return found


def _manifest(file: Path) -> Manifest:
    fields = read_toml(file)
    try:
        manifest: Manifest = checked(fields, Manifest)
    except ContentError as error:
        raise ContentError(f"{file}: {error}") from None
    return manifest


def _files_in(folder: Path) -> list[Path]:
    found = []
    for path in sorted(folder.glob("[!.]*")):
        if path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            found += _files_in(path)
        elif path.suffix.lower() in WATCHED:
            found.append(path)
    return found
