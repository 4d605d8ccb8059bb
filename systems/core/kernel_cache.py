"""Keeping a kernel's machine code on disk, so that it is compiled only once.

This takes the place of numba's own cache, which misses once a folder is moved or the CPU is of another
model, refuses a read-only folder, and aborts the process on a damaged file. Here a kernel has one file,
named by a hash of what compiles into it. The file is compressed, which gives it a checksum, and lists the
CPU features that its code uses. A file that is damaged, or does not suit the CPU, is compiled again.

The files are pickles, so they must never be taken from a host or a mod.
"""

import os
import pickle
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from llvmlite import binding as llvm  # type: ignore[import-untyped]
from numba.core import caching, compiler, dispatcher, registry, serialize
from platformdirs import user_cache_path

CACHE = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("blockwright", appauthor=False)) / "kernels"
"""Where the kernels that this computer compiles are kept."""
SHIPPED = Path(sys.prefix, "share", "blockwright", "kernels")
"""Where the game's archives have kernels that are already compiled. It is only ever read."""


class CacheState(StrEnum):
    """Whether a folder has a usable file for a kernel, and if not, why not."""

    READY = "ready"
    MISSING = "not compiled yet"
    DAMAGED = "damaged"
    UNSUITED = "compiled for another CPU"


class CacheFile(NamedTuple):
    """The contents of a kernel's file."""

    cpu_features: frozenset[str]
    overloads: dict[str, bytes]
    """The pickled code for each list of argument types that the kernel has been called with."""


class KernelCache(caching.NullCache):
    """One kernel's files. numba calls `load_overload` before it compiles, and `save_overload` after."""

    def __init__(self, file_name: str) -> None:
        self.file_name = file_name

    @property
    def ready(self) -> bool:
        """Whether the kernel can be loaded with no compiling."""
        return CacheState.READY in (self.state(SHIPPED), self.state(CACHE))

    def state(self, folder: Path) -> CacheState:
        return self._read(folder)[0]

    def load_overload(self, signature: object, target_context: Any) -> Any:
        # numba would first import all of its code generators, which takes longer than loading every kernel.
        for folder in (SHIPPED, CACHE):
            _, overloads = self._read(folder)
            if code := overloads.get(str(signature)):
                return _load(code, target_context)
        return None

    def save_overload(self, signature: object, result: Any) -> None:
        if result.library.has_dynamic_globals:
            return  # The code holds addresses, which mean nothing in another process.
        _, overloads = self._read(CACHE)
        overloads[str(signature)] = serialize.dumps(result._reduce())  # type: ignore[no-untyped-call]
        contents = zlib.compress(pickle.dumps(tuple(CacheFile(cpu_features(), overloads))))
        # Without a cache the game still runs, and compiles again at its next launch.
        with suppress(OSError):
            CACHE.mkdir(parents=True, exist_ok=True)
            temporary = CACHE / f"{self.file_name}.{os.getpid()}"
            temporary.write_bytes(contents)
            temporary.replace(CACHE / self.file_name)

    def _read(self, folder: Path) -> tuple[CacheState, dict[str, bytes]]:
        """The state of the kernel's file in a folder, and the overloads in it that can be used."""
        try:
            stored = CacheFile(*pickle.loads(zlib.decompress((folder / self.file_name).read_bytes())))
        except OSError:
            return CacheState.MISSING, {}
        except zlib.error:
            return CacheState.DAMAGED, {}
        if not stored.cpu_features <= cpu_features():
            return CacheState.UNSUITED, {}
        return CacheState.READY, stored.overloads


def _load(code: bytes, target_context: Any) -> Any:
    """A kernel that is ready to call.

    Beside the machine code is LLVM's bitcode, for compiling into another kernel. numba would parse all of it
    just to learn which functions there are, so it is given a stub that has only their names.
    """
    (name, kind, (machine_code, bitcode)), function, *rest = pickle.loads(code)
    entries = function.llvm_func_name, function.llvm_cpython_wrapper_name
    stub = llvm.parse_assembly("".join(f'define void @"{entry}"() {{ ret void }}' for entry in entries))
    library = name, kind, (machine_code, stub.as_bitcode())
    result = compiler.CompileResult._rebuild(target_context, library, function, *rest)  # type: ignore[no-untyped-call]
    result.library._get_module_for_linking = partial(llvm.parse_bitcode, bitcode)
    return result


@contextmanager
def without_numbas_cache() -> Iterator[None]:
    """Turn numba's own cache off while importing a library whose functions are compiled into kernels.

    Even to set up its own cache, numba writes in the library's folder, and on Windows hangs if it may not.
    """
    dispatcher_class: Any = dispatcher.Dispatcher
    original = dispatcher_class.enable_caching
    dispatcher_class.enable_caching = lambda self: None
    try:
        yield
    finally:
        dispatcher_class.enable_caching = original


@cache
def cpu_features() -> frozenset[str]:
    """The instruction sets that numba compiles for, such as `avx2`. By default, all that this CPU has."""
    _, _, flags = registry.cpu_target.target_context.codegen().magic_tuple()
    return frozenset(flag[1:] for flag in flags.split(",") if flag.startswith("+"))
