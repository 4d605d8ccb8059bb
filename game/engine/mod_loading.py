"""Loading mods into the registry of a world, and into a new one when their files change."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType

from components import GameError
from components.errors import unknown
from game import base_game
from game.modding import importing
from game.modding.content.checks import check_references
from game.modding.discovery import Found, ModSource, find, in_order
from game.modding.mod import Mod, record
from game.modding.registry import ModRegistry, Step, Storage
from game.scheduling.faults import Faults


@dataclass(slots=True)
class Loaded:
    """The version of a mod that is running."""

    steps: list[Step]
    modules: dict[str, ModuleType] = field(default_factory=dict)


class ModLoader:
    """The mods of one world. One that fails raises, or if this is `lenient` is reported and left out."""

    def __init__(
        self,
        sources: Callable[[], Iterable[ModSource]],
        lenient: bool,
        switches: dict[str, bool] | None = None,
        stored: Mapping[str, Storage] | None = None,
    ) -> None:
        self.faults = Faults(lenient)
        self.switches = {} if switches is None else switches
        """Which mods are on. One that is not named here is on."""
        self.found: dict[str, Found] = {}
        self.loaded: dict[str, Loaded] = {}
        self._sources, self._stored = sources, dict(stored or {})
        self._tried: dict[str, object] = {}
        self.registry = self._build(self._look())

    def refresh(self) -> ModRegistry | None:
        """A new registry, if a mod has been saved, added, removed or switched since the last one."""
        stamps = self._look()
        if stamps == self._tried:
            return None
        self._stored = self.storage()
        self.registry = self._build(stamps)
        return self.registry

    def storage(self) -> dict[str, Storage]:
        """Every mod's, whether or not it is loaded now."""
        return self._stored | self.registry.storage

    def _look(self) -> dict[str, object]:
        self.found = find(self._sources())
        return {name: found.stamp() for name, found in self.found.items() if self.switches.get(name, True)}

    def _build(self, stamps: dict[str, object]) -> ModRegistry:
        registry, before, fresh = base_registry().draft(), self.loaded, set[str]()
        registry.faults, self.loaded = self.faults, {}
        for found in in_order({name: self.found[name] for name in stamps}):
            name, old = found.name, before.get(found.name)
            if found.path:
                self.faults.paths[name] = found.path
            needs = set(found.manifest.needs)
            if stamps[name] != self._tried.get(name) or needs & fresh or not needs <= self.loaded.keys():
                self.faults.errors.pop(name, None)
                outcome = "did not load, so the old one keeps running" if old else "is left out"
                with self.faults.containing(name, "the new version" if old else "", outcome):
                    self.loaded[name], registry = self._load(
                        found, registry.draft(), afresh=name in self._tried
                    )
                    fresh.add(name)
            if old and name not in fresh and needs <= self.loaded.keys():
                with self.faults.containing(name, "", "is left out"):
                    self.loaded[name], registry = old, _replayed(old.steps, registry.draft())
        self._tried = stamps
        return registry

    def _load(self, found: Found, draft: ModRegistry, afresh: bool) -> tuple[Loaded, ModRegistry]:
        if found.problem:
            raise found.problem
        for need in found.manifest.needs:
            if need not in self.found:
                raise GameError(
                    f"{found.name} needs another mod, but there is {unknown('mod', need, self.found)}"
                )
            if need not in self.loaded:
                raise GameError(f"{found.name} needs the mod {need}, which is switched off or did not load")
        with importing.replacing(found.name), _restored_on_failure(self._stored.get(found.name)):
            module = self._module(found, afresh)
            mod = Mod(found.name, found.folder, draft, self._stored)
            steps = record(mod, lambda mod: _set_up(found, module, mod))
            check_references(draft)
        return Loaded(steps, importing.modules_under(module.__name__) if module else {}), draft

    def _module(self, found: Found, afresh: bool) -> ModuleType | None:
        if isinstance(found.source, ModuleType) and not afresh:
            module: ModuleType | None = found.source
        elif not (file := found.code):
            return None
        else:
            module = None if afresh else importing.already_imported(file, found.name)
            module = module or importing.import_file(file, found.name)
        assert module is not None
        # Other mods import it by this name, however it was first imported.
        sys.modules[f"{importing.PACKAGE}.{found.name}"] = module
        return module


def load_registry(mods: Iterable[ModSource] = ()) -> ModRegistry:
    """Set up the base game and then each mod. Whatever a mod raises is raised."""
    sources = list(mods)
    return ModLoader(lambda: sources, lenient=False).registry


@cache
def base_registry() -> ModRegistry:
    registry = ModRegistry(Faults(lenient=False))
    record(Mod("", Path(), registry, {}), base_game.setup)
    check_references(registry)
    return registry


def _set_up(found: Found, module: ModuleType | None, mod: Mod) -> None:
    """A folder's `textures`, `sounds` and `content.toml` load by themselves, before its `setup`."""
    parts = [
        part for part in ("textures", "sounds", "content.toml") if found.path and (found.path / part).exists()
    ]
    if "textures" in parts:
        mod.add_textures("textures")
    if "sounds" in parts:
        mod.add_sounds("sounds")
    setup = found.source if callable(found.source) else getattr(module, "setup", None)
    if "content.toml" in parts:
        mod.add_content("content.toml")
    if setup:
        setup(mod)
    elif not parts:
        raise GameError(
            f"{found.path or found.name} has no setup(mod) function, content.toml or textures folder"
        )


@contextmanager
def _restored_on_failure(storage: Storage | None) -> Iterator[None]:
    """The running version holds the same dict that a new version's `setup` is handed."""
    before = {key: copy(value) for key, value in storage.data.items()} if storage else {}
    try:
        yield
    except BaseException:
        if storage:
            storage.data.clear()
            storage.data.update(before)
        raise


def _replayed(steps: list[Step], draft: ModRegistry) -> ModRegistry:
    for step in steps:
        step(draft)
    check_references(draft)
    return draft
