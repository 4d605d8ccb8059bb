"""Fingerprints: bytes that change whenever a value does, so that a change can be found without a deep copy.

A fingerprint is the value's MessagePack, which one call into C makes. It is only ever compared.
"""

from collections import deque
from itertools import count
from typing import Any

import msgspec
import numpy as np
from pyglm import glm

from game.snapshots.layouts import Form, layout_of

_failures = count()


def _stand_in(value: Any) -> object:
    """What is packed in place of a value that msgspec does not know."""
    kind: type = type(value)
    if kind is glm.dvec3:
        return value.to_bytes()
    if kind is deque:
        return list(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tobytes()
    if isinstance(value, str):
        return value[:]
    layout = layout_of(kind)
    if layout is None or layout.form in (Form.CONSTANT, Form.OUTSIDE):
        return id(value)
    return repr(value) if layout.form is Form.VECTOR else layout.read(value)


_pack = msgspec.msgpack.Encoder(enc_hook=_stand_in).encode
_split = msgspec.msgpack.Decoder(dict[str, msgspec.Raw]).decode


def fingerprint(value: object) -> bytes:
    """A value that cannot be packed, such as one that holds itself, always seems to have changed."""
    try:
        return _pack(value)
    except Exception:  # Reading a mod's object may raise anything.
        return b"\xc1%d" % next(_failures)  # MessagePack never begins with this byte.


def changed_fields(old: bytes, new: bytes) -> list[str] | None:
    """The fields that differ between two fingerprints of one object. None if it has no fixed fields."""
    try:
        before, after = _split(old), _split(new)
    except msgspec.DecodeError:
        return None
    if before.keys() != after.keys():
        return None
    return [name for name, value in after.items() if value != before[name]]
