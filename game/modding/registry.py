"""`ModRegistry`: everything that the base game and a world's mods have registered.

It holds the systems, event handlers, commands, keys and terrain generators. One of its fields is `Content`,
which holds only the data definitions: blocks, items, recipes and so on.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any

from components import Content
from components.content import first_release
from components.errors import unknown
from components.land import Land
from game.modding.command import Command
from game.modding.content.families import Family
from game.modding.content.namespace import BASE_PREFIX
from game.modding.setting import Setting
from game.scheduling.mod_errors import ModErrors
from game.scheduling.order import ScheduleEntry
from game.worldgen.far_land import sample_land
from game.worldgen.generator import Generator, GeneratorKind
from game.worldgen.passes import TerrainPass, WithPasses
from game.worldgen.sites import sites_of
from systems.core.handlers import Handlers


@dataclass(slots=True, frozen=True)
class ModStorage:
    """The data that one mod saves in one world, with the version of its layout. See `Mod.storage`."""

    version: int
    data: dict[Any, Any]


@dataclass(slots=True)
class ModRegistry:
    """Everything that is needed to set a world running, besides its seed and its save."""

    faults: ModErrors
    """Where the mods' errors are reported."""
    content: Content = field(default_factory=Content)
    families: dict[str, Family] = field(default_factory=dict)
    """The base game's families of materials, which each mod may use and add to for itself."""
    systems: list[ScheduleEntry] = field(default_factory=list)
    """The systems, in the order that they run."""
    services: dict[type, object] = field(default_factory=dict)
    """The objects that a system's `__init__` can ask for by type (dependency injection)."""
    handlers: Handlers = field(default_factory=Handlers)
    """The functions to call for events, hooks and timers."""
    saved_components: dict[str, type] = field(default_factory=dict)
    """The component classes that are saved, by the name that they have in a world file."""
    mods: set[str] = field(default_factory=set)
    """The names of the mods that have registered. The base game's is empty."""
    storage: dict[str, ModStorage] = field(default_factory=dict)
    """Each mod's saved data, by mod name."""
    generators: dict[str, GeneratorKind] = field(default_factory=dict)
    """The terrain generator classes, by name."""
    terrain_passes: list[tuple[str, TerrainPass]] = field(default_factory=list)
    """Each pass, after the name of the generator that it follows."""
    settings: dict[str, Setting[Any]] = field(default_factory=dict)
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The input actions that mods have added, with their default keys."""
    buttons: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The default gamepad buttons of the actions in `keys` that have one."""
    commands: list[Command] = field(default_factory=list)
    origins: dict[tuple[str, str], str] = field(default_factory=dict)
    """For error messages: the file or line that last declared or changed each entry, by (table, name)."""
    validated: dict[tuple[str, str], object] = field(default_factory=dict)
    """The content entries that `check_references` has already passed, by (table, name)."""

    def draft(self) -> "ModRegistry":
        """A copy for one mod to register into, which is thrown away if the mod fails."""
        copies = {each.name: copy(getattr(self, each.name)) for each in fields(self) if each.name != "faults"}
        draft = ModRegistry(self.faults, **copies)
        # These two hold dictionaries of their own, which a shallow copy would share.
        draft.content = self.content.copy()
        draft.handlers = Handlers(
            **{each.name: copy(getattr(self.handlers, each.name)) for each in fields(Handlers)}
        )
        return draft

    def add_command(self, command: Command) -> None:
        """Add a command. A mod's takes its name from a newer built-in one, which becomes `/game:name`."""
        if command.mod and command.name not in first_release.COMMANDS:
            for index, other in enumerate(self.commands):
                if other.name == command.name and not other.mod:
                    self.commands[index] = replace(other, name=BASE_PREFIX + other.name)
        self.commands.append(command)

    def generator(self, name: str, seed: int) -> Generator:
        """Create the terrain generator that was registered as `name`."""
        if name not in self.generators:
            raise unknown("generator", name, self.generators)
        generator = self.generators[name](seed, self.content)
        passes = [terrain_pass for follows, terrain_pass in self.terrain_passes if follows == name]
        return WithPasses(generator, passes, seed, self.content) if passes else generator

    def connect(self, land: Land, generator: Generator, seed: int, mod: str = "") -> None:
        """Let a world's systems ask a generator about its land. Errors are reported against `mod`."""
        guard = partial(self.faults.guard, mod)
        horizon = getattr(generator, "horizon", None)
        biome_at = getattr(generator, "biome_at", None)
        land.column = guard(generator.column, part="its generator")
        land.sample = (
            guard(partial(sample_land, horizon, seed, self.content), part="its horizon") if horizon else None
        )
        land.biome_at = guard(biome_at, "", "its biome_at") if biome_at else Land().biome_at
        sites = sites_of(generator)
        land.locate = guard(sites.locate, part="its sites") if sites else Land().locate
        land.site_at = guard(sites.site_at, "", "its sites") if sites else Land().site_at


Registration = Callable[[ModRegistry], object]
"""A function that makes one change to a `ModRegistry`, such as adding a block (the command pattern).

A mod's registrations are recorded, so that they can be replayed when another mod is reloaded.
"""
