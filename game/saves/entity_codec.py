"""An entity's saved components, to bytes and back."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import msgspec

from game.saves.problems import Problems
from game.world_file.component_fields import from_fields, saved_fields
from game.world_file.packing import UNPACKABLE, pack, unpack

Packed = dict[str, msgspec.Raw]
"""Each component's packed fields, by the component's name."""


@dataclass(slots=True)
class UnknownComponents:
    """Saved components that no loaded mod can read. They ride along, and are saved again unchanged."""

    packed: Packed


class EntityCodec:
    """Knows the saved component classes by name, and rebuilds them field by field."""

    def __init__(self, problems: Problems) -> None:
        self.kinds: dict[str, type] = {}
        self._fields: dict[type, tuple[str, dict[str, Any]]] = {}
        self._problems = problems

    def learn(self, kinds: Mapping[str, type]) -> None:
        """Know these classes too. Those of a mod that was switched off stay known, and saved."""
        self.kinds |= kinds
        self._fields |= {kind: (name, saved_fields(kind)) for name, kind in kinds.items()}

    @property
    def classes(self) -> set[type]:
        return {*self._fields, UnknownComponents}

    def encode(self, components: Iterable[object], earlier: bytes | None) -> bytes:
        """A component that cannot be packed keeps what it had in `earlier`."""
        known: dict[str, Any] = {}
        unknown: Packed = {}
        for component in components:
            if saved := self._fields.get(type(component)):
                name, fields = saved
                known[name] = {field: getattr(component, field) for field in fields}
            elif isinstance(component, UnknownComponents):
                unknown = component.packed
        with suppress(*UNPACKABLE):
            return pack(unknown | known)
        for name, values in list(known.items()):
            try:
                pack(values)
            except UNPACKABLE as error:
                self._problems.report(f"The component {name} keeps its last saved value: {error}.")
                del known[name]
                if earlier and name in (before := unpack(earlier, Packed)):
                    known[name] = before[name]
        return pack(unknown | known)

    def decode(self, data: bytes) -> list[Any]:
        """Raises `msgspec.DecodeError` if the bytes are damaged."""
        components: list[Any] = []
        unknown: Packed = {}
        for name, packed in unpack(data, Packed).items():
            try:
                if name in self.kinds:
                    components.append(self._rebuild(self.kinds[name], packed))
                    continue
            except Exception as error:  # A mod's __post_init__ may raise anything.
                # Kept aside as well, because a new component of that class would be saved over it.
                self._problems.damaged.put(f"component {name} {crc32(bytes(packed)):08x}", bytes(packed))
                self._problems.report(
                    f"A saved {name} no longer fits its class ({error}). It is kept as it was."
                )
            unknown[name] = packed.copy()
        return [*components, UnknownComponents(unknown)] if unknown else components

    def _rebuild(self, kind: type, packed: msgspec.Raw) -> object:
        _, types = self._fields[kind]
        found = unpack(packed, Packed).items()
        return from_fields(kind, {name: unpack(value, types[name]) for name, value in found if name in types})
