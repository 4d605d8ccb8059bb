"""The sum of what a world's mods have registered."""

from dataclasses import dataclass, field

from components import Content
from game.schedule import Entry
from game.terrain.generator import GeneratorKind


@dataclass(slots=True)
class Plan:
    """Everything that is needed to set a world running, besides its seed and its save."""

    content: Content = field(default_factory=Content)
    systems: list[Entry] = field(default_factory=list)
    services: dict[type, object] = field(default_factory=dict)
    generators: dict[str, GeneratorKind] = field(default_factory=dict)
