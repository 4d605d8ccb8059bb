"""From the mods that were asked for to the plan of a world."""

import importlib.util
import sys
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from types import ModuleType

from components import Content, ContentError, GameError
from components.errors import unknown
from game import base_game
from game.modding.mod import Mod
from game.modding.plan import Plan
from systems.core.faces import texture_of

ModSource = str | PathLike[str] | ModuleType | Callable[[Mod], None]
"""The path of a file or package, a module, or a `setup` function."""


def load_plan(mods: Iterable[ModSource] = ()) -> Plan:
    """Set up the base game and then each mod. Whatever a mod raises is raised."""
    plan = Plan()
    base_game.setup(Mod("", plan))
    for source in mods:
        if isinstance(source, str | PathLike):
            source = _import(Path(source))
        if isinstance(source, ModuleType):
            name, setup = source.__name__, getattr(source, "setup", None)
        else:
            name, setup = source.__module__, source
        if setup is None:
            raise GameError(f"the mod {name} has no setup(mod) function")
        setup(Mod(name.rpartition(".")[2], plan))
    _check_references(plan.content)
    return plan


def _import(path: Path) -> ModuleType:
    path = path.resolve()
    file = path / "__init__.py" if path.is_dir() else path
    if file.suffix != ".py" or not file.is_file():
        raise GameError(f"no mod at {path}: a mod is a .py file, or a folder with an __init__.py")
    # A test that imported the mod itself must see the same component classes as the game.
    for name, module in list(sys.modules.items()):
        imported_from = getattr(module, "__file__", None) if name.rpartition(".")[2] == path.stem else None
        if imported_from and Path(imported_from).resolve() == file:
            return module
    # The prefix keeps a mod called `random` from hiding Python's own.
    sys.modules.setdefault("blockwright_mods", ModuleType("blockwright_mods"))
    spec = importlib.util.spec_from_file_location(f"blockwright_mods.{path.stem}", file)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[spec.name]
        raise
    return module


def _check_references(content: Content) -> None:
    for name, block in content.blocks.items():
        state = content.block(name)
        try:
            for texture in {texture_of(state, side) for side in range(6) if state.boxes}:
                if texture not in content.textures and texture != block.color:
                    raise unknown("texture", texture, content.textures)
            if block.drops:
                content.item(block.drops)
        except ContentError as error:
            raise ContentError(f'the block "{name}": {error}') from None
