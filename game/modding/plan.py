"""The sum of what a world's mods have registered."""

from dataclasses import dataclass, field
from typing import Any

from components import Content
from components.errors import unknown
from game.schedule import Entry
from game.terrain.generator import Generator, GeneratorKind


@dataclass(slots=True)
class Plan:
    """Everything that is needed to set a world running, besides its seed and its save."""

    content: Content = field(default_factory=Content)
    systems: list[Entry] = field(default_factory=list)
    services: dict[type, object] = field(default_factory=dict)
    saved_components: dict[str, type] = field(default_factory=dict)
    storage: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Each loaded mod's own data, by the mod's name."""
    generators: dict[str, GeneratorKind] = field(default_factory=dict)

    def generator(self, name: str, seed: int) -> Generator:
        if name not in self.generators:
            raise unknown("generator", name, self.generators)
        return self.generators[name](seed, self.content)
