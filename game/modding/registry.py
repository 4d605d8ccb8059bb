"""The sum of what a world's mods have registered."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, fields
from typing import Any

from components import Content
from components.errors import unknown
from game.modding.command import Command
from game.scheduling.faults import Faults
from game.scheduling.order import ScheduleEntry
from game.worldgen.generator import Generator, GeneratorKind
from systems.core.handlers import Handlers


@dataclass(slots=True, frozen=True)
class Storage:
    """One mod's own data in one world."""

    version: int
    data: dict[Any, Any]


@dataclass(slots=True)
class ModRegistry:
    """Everything that is needed to set a world running, besides its seed and its save."""

    faults: Faults
    content: Content = field(default_factory=Content)
    systems: list[ScheduleEntry] = field(default_factory=list)
    services: dict[type, object] = field(default_factory=dict)
    handlers: Handlers = field(default_factory=Handlers)
    saved_components: dict[str, type] = field(default_factory=dict)
    storage: dict[str, Storage] = field(default_factory=dict)
    generators: dict[str, GeneratorKind] = field(default_factory=dict)
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The mods' actions, with their default keys."""
    buttons: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The default gamepad buttons of those actions that have one."""
    commands: list[Command] = field(default_factory=list)
    origins: dict[tuple[str, str], str] = field(default_factory=dict)
    """The file, or the line of code, that last declared or changed each entry, by table and name."""
    checked: dict[tuple[str, str], object] = field(default_factory=dict)
    """The entries whose references are known to be good."""

    def draft(self) -> "ModRegistry":
        """A copy for one mod to register into, which is thrown away if the mod fails."""
        twin = ModRegistry(self.faults, **{f.name: copy(getattr(self, f.name)) for f in fields(self)[1:]})
        twin.content, twin.handlers = (
            self.content.copy(),
            Handlers({**self.handlers.by_type}, {**self.handlers.timers}),
        )
        return twin

    def generator(self, name: str, seed: int) -> Generator:
        if name not in self.generators:
            raise unknown("generator", name, self.generators)
        return self.generators[name](seed, self.content)


Step = Callable[[ModRegistry], object]
"""One registration. A mod's steps are kept, and taken again when another mod is reloaded."""
