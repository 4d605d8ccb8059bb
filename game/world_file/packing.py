"""MessagePack for saved values, with vectors as lists of numbers, and zlib within a limit."""

import zlib
from functools import lru_cache
from typing import Any

import msgspec
import numpy as np

from game.world_file.component_fields import VECTORS, vector

UNPACKABLE = (TypeError, OverflowError, ValueError, RecursionError, msgspec.MsgspecError)
"""What `pack` raises for a value that cannot be saved."""


def _plain(value: object) -> object:
    if isinstance(value, VECTORS):
        return value.to_tuple()
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"a {type(value).__name__} cannot be saved")


pack = msgspec.msgpack.Encoder(enc_hook=_plain).encode


def unpack(data: bytes | msgspec.Raw, kind: Any) -> Any:
    """Decode and check a value of the type `kind`. Raises `msgspec.DecodeError`."""
    return _decoder(kind).decode(data)


def inflate(data: bytes, most: int) -> bytes:
    """Raises `zlib.error`, having made no more than about `most` bytes."""
    inflater = zlib.decompressobj()
    inflated = inflater.decompress(data, most + 1)
    if not inflater.eof:
        raise zlib.error("it is cut short, or holds too many bytes")
    return inflated


@lru_cache(maxsize=256)
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind, dec_hook=vector, strict=False)
