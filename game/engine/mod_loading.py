"""Loading a world's mods into a `ModRegistry`, and hot reloading them when their files change.

Loading a mod is a transaction. Its `setup` registers into a draft (a copy) of the `ModRegistry`, and the
draft is kept only if the whole of `setup` succeeds. So a broken mod leaves nothing behind.

A reload never undoes anything. It starts again from the base game, runs the code of the mods that have
changed, and replays the recorded registrations of the mods that have not.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from importlib.metadata import EntryPoint
from importlib.resources import files
from pathlib import Path
from types import ModuleType
from typing import Any

from msgspec import msgpack

from components import GameError, Phrase
from game import base_game
from game.modding import importing
from game.modding.content.checks import assume_valid, check_references
from game.modding.discovery import AnySource, DiscoveredMod, Fingerprint, ModSource, find_mods, in_load_order
from game.modding.mod import Mod, run_setup
from game.modding.registry import ModRegistry, ModStorage, Registration
from game.modding.requirements import problem_with
from game.modding.strays import stray_warnings
from game.process.disk_cache import cached_on_disk
from game.scheduling.mod_errors import LEFT_OUT, ModErrors


@dataclass(slots=True)
class LoadedMod:
    """The running version of a mod: what its `setup` registered, and its Python modules by name."""

    registrations: list[Registration]
    modules: dict[str, ModuleType] = field(default_factory=dict)


class ModLoader:
    """Loads the mods of one world, and keeps the result in `registry`.

    If `lenient`, a mod that fails is reported and left out. Otherwise its error is raised.
    `sources` is called again on each refresh, so that a mod can be installed during play.
    `stored` is the data that the mods have saved in this world, by mod name, and `settings` are the values
    that have been chosen in it.
    """

    def __init__(
        self,
        sources: Callable[[], Iterable[AnySource]],
        lenient: bool,
        switches: dict[str, bool] | None = None,
        stored: Mapping[str, ModStorage] | None = None,
        settings: dict[str, Any] | None = None,
    ) -> None:
        self._settings = {} if settings is None else settings
        self.faults = ModErrors(lenient)
        self.switches = {} if switches is None else switches
        """Whether each mod is enabled, by name. A mod that is not listed is enabled."""
        self.found: dict[str, DiscoveredMod] = {}
        """Every available mod, including those that are disabled or broken."""
        self.loaded: dict[str, LoadedMod] = {}
        """The mods that are running, in load order."""
        self._sources = sources
        self._stored = dict(stored or {})
        self._last_fingerprints: dict[str, Fingerprint] = {}
        """The state of each enabled mod's files at the last attempt to load it, successful or not."""
        self.registry = self._build_registry(self._scan())

    def refresh(self) -> ModRegistry | None:
        """Reload if a mod was edited, added, removed, enabled or disabled. Returns the new `ModRegistry`.

        Returns None if nothing has changed.
        """
        fingerprints = self._scan()
        if fingerprints == self._last_fingerprints:
            return None
        self._stored = self.storage()
        self.registry = self._build_registry(fingerprints)
        return self.registry

    def storage(self) -> dict[str, ModStorage]:
        """Every mod's saved data by mod name, whether or not the mod is loaded now."""
        return self._stored | self.registry.storage

    def _scan(self) -> dict[str, Fingerprint]:
        """Update `found`, and return the fingerprint of each enabled mod's files."""
        self.found = find_mods(self._sources())
        return {name: mod.fingerprint() for name, mod in self.found.items() if self.switches.get(name, True)}

    def _build_registry(self, fingerprints: dict[str, Fingerprint]) -> ModRegistry:
        """Make a `ModRegistry` from the base game and the enabled mods, and update `loaded` to match."""
        registry = base_registry().draft()
        registry.faults = self.faults
        previously_loaded = self.loaded
        self.loaded = {}
        newly_loaded: set[str] = set()
        for found in in_load_order({name: self.found[name] for name in fingerprints}):
            name = found.name
            old_version = previously_loaded.get(name)
            if found.path:
                self.faults.paths[name] = found.path
            dependencies = set(found.manifest.needed_versions())
            has_dependencies = dependencies <= self.loaded.keys()
            dependency_changed = bool(dependencies & newly_loaded)
            files_changed = fingerprints[name] != self._last_fingerprints.get(name)

            # With a dependency missing, `_load` fails and so tells the player which one.
            if files_changed or dependency_changed or not has_dependencies:
                self.faults.errors.pop(name, None)
                part = "the new version" if old_version else ""
                outcome = "did not load, so the old one keeps running" if old_version else LEFT_OUT
                with self.faults.containing(name, part, outcome):
                    draft = registry.draft()
                    self.loaded[name] = self._load(found, draft, reimport=name in self._last_fingerprints)
                    registry = draft
                    newly_loaded.add(name)

            # The mod is unchanged, or its new version failed. Either way, keep the running version.
            if old_version and name not in newly_loaded and has_dependencies:
                with self.faults.containing(name, "", LEFT_OUT):
                    draft = registry.draft()
                    _replay(old_version.registrations, draft)
                    self.loaded[name] = old_version
                    registry = draft
        self._last_fingerprints = fingerprints
        return registry

    def _load(self, found: DiscoveredMod, draft: ModRegistry, reimport: bool) -> LoadedMod:
        """Import one mod and run its `setup` on `draft`. If this raises, discard the draft."""
        if problem := problem_with(found, self.found):
            raise problem
        for warning in stray_warnings(found):
            self.faults.warn(found.name, warning)
        for need in found.manifest.needed_versions():
            if need not in self.loaded:
                raise GameError(
                    Phrase(
                        "{mod} needs the mod {other}, which is switched off or did not load",
                        mod=found.name,
                        other=need,
                    )
                )
        with importing.replacing_modules(found.name), _rollback_on_failure(self._stored.get(found.name)):
            module = _import_mod(found, reimport)
            mod = Mod(found.name, found.folder, draft, self._stored, self._settings)
            registrations = run_setup(mod, partial(_set_up, found, module))
            check_references(draft)
        modules = importing.modules_under(module.__name__) if module else {}
        return LoadedMod(registrations, modules)


