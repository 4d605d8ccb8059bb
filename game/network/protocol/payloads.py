"""Carrying the game's own dataclasses, such as events and inventory actions, inside a message.

A payload names its class. The receiver has a list of the classes that it allows, and builds no other.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from game.network.protocol.wire_types import Payload
from game.world_file.packing import pack, unpack


def encode_payload(value: object) -> Payload:
    return type(value).__name__, msgspec.Raw(pack(value))


def classes_by_name(classes: Iterable[type]) -> dict[str, type]:
    """A list of allowed classes, in the form that `decode_payload` takes."""
    return {kind.__name__: kind for kind in classes}


def decode_payload(payload: Payload, allowed: Mapping[str, type], max_bytes: int) -> Any:
    """Raises `msgspec.DecodeError` if the payload is too long, ill-typed or not of an allowed class."""
    name, packed = payload
    if name not in allowed or len(packed) > max_bytes:
        raise msgspec.DecodeError(f"a {name[:40]!r} of {len(packed):,} bytes is not expected")
    return unpack(packed, allowed[name])
