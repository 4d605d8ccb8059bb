"""Leaving out the steps of numba's compiler that the game's kernels do not need, to shorten the first launch.

numba treats every function as one that Python may call. So it would turn each helper into machine code of
its own, and then again inside each kernel that calls it. Only the second is ever run.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numba
from numba.core import codegen, compiler, registry


class KernelCode(codegen.JITCodeLibrary):
    """A function's LLVM code."""

    def _optimize_functions(self, module: Any) -> None:
        """numba would also set up an optimiser for each function that is only declared, and most are."""
        library: Any = self
        module.data_layout = library.codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = library.codegen._function_pass_manager()
                passes.run(function, builder)


class HelperCode(KernelCode):
    """LLVM code that is only for linking into kernels."""

    def _finalize_final_module(self) -> None:
        library: Any = self
        library._finalized = True
        library._get_module_for_linking()  # This keeps a copy for the kernels.
        for function in library.get_defined_functions():
            function.linkage = "available_externally"  # LLVM makes no machine code for these.
        super()._finalize_final_module()  # type: ignore[no-untyped-call]


class KernelCompiler(compiler.Compiler):
    """For numba's `pipeline_class` option."""

    code_class: Any = KernelCode

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.code_class(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)  # type: ignore[no-untyped-call]


class HelperCompiler(KernelCompiler):
    code_class = HelperCode


class Helper(registry.CPUDispatcher):
    """A function that kernels call. If Python calls it, as a test may, a whole copy is compiled for that."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        only_for_kernels = options | {"nopython": True, "no_cpython_wrapper": True}
        super().__init__(function, targetoptions=only_for_kernels, pipeline_class=HelperCompiler)
        self._options = options

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._for_python(*arguments, **named)

    @cached_property
    def _for_python(self) -> Any:
        return numba.njit(**self._options)(self.py_func)


def compile_for_kernels(function: Callable[..., Any], options: dict[str, Any]) -> Callable[..., Any]:
    """Like `numba.njit`, this leaves a function as it is under `NUMBA_DISABLE_JIT=1`, for a debugger."""
    config: Any = numba.config
    return function if config.DISABLE_JIT else Helper(function, options)
