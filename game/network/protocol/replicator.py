"""Delta replication of the components that `replication.py` lists.

The host samples an entity's replicated fields, compares the samples with those that it last sent to a
guest, and sends only the components that differ. The guest checks each against its wire types and writes
it to its own copy of the entity. TCP loses and reorders nothing, so no change needs an acknowledgement.
"""

from collections.abc import Callable, Container, Iterable
from operator import attrgetter
from types import GenericAlias
from typing import Any

import esper
import msgspec

from game.network.protocol import replication
from game.network.protocol.field_codecs import Codec
from game.network.protocol.replication import Audience, Replicated
from game.network.protocol.wire_types import ComponentChange

Samples = dict[int, list[Any]]
"""One entity's replicated fields at one moment: for each line's number, a sample of each of its fields."""
_pack = msgspec.msgpack.Encoder().encode
_REMOVED = msgspec.Raw(_pack(None))


class Replicator:
    """Both ends of replication for one audience, whose lines are numbered in the order of the list."""

    def __init__(self, audience: Audience) -> None:
        self._lines = [line for line in replication.REPLICATED if audience in line.audience]
        self._decoders = [_decoder_for(line) for line in self._lines]
        self._samplers = [
            (number, line.component, line.only_with, [_sampler(*field) for field in line.fields.items()])
            for number, line in enumerate(self._lines)
        ]

    def sample(self, components: dict[type, Any]) -> Samples:
        """On the host: read the replicated fields of an entity, given its components by type."""
        samples = {}
        for number, kind, only_with, samplers in self._samplers:
            if kind in components and (not only_with or components.keys() >= only_with):
                component = components[kind]
                samples[number] = [sampler(component) for sampler in samplers]
        return samples

    def changes(self, before: Samples, now: Samples) -> list[ComponentChange]:
        """On the host: what to send to a guest who has `before`, so that they have `now`."""
        changes = [(number, _REMOVED) for number in before if number not in now]
        for number, samples in now.items():
            if samples != before.get(number):
                codecs = self._lines[number].fields.values()
                encoded = [codec.encode(sample) for codec, sample in zip(codecs, samples, strict=True)]
                changes.append((number, msgspec.Raw(_pack(encoded))))
        return changes

    def apply(self, entity: int, changes: Iterable[ComponentChange], keep: Container[type] = ()) -> None:
        """On a guest: add, update and remove an entity's components, but remove none of those in `keep`.

        Raises `msgspec.DecodeError`, `LookupError` or `ValueError` for a change that the list does not allow.
        """
        for number, packed in changes:
            line = self._lines[number]
            encoded = self._decoders[number].decode(packed)
            if encoded is not None:
                _write(entity, line, encoded)
            elif line.component not in keep:
                esper.try_remove_component(entity, line.component)


def _sampler(path: str, codec: Codec) -> Callable[[Any], Any]:
    """A function that samples one field of a component."""
    read = attrgetter(path)
    sample = codec.sample
    if sample is None:
        return read
    return lambda component: sample(read(component))


def _decoder_for(line: Replicated) -> msgspec.msgpack.Decoder[Any]:
    """A decoder that accepts one value of the right type for each of the line's fields, or nil."""
    wire_types = tuple(codec.wire_type for codec in line.fields.values())
    return msgspec.msgpack.Decoder(GenericAlias(tuple, wire_types) | None)


def _write(entity: int, line: Replicated, encoded: tuple[Any, ...]) -> None:
    """Set the fields in place, so that those which only the guest uses, such as a pose, are kept."""
    values = {
        path: codec.decode(sent) for (path, codec), sent in zip(line.fields.items(), encoded, strict=True)
    }
    component: Any = esper.try_component(entity, line.component)
    if component is None:
        component = line.component(**{path: value for path, value in values.items() if "." not in path})
        esper.add_component(entity, component)
    for path, value in values.items():
        parent_path, _, name = path.rpartition(".")
        parent = attrgetter(parent_path)(component) if parent_path else component
        setattr(parent, name, value)
