"""Counting the values in some MessagePack without building them.

One byte of MessagePack can become an empty list of 64 bytes or more, so a limit on a frame's length is not
enough to limit the memory that decoding it takes.
"""

# Each table is by the first byte of a value, as the format's specification lists them.
_STRINGS = {0xA0 + length: 1 + length for length in range(32)}
_NUMBERS = {0xCA: 5, 0xCB: 9, 0xCC: 2, 0xCD: 3, 0xCE: 5, 0xCF: 9, 0xD0: 2, 0xD1: 3, 0xD2: 5, 0xD3: 9}
_EXTENSIONS = {0xD4: 3, 0xD5: 4, 0xD6: 6, 0xD7: 10, 0xD8: 18}
_FIXED_LENGTHS = _STRINGS | _NUMBERS | _EXTENSIONS
_LENGTHS = [_FIXED_LENGTHS.get(first, 1) for first in range(256)]
"""The bytes that a value takes, not counting any that are inside it."""
_FIXED_CHILDREN = {0x80 + n: 2 * n for n in range(16)} | {0x90 + n: n for n in range(16)}
_CHILDREN = [_FIXED_CHILDREN.get(first, 0) for first in range(256)]
_COUNTED = {
    0xC4: (1, 0, 0), 0xC5: (2, 0, 0), 0xC6: (4, 0, 0),  # Bytes
    0xC7: (1, 1, 0), 0xC8: (2, 1, 0), 0xC9: (4, 1, 0),  # Extensions
    0xD9: (1, 0, 0), 0xDA: (2, 0, 0), 0xDB: (4, 0, 0),  # Strings
    0xDC: (2, 0, 1), 0xDD: (4, 0, 1), 0xDE: (2, 0, 2), 0xDF: (4, 0, 2),  # Arrays and maps
}  # fmt: skip
"""For a value that begins with a count: the count's width, the bytes that follow it, and the values that each
one counted stands for. With no values, it is bytes that are counted."""


def has_more_values(data: bytes, limit: int) -> bool:
    """Whether some MessagePack holds, or claims to hold, more values than a limit. It may be damaged."""
    end = len(data)
    if end <= limit:
        return False  # Every value takes a byte.
    at, values = 0, 1
    for seen in range(limit + 1):
        if values > limit or seen == values or at >= end:
            break
        first = data[at]
        at += _LENGTHS[first]
        values += _CHILDREN[first]
        if first in _COUNTED:
            width, extra, values_each = _COUNTED[first]
            count = int.from_bytes(data[at : at + width])
            at += width + extra + (0 if values_each else count)
            values += count * values_each
    return values > limit
