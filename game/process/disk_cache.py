"""Keeping the result of slow work on disk, so that later launches can skip the work (memoisation).

A result's file is named by a hash of all that the work read, so it cannot go stale. It holds only plain data,
compressed, which gives it a checksum. If the file is missing or damaged, the work is done again.
"""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import TypeVar, cast

from msgspec import DecodeError, msgpack

from systems.core import kernel_cache

CACHE = kernel_cache.CACHE.with_name("results")
SHIPPED = kernel_cache.SHIPPED.with_name("results")
"""The game's archives have their results here, beside their kernels. It is only ever read."""
T = TypeVar("T")


def cached_on_disk(job: str, source: bytes, work: Callable[[], T]) -> T:
    """What `work` returns, which may depend on nothing but `source`. If it raises, nothing is kept."""
    name = f"{job}-{sha256(source).hexdigest()[:32]}"
    for folder in (SHIPPED, CACHE):
        with suppress(OSError, zlib.error, DecodeError):
            return cast(T, msgpack.decode(zlib.decompress((folder / name).read_bytes())))
    result = work()
    # Without a cache the game still runs, and does the work again at its next launch.
    with suppress(OSError):
        CACHE.mkdir(parents=True, exist_ok=True)
        temporary = CACHE / f"{name}.{os.getpid()}"
        temporary.write_bytes(zlib.compress(msgpack.encode(result)))
        temporary.replace(CACHE / name)
    return result
