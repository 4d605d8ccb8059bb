"""Serialising an entity's saved components, as a MessagePack map of component name to field values.

Components and fields are matched by name, so a world still loads after a mod has been changed or removed.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import msgspec

from game.saves.problems import SaveProblems
from game.world_file.component_fields import from_fields, saved_fields
from game.world_file.packing import PACK_ERRORS, pack, unpack

PackedByName = dict[str, msgspec.Raw]
"""A map whose values are still packed: an entity's components by name, or a component's fields by name."""


@dataclass(slots=True)
class UnknownComponents:
    """Saved components that no loaded mod can read. They stay on the entity and are saved unchanged."""

    packed: PackedByName


class EntityCodec:
    """Encodes and decodes the component classes that have been registered with it."""

    def __init__(self, problems: SaveProblems) -> None:
        self._class_by_name: dict[str, type] = {}
        self._schemas: dict[type, tuple[str, dict[str, Any]]] = {}
        """For each class, its saved name and the type of each of its saved fields."""
        self.classes: set[type] = {UnknownComponents}
        """Every component class that `encode` saves."""
        self._problems = problems

    def register(self, classes: Mapping[str, type]) -> None:
        """Add classes by saved name. No class is removed, so a disabled mod's components are still saved."""
        self._class_by_name |= classes
        self._schemas |= {kind: (name, saved_fields(kind)) for name, kind in classes.items()}
        self.classes.update(classes.values())

    def encode(self, components: Iterable[object], last_saved: bytes | None) -> bytes:
        """Pack one entity's saved components. One that cannot be packed keeps its value in `last_saved`."""
        known: dict[str, Any] = {}
        unknown: PackedByName = {}
        for component in components:
            if schema := self._schemas.get(type(component)):
                name, fields = schema
                known[name] = {field: getattr(component, field) for field in fields}
            elif isinstance(component, UnknownComponents):
                unknown = component.packed
        with suppress(*PACK_ERRORS):
            return pack(unknown | known)

        # Some value cannot be saved. Pack the components one by one to see which has it.
        for name, values in list(known.items()):
            try:
                pack(values)
            except PACK_ERRORS as error:
                self._problems.report(f"The component {name} keeps its last saved value: {error}.")
                del known[name]
                previous = unpack(last_saved, PackedByName) if last_saved else {}
                if name in previous:
                    known[name] = previous[name]
        return pack(unknown | known)

    def decode(self, data: bytes) -> list[Any]:
        """Rebuild one entity's components. Any that cannot be rebuilt go in one `UnknownComponents`.

        Raises `msgspec.DecodeError` if the bytes are damaged.
        """
        components: list[Any] = []
        unknown: PackedByName = {}
        for name, packed in unpack(data, PackedByName).items():
            if name not in self._class_by_name:
                unknown[name] = packed.copy()
                continue
            try:
                components.append(self._decode_component(self._class_by_name[name], packed))
            except Exception as error:  # A mod's __post_init__ may raise anything.
                unknown[name] = packed.copy()
                # Quarantined as well, because a new component of that class would be saved over it.
                self._problems.damaged.put(f"component {name} {crc32(bytes(packed)):08x}", bytes(packed))
                self._problems.report(
                    f"A saved {name} no longer fits its class ({error}). It is kept as it was."
                )
        if unknown:
            components.append(UnknownComponents(unknown))
        return components

    def _decode_component(self, kind: type, packed: msgspec.Raw) -> object:
        _, types = self._schemas[kind]
        packed_fields = unpack(packed, PackedByName)
        values = {name: unpack(value, types[name]) for name, value in packed_fields.items() if name in types}
        return from_fields(kind, values)