def load_registry(mods: Iterable[ModSource] = ()) -> ModRegistry:
    """Load the base game and then `mods`, once, with no hot reloading. A mod's error is raised."""
    sources = list(mods)
    return ModLoader(lambda: sources, lenient=False).registry


@cache
def base_registry() -> ModRegistry:
    """What the base game alone registers. Every world shares it, so change only a `draft()` of it."""
    registry = ModRegistry(ModErrors(lenient=False))
    run_setup(Mod("", Path(), registry, {}, {}), base_game.setup)
    # The content is checked once after each change to it, and not on every launch.
    cached_on_disk("checked", _base_content_source(registry), partial(check_references, registry))
    assume_valid(registry)
    return registry


def _base_content_source(registry: ModRegistry) -> bytes:
    """The text of the base game's content files, and the names of the assets that they may refer to."""
    folder = files("assets") / "content"
    texts = [(folder / f"{name}.toml").read_bytes() for name in base_game.CONTENT_FILES]
    return msgpack.encode([texts, list(registry.content.textures), list(registry.content.sounds)])


def _import_mod(found: DiscoveredMod, reimport: bool) -> ModuleType | None:
    """The mod's Python module, or None if it has no file of code. `reimport` always runs the file again."""
    if isinstance(found.source, ModuleType) and not reimport:
        module = found.source
    elif isinstance(found.source, EntryPoint) and not (reimport and found.path):
        module = import_module(found.source.module)
    else:
        file = found.python_file
        if file is None:
            return None
        imported = None if reimport else importing.already_imported(file, found.name)
        module = imported or importing.import_file(file, found.name)
    # Other mods import it by this name, however it was first imported.
    sys.modules[f"{importing.PACKAGE}.{found.name}"] = module
    return module


def _set_up(found: DiscoveredMod, module: ModuleType | None, mod: Mod) -> None:
    """Add a mod folder's `textures`, `sounds`, `languages` and `content.toml`, and then call its `setup`.

    Each is optional, but a mod must have at least one.
    """
    adders = {
        "textures": mod.add_textures,
        "sounds": mod.add_sounds,
        "languages": mod.add_languages,
        "content.toml": mod.add_content,
    }
    parts = {name: part for name in adders if (part := found.part(name))}
    for name, part in parts.items():
        adders[name](part)
    function_name = isinstance(found.source, EntryPoint) and found.source.attr
    setup = found.source if callable(found.source) else getattr(module, function_name or "setup", None)
    if setup:
        setup(mod)
    elif not parts:
        raise GameError(
            f"{found.origin or found.name} has no setup(mod) function, content.toml or textures folder"
        )


@contextmanager
def _rollback_on_failure(storage: ModStorage | None) -> Iterator[None]:
    """Undo changes to a mod's storage if the block raises.

    A new version's `setup` is handed the same dict that the running version is still using.
    """
    if storage is None:
        yield
        return
    backup = {key: copy(value) for key, value in storage.data.items()}
    try:
        yield
    except BaseException:
        storage.data.clear()
        storage.data.update(backup)
        raise


def _replay(registrations: list[Registration], draft: ModRegistry) -> None:
    """Apply a mod's recorded registrations to `draft`, without running its `setup` again."""
    for register in registrations:
        register(draft)
    check_references(draft)
