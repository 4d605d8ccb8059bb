"""Reading gzipped NBT within limits."""

import gzip
import io
from typing import Any

from pynbt import NBTFile

from components import GameError

GZIP, COMPOUND = b"\x1f\x8b", b"\x0a"
MAX_INFLATED = 96 << 20
MOST_READS = 1_500_000
"""About half a million tags. Each takes far more time and memory as an object than it does in the file."""


class _Metered(io.BytesIO):
    """pynbt trusts every length that it reads."""

    reads = 0

    def read(self, size: int | None = -1) -> bytes:
        self.reads += 1
        if self.reads > MOST_READS:
            raise GameError("it has too many tags: the limit is about half a million.")
        if size is None or size < 0 or len(data := super().read(size)) < size:
            raise EOFError
        return data


def read_nbt(data: bytes) -> Any:
    """The root compound. Each tag has its `value`."""
    if data.startswith(GZIP):
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            # The last four bytes give the inflated size. They may lie, or be a cut file's middle.
            if int.from_bytes(data[-4:], "little") > MAX_INFLATED:
                _refuse_if_it_runs_on(stream)
            data = stream.read(MAX_INFLATED + 1)
        if len(data) > MAX_INFLATED:
            raise _too_large()
    if not data.startswith(COMPOUND):
        raise GameError("it is not a .schem, .litematic, .schematic or .vox file.")
    return NBTFile(_Metered(data))


def _refuse_if_it_runs_on(stream: gzip.GzipFile) -> None:
    """Tell a file that is too large from one that is cut short, without keeping any of it."""
    if stream.seek(MAX_INFLATED + 1) > MAX_INFLATED:
        raise _too_large()
    stream.seek(0)


def _too_large() -> GameError:
    return GameError(f"it would inflate to more than the limit of {MAX_INFLATED >> 20} MB.")
