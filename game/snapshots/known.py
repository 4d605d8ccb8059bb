"""The classes and functions that data may name. Nothing is imported for it, and nothing else is built."""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from random import Random
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from pyglm import glm

from game.engine.simulation import Simulation
from game.modding.importing import PACKAGE
from game.snapshots.errors import SnapshotError
from game.snapshots.layouts import is_in, is_outside, is_vector
from game.snapshots.roots import is_built_in

_GAME_PACKAGES = ("components", "systems", "game.agents", "game.saves.entity_codec")
_STANDARD_CLASSES = (
    list, dict, set, frozenset, bytearray, int, float, str, deque, defaultdict, Counter, OrderedDict, Random,
    SimpleNamespace,
)  # fmt: skip


def name_of(thing: Any) -> str:
    """The name of a class or a function. That of a mod's is the same however the mod was imported."""
    if thing in _STANDARD_CLASSES:
        return str(thing.__name__)
    if is_vector(thing):
        return f"glm.{thing.__name__}"
    module = thing.__module__ or ""
    return f"{module if is_built_in(thing) else module.rpartition('.')[2]}:{thing.__qualname__}"


class KnownNames:
    """Finds what `name_of` has named, among the game's classes and those of one simulation's mods."""

    def __init__(self, simulation: Simulation, trusted: Iterable[type] = ()) -> None:
        """`trusted` classes are known too, unless a mod has another of the same name."""
        self._trusted = trusted
        self._simulation = simulation
        self._classes: dict[str, type] = {name_of(kind): kind for kind in _STANDARD_CLASSES}

    def find_class(self, name: str) -> type:
        if name not in self._classes:
            found = _game_class(name) or self._of_mods.get(name)
            if not isinstance(found, type) or is_outside(found):
                raise SnapshotError(f"neither the game nor any of its mods has a class called {name}")
            self._classes[name] = found
        return self._classes[name]

    def find_function(self, name: str) -> FunctionType | None:
        """One at the top level of a mod's module. The game's own functions cannot be named."""
        found = self._of_mods.get(name)
        return found if isinstance(found, FunctionType) else None

    def is_a_mods(self, method: FunctionType) -> bool:
        """Whether a method is defined by one of the mods' classes."""
        return name_of(method).rpartition(".")[0] in self._of_mods

    @cached_property
    def _of_mods(self) -> dict[str, Any]:
        registry, schedule = self._simulation.registry, self._simulation.schedule
        registered = [
            *registry.saved_components.values(),
            *registry.handlers.by_type,
            *registry.services,
            *map(type, schedule.systems.values()),
        ]
        imported = sys.modules.copy()
        own = [imported[name].__name__ for mod in registry.mods if (name := f"{PACKAGE}.{mod}") in imported]
        names = {kind.__module__ for kind in registered if not is_built_in(kind)}.union(own)
        packages = tuple(f"{name}." for name in own)
        modules = [
            module
            for name, module in imported.items()
            if not _is_standard(name) and (name in names or name.startswith(packages))
        ]
        defined = [thing for module in modules for thing in _defined_in(module, module.__name__)]
        theirs = [
            each for each in (*self._trusted, *defined, *registered) if not _is_standard(each.__module__)
        ]
        return {name_of(each): each for each in theirs if not is_built_in(each)}


def _game_class(name: str) -> type | None:
    if name.startswith("glm."):
        found = getattr(glm, name.removeprefix("glm."), None)
        return found if isinstance(found, type) and is_vector(found) else None
    module, _, qualified = name.partition(":")
    found = getattr(sys.modules.get(module), "__dict__", {}).get(qualified)
    is_games = isinstance(found, type) and any(is_in(found, package) for package in _GAME_PACKAGES)
    return found if is_games and not is_in(found, "systems.platforms") else None  # type: ignore[arg-type]


def _is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


def _defined_in(holder: ModuleType | type, module: str) -> Iterator[Any]:
    """A module's own classes and functions, and the classes inside those classes."""
    for name, thing in vars(holder).copy().items():
        if getattr(thing, "__module__", None) != module or getattr(thing, "__name__", None) != name:
            continue
        if isinstance(thing, type):
            yield thing
            yield from _defined_in(thing, module)
        elif isinstance(thing, FunctionType) and isinstance(holder, ModuleType):
            yield thing
