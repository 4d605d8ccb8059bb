"""MessagePack for saved values, with vectors as lists of numbers."""

from functools import cache
from typing import Any

import msgspec
import numpy as np
from pyglm import glm

VECTORS = (glm.dvec2, glm.dvec3, glm.dvec4, glm.vec2, glm.vec3, glm.vec4, glm.ivec2, glm.ivec3)
UNPACKABLE = (TypeError, OverflowError, ValueError, RecursionError)
"""What `pack` raises for a value that cannot be saved."""


def _plain(value: object) -> object:
    if isinstance(value, VECTORS):
        return list(value)
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"a {type(value).__name__} cannot be saved")


def _vector(kind: type, value: Any) -> object:
    if kind not in VECTORS:
        raise TypeError(f"a {kind.__name__} cannot be loaded")
    return kind(*value)


def pack(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_plain)


def unpack(data: bytes | msgspec.Raw, kind: Any) -> Any:
    """Decode and check a value of the type `kind`. Raises `msgspec.DecodeError`."""
    return _decoder(kind).decode(data)


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind, dec_hook=_vector)
