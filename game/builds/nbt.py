"""Reading gzipped NBT within limits."""

import gzip
import io
import struct
from typing import Any

import numpy as np
from pynbt import TAG_Compound

from components import GameError

GZIP, COMPOUND = b"\x1f\x8b", b"\x0a\x00"
"""How a file begins. The root of NBT is a compound with a short name."""
MAX_INFLATED = 96 << 20
MAX_READS = 1_500_000
"""About half a million tags. Each takes far more time and memory as an object than it does in the file."""


class _Metered(io.BytesIO):
    """pynbt trusts every length that it reads."""

    reads = 0

    def read(self, size: int | None = -1) -> bytes:
        self.reads += 1
        if self.reads > MAX_READS:
            raise GameError("it has too many tags: the limit is about half a million.")
        if size is None or size < 0 or len(data := super().read(size)) < size:
            raise EOFError
        return data


class _Fields:
    """What pynbt reads with. Its own would make a Python int of every number in an array."""

    def __init__(self, data: bytes) -> None:
        self.src = _Metered(data)

    def __call__(self, layout: str, size: int) -> Any:
        data = self.src.read(size)
        return (
            np.frombuffer(data, ">" + layout[-1])
            if layout[0].isdigit()
            else struct.unpack(">" + layout, data)
        )


def read_nbt(data: bytes) -> Any:
    """The root compound. Each tag has its `value`."""
    if data.startswith(GZIP):
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            # The size that gzip records can lie, so it is measured by a pass that keeps nothing.
            if stream.seek(MAX_INFLATED + 1) > MAX_INFLATED:
                raise GameError(f"it would inflate to more than the limit of {MAX_INFLATED >> 20} MB.")
            stream.seek(0)
            data = stream.read()
    if not data.startswith(COMPOUND):
        raise GameError("it is not a .schem, .litematic, .schematic or .vox file.")
    return TAG_Compound.read(_Fields(data[1:]))
