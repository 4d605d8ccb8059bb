"""The game's own dataclasses, inside a message."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from game.network.protocol.messages import Parcel
from game.world_file.packing import pack, unpack


def parcel(thing: object) -> Parcel:
    return type(thing).__name__, msgspec.Raw(pack(thing))


def by_name(kinds: Iterable[type]) -> dict[str, type]:
    return {kind.__name__: kind for kind in kinds}


def opened(parcel: Parcel, kinds: Mapping[str, type], most_bytes: int) -> Any:
    """Raises `msgspec.DecodeError`."""
    name, packed = parcel
    if name not in kinds or len(packed) > most_bytes:
        raise msgspec.DecodeError(f"a {name[:40]!r} of {len(packed):,} bytes is not expected")
    return unpack(packed, kinds[name])
