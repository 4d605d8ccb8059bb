"""Kernels: loops over voxels that numba compiles to machine code, just in time (JIT), and only once.

A kernel releases the GIL, so that workers can run it beside the main thread.
It also allocates nothing: its caller hands it every array. That lets numba leave out reference
counting, which would otherwise be most of the cost of calling a helper.
"""

import hashlib
import threading
from collections.abc import Callable
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from systems.platforms.process import explain_missing_runtime

try:
    import numba
    from numba.core import serialize

    from systems.core.kernel_cache import KernelCache
    from systems.core.kernel_compiler import KernelCompiler, compile_for_kernels
except ImportError:
    explain_missing_runtime()
    raise

F = TypeVar("F", bound=Callable[..., Any])

KERNELS: dict[str, KernelCache] = {}
"""The cache of each kernel that has been imported, by the kernel's full name."""
AWAITED: set[str] = set()
"""The packages whose kernels are still to be compiled in the background, during the first launch of a window.
Calling one meanwhile would compile it here, and stall the game for many seconds."""
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
"""Release the GIL, do not check for division by zero, count no references, and make no entry for C."""
_COMPILER = numba.__version__, EXTENSION_SUFFIXES[0]
"""numba's version, and a suffix such as `.cp311-win_amd64.pyd` that names the Python, system and CPU."""
_config: Any = numba.config
_scratch = threading.local()


def kernel(function: F) -> F:
    """Compile a function on its first call, and keep the result in the user's cache folder."""
    compiled: Any = optional_kernel(function)
    KERNELS[f"{function.__module__}.{function.__qualname__}"] = compiled._cache
    return cast(F, compiled)


def optional_kernel(function: F) -> F:
    """A kernel that playing never needs. No launch waits for it, and the doctor does not ask after it."""
    name = f"{function.__module__}.{function.__qualname__}"
    closure = [cell.cell_contents for cell in function.__closure__ or ()]
    key = hashlib.sha256(repr((name, function.__code__.co_firstlineno, fingerprint(function))).encode())
    if closure:
        key.update(serialize.dumps(closure))  # type: ignore[no-untyped-call]
    compiled: Any = numba.njit(pipeline_class=KernelCompiler, **_OPTIONS)(function)
    compiled._cache = KernelCache(f"{function.__name__}-{key.hexdigest()[:24]}.kernel")
    return cast(F, compiled)


def helper(function: F) -> F:
    """Mark a function that kernels call. It is compiled into each of them."""
    return cast(F, compile_for_kernels(function, _OPTIONS))


def inlined(function: F) -> F:
    """A helper whose code is always copied into its caller, for a hot loop where calls would cost most."""
    return cast(F, compile_for_kernels(function, _OPTIONS | {"forceinline": True}))


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of what compiles into a kernel: its file, and the constants and helpers that file imports."""
    digest = hashlib.sha256(Path(function.__code__.co_filename).read_bytes())
    digest.update(repr((_COMPILER, _OPTIONS, _config.BOUNDSCHECK or None)).encode())
    callees = {}  # One helper from each other file, which is enough to fingerprint that file.
    for value in function.__globals__.values():
        if callee := getattr(value, "py_func", None):
            if callee.__globals__ is not function.__globals__:
                callees[callee.__code__.co_filename] = callee
        elif isinstance(value, np.ndarray):
            digest.update(repr(value.tolist()).encode())
        elif isinstance(value, int | float | tuple):
            digest.update(repr(value).encode())
        elif isinstance(value, type) and hasattr(value, "_fields"):
            digest.update(repr(value._fields).encode())  # A named tuple's fields compile to their places.
    for callee in callees.values():
        digest.update(fingerprint(callee).encode())
    return digest.hexdigest()[:16]


def scratch(name: str, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """This thread's reusable array called `name`. It holds zeros, or whatever its last user left."""
    arrays: dict[str, NDArray[Any]] = vars(_scratch)
    if name not in arrays or arrays[name].shape != shape:
        arrays[name] = np.zeros(shape, dtype)
    return arrays[name]
