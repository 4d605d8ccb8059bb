"""Varints (unsigned LEB128), a whole array at a time.

A number takes one byte for each seven of its bits, the lowest first. A byte's top bit, the continuation
bit, says that another byte of the same number follows.
"""

import numpy as np
from numpy.typing import NDArray

CONTINUATION_BIT = 0x80
VALUE_BITS = 0x7F
MAX_VARINT_BYTES = 3


def decode_varints(data: bytes) -> NDArray[np.int32]:
    raw = np.frombuffer(data, np.uint8)
    is_last_byte = raw < CONTINUATION_BIT
    if not is_last_byte[-1]:
        raise EOFError
    # Start from each number's last byte, which has its highest bits, and work back through the others.
    values = raw[is_last_byte].astype(np.int32)
    has_more = np.ones(len(values), bool)
    for back in range(1, MAX_VARINT_BYTES + 1):
        earlier = np.roll(raw, back)[is_last_byte]
        has_more &= earlier >= CONTINUATION_BIT
        values[has_more] = (values[has_more] << 7) | (earlier[has_more] & VALUE_BITS)
    if has_more.any():
        raise ValueError("a block's number is too long")
    return values


def encode_varints(values: NDArray[np.integer]) -> bytes:
    # Give every number as many bytes as the largest needs, and then drop those that it does not need.
    byte_columns, needed_columns = [], []
    for shift in range(0, max(int(values.max()).bit_length(), 1), 7):
        remaining = values >> shift
        byte = (remaining & VALUE_BITS).astype(np.uint8)
        byte[remaining > VALUE_BITS] |= CONTINUATION_BIT
        byte_columns.append(byte)
        needed_columns.append((remaining > 0) | (shift == 0))
    return np.stack(byte_columns, axis=1)[np.stack(needed_columns, axis=1)].tobytes()
