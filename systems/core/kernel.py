"""Compiling loops over voxels to machine code, once.

A kernel releases the GIL and allocates nothing: its caller hands it every array. That lets numba
leave out reference counting, which would otherwise be most of the cost of calling a helper.
"""

import hashlib
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import DTypeLike, NDArray
from platformdirs import user_cache_path

F = TypeVar("F", bound=Callable[..., Any])

CACHE = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("blockwright", appauthor=False)) / "kernels"
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_config: Any = numba.config
_scratch = threading.local()


def kernel(function: F) -> F:
    """Compile a function on its first call, and keep the result in the user's cache folder."""
    # numba picks the folder as it decorates, and notices changes only in the function's own file.
    shared, _config.CACHE_DIR = _config.CACHE_DIR, str(CACHE / fingerprint(function))
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        _config.CACHE_DIR = shared


def helper(function: F) -> F:
    """Mark a function that kernels call. It is compiled into each of them."""
    return cast(F, numba.njit(**_OPTIONS)(function))


def fingerprint(function: Callable[..., Any]) -> str:
    """A hash of what compiles into a kernel: its file, and the constants and helpers that file imports."""
    digest = hashlib.sha256(Path(function.__code__.co_filename).read_bytes())
    digest.update(repr((_OPTIONS, _config.BOUNDSCHECK)).encode())
    for value in function.__globals__.values():
        callee = getattr(value, "py_func", None)
        if callee and callee.__globals__ is not function.__globals__:
            digest.update(fingerprint(callee).encode())
        elif isinstance(value, int | float | tuple | np.ndarray):
            digest.update(repr(value.tolist() if isinstance(value, np.ndarray) else value).encode())
    return digest.hexdigest()[:16]


def scratch(name: str, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """This thread's reusable array called `name`. It holds zeros, or whatever its last user left."""
    arrays: dict[str, NDArray[Any]] = vars(_scratch)
    if name not in arrays or arrays[name].shape != shape:
        arrays[name] = np.zeros(shape, dtype)
    return arrays[name]
