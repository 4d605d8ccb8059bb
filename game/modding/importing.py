"""Importing a mod's Python files, in a way that lets them be imported again for a hot reload."""

import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType

PACKAGE = "blockwright_mods"
"""Mods are imported under this name, so that one called `random` does not hide Python's own."""


def already_imported(file: Path, name: str) -> ModuleType | None:
    """The module called `name` that has already been imported from `file`, in any package, or None.

    Reusing it lets a test that imported a mod itself see the same component classes as the game.
    """
    for module_name, module in sys.modules.copy().items():
        if module_name.rpartition(".")[2] != name:
            continue
        imported_from = getattr(module, "__file__", None)
        if imported_from and Path(imported_from).resolve() == file:
            return module
    return None


def modules_under(root: str) -> dict[str, ModuleType]:
    """The imported module `root` and its submodules, by name."""
    loaded = sys.modules.copy()  # Another thread may be importing.
    return {name: module for name, module in loaded.items() if name == root or name.startswith(f"{root}.")}


@contextmanager
def replacing_modules(name: str) -> Iterator[None]:
    """Remove a mod from `sys.modules` so that it can be imported again. If the block raises, put it back."""
    root = f"{PACKAGE}.{name}"
    package = sys.modules.setdefault(PACKAGE, ModuleType(PACKAGE))
    package.__path__ = []  # Having a `__path__` is what makes a module a package.
    old = modules_under(root)
    for module_name, module in old.items():
        del sys.modules[module_name]
        # Delete the .pyc file. Python checks it by size and whole seconds, so could miss a quick edit.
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
    """Run `file` as the module of the mod called `name`. Call this inside `replacing_modules(name)`."""
    spec = importlib.util.spec_from_file_location(f"{PACKAGE}.{name}", file)
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module
    exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    return module
