"""The object that a mod's `setup(mod)` registers things with."""

import re
from collections.abc import Callable, Iterable
from dataclasses import is_dataclass
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from components import ContentError
from components.content.blocks import Block, Sides
from game import schedule
from game.modding.content_file import definition, read_content
from game.modding.plan import Plan
from game.terrain.generator import GeneratorKind
from systems import Phase, System


class Mod:
    """Registers one mod's systems and content. Its names become `modname:thing`."""

    def __init__(self, name: str, plan: Plan) -> None:
        self.name = name
        """Empty for the base game, whose names stay plain."""
        self.storage: dict[str, Any] = plan.storage.setdefault(name, {})
        """JSON-like data that is saved with the world. It is filled once `setup` has returned."""
        self._plan = plan

    def add_system(
        self,
        system: type[System],
        *,
        phase: Phase | str | None = None,
        before: type[System] | None = None,
        after: type[System] | None = None,
        every: int = 1,
    ) -> None:
        """Run a system once in `every` ticks: beside another, or last in a phase (by default, simulate)."""
        if not (isinstance(system, type) and issubclass(system, System)):
            raise TypeError(f"add_system takes a subclass of System, not {system!r}")
        if every < 1:
            raise ValueError(f"every is a number of ticks, at least 1, not {every}")
        schedule.insert(self._plan.systems, system, Phase(phase) if phase else None, before, after, every)

    def add_component(self, kind: type) -> None:
        """Save a dataclass component with its entity. `metadata={"saved": False}` leaves a field out."""
        if not is_dataclass(kind):
            raise TypeError(f"a saved component must be a dataclass, and {kind!r} is not")
        self._plan.saved_components[self._qualified(kind.__name__)] = kind

    def provide(self, kind: type, value: object) -> None:
        """Hand `value` to each system whose `__init__` has a parameter annotated as `kind`."""
        self._plan.services[kind] = value

    def add_block(self, name: str, **fields: Any) -> None:
        """Add a block. The fields are those of a `[blocks.name]` table."""
        self._add_block(name, definition("blocks", name, fields))

    def add_content(self, file: Traversable | str) -> None:
        """Add the shapes, blocks, trees, biomes, ores and kits of a TOML file."""
        for table, entries in read_content(Path(file) if isinstance(file, str) else file).items():
            for name, entry in entries.items():
                try:
                    if table == "blocks":
                        self._add_block(name, entry)
                    else:
                        getattr(self._plan.content, table)[name if table == "kits" else self._new(name)] = (
                            entry
                        )
                except ContentError as error:
                    raise ContentError(f"{file}: [{table}.{name}]: {error}") from None

    def add_textures(self, folder: Traversable | str) -> None:
        """Add each PNG in a folder as a texture named after its file. Do this before adding its blocks."""
        try:
            files = list((Path(folder) if isinstance(folder, str) else folder).iterdir())
        except OSError as error:
            raise ContentError(f"{folder} cannot be read: {error.strerror}") from None
        for file in files:
            stem, _, ending = file.name.lower().rpartition(".")
            if ending == "png":
                self._plan.content.textures[self._qualified(stem)] = file

    def add_generator(self, name: str, kind: GeneratorKind) -> None:
        """Add a kind of terrain. `kind(seed, content)` makes the generator of one world."""
        self._plan.generators[self._new(name)] = kind

    def add_entity_kind(self, name: str, components: Callable[[], Iterable[object]]) -> None:
        """Let `world.spawn` make an entity from a `Position` and whatever `components()` gives."""
        self._plan.content.entity_kinds[self._new(name)] = components

    def _add_block(self, name: str, block: Block) -> None:
        content = self._plan.content

        def own(reference: str, known: Iterable[str]) -> str:
            return self._qualified(reference) if self._qualified(reference) in known else reference

        texture = block.texture
        if isinstance(texture, Sides):
            sides = (texture.side, texture.top, texture.bottom or texture.top)
            texture = Sides(*(own(side, content.textures) for side in sides))
        elif texture:
            texture = own(texture, content.textures)
        drops = block.drops and own(block.drops, content.blocks)
        block = replace(block, texture=texture, drops=drops, shape=own(block.shape, content.shapes))
        content.add_block(self._new(name), block)

    def _qualified(self, name: str) -> str:
        return f"{self.name}:{name}" if self.name else name

    def _new(self, name: str) -> str:
        if not re.fullmatch(r"[a-z0-9_]+", name):
            raise ContentError(f'the name "{name}" may have only small letters, digits and underscores')
        return self._qualified(name)
