"""Running a mod's Python files."""

import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType

PACKAGE = "blockwright_mods"
"""Mods are imported under this name, so that one called `random` does not hide Python's own."""


def already_imported(file: Path, name: str) -> ModuleType | None:
    """A test that imported a mod itself must see the same component classes as the game."""
    for module_name, module in sys.modules.copy().items():
        imported_from = getattr(module, "__file__", None) if module_name.rpartition(".")[2] == name else None
        if imported_from and Path(imported_from).resolve() == file:
            return module
    return None


def modules_under(root: str) -> dict[str, ModuleType]:
    loaded = sys.modules.copy()  # Another thread may be importing.
    return {name: module for name, module in loaded.items() if name == root or name.startswith(f"{root}.")}


@contextmanager
def replacing(name: str) -> Iterator[None]:
    """Forget a mod's modules so that it can be imported afresh, and bring them back if that fails."""
    root = f"{PACKAGE}.{name}"
    sys.modules.setdefault(PACKAGE, ModuleType(PACKAGE)).__path__ = []
    old = modules_under(root)
    for module_name, module in old.items():
        del sys.modules[module_name]
        # Cached bytecode is judged by size and whole seconds, so a quick edit could be missed.
        if module.__spec__ and module.__spec__.cached and module_name.startswith(root):
            with suppress(OSError):
                Path(module.__spec__.cached).unlink()
    importlib.invalidate_caches()
    try:
        yield
    except BaseException:
        for module_name in modules_under(root):
            del sys.modules[module_name]
        sys.modules.update(old)
        raise


def import_file(file: Path, name: str) -> ModuleType:
    """Call this inside `replacing(name)`."""
    spec = importlib.util.spec_from_file_location(f"{PACKAGE}.{name}", file)
    assert spec is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    return module
