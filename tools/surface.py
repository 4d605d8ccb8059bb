"""The listing of everything that the project promises to keep. `python -m tools.surface` adds to it.

Types are spelt out here, and not by `repr`, so that every version of Python and of the libraries agrees.
"""

import dataclasses
import inspect
import sys
from collections.abc import Callable, Iterator
from enum import Enum
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import FunctionType, NoneType, UnionType
from typing import Annotated, Any, Literal, NewType, Union, get_args, get_origin, get_type_hints

import click
import msgspec

import components
import game
import game.testing
import systems
from components.content.definition import Definition
from components.events.queues import Reader
from components.overlay import Overlay
from game.cli import commands
from game.cli.mods import mods
from game.engine.mod_loading import base_registry
from game.modding.content.declarations import ENTRY_CLASSES, TABLES
from game.modding.manifest import Manifest
from game.settings.buttons import BINDABLE_BUTTONS
from game.settings.values import Settings
from game.testing.blocks import SandboxBlocks

LISTING = Path(__file__).parents[1] / "docs" / "public-api.txt"
PREAMBLE = """\
# Everything that Blockwright promises to keep. Whatever is not here is internal, underscore or not.
# A numbered field may be given by position. `python -m tools.surface` records additions.
"""
EXTRA = "game.agents"
"""This package is listed, and checked, only where its libraries are installed."""
HAS_EXTRA = bool(find_spec("gymnasium") and find_spec("pettingzoo"))
PACKAGES = (game, game.testing, *([import_module(EXTRA)] if HAS_EXTRA else []), systems, components)
REACHED = (Overlay, Reader, SandboxBlocks)
"""Classes that are met as `world.show`, `events.reader()` and `box.blocks`, and never imported."""
ONLY = {
    "Appearance": "model",
    "Blocks": "__getitem__ __setitem__ state light data fill read write change move",
    "Body": "width height step_height weight buoyancy pace drag obstructs "
    "on_ground against_wall submerged climbing sneaking sprinting flying eye_height paused",
    "Camera": "view eye yaw pitch",
    "Chunk": "key",
    "ChunkMesh": "quads",
    "Clock": "ticks day hour seconds night",
    "Content": "blocks items creatures recipes named stack_limit title carried",
    "Creature": "",
    "Dead": "at cause",
    "DroppedItem": "stack pickup_delay seconds_left",
    "Events": "emit reader",
    "Hand": "target entity engaged engaged_for",
    "Hunger": "points saturation",
    "Intent": "forward strafe yaw pitch jump sprint sneak attack use slot held looking face pressed",
    "ItemStack": "item count data",
    "Mind": "route prey",
    "Overlay": "hud label line particles puff image title sidebar",
    "Particles": "at color count",
    "Phrase": "",
    "Setting": "value",
    "Player": "mode name",
    "Position": "value",
    "Projectile": "kind damage shooter",
    "Reader": "__iter__",
    "Riding": "mount seat",
    "SandboxBlocks": "__getitem__ __setitem__ state light data fill read write change move",
    "System": "world process after_restore close",
    "Timer": "name data cell",
    "Viewer": "distance",
    "Workspace": "screen cell values",
    "World": "weather biome_at blocks content events clock rules random spawn_point show "
    "spawn nearby identify find after say play",
}
"""The promised members of classes that also have internal ones. Other classes promise all of theirs."""
CONSTRUCTED = ("Sandbox", "Environment", "ParallelEnvironment", "ScriptedAgent")
"""The classes whose `__init__` is promised too."""
Listing = dict[str, list[str]]
"""Each heading, with the lines under it."""


def public_names() -> dict[str, Any]:
    return {f"{each.__name__}.{name}": getattr(each, name) for each in PACKAGES for name in each.__all__}


def members(kind: type) -> list[str]:
    """The promised members. A built-in system has none but those of `System`."""
    if kind is not systems.System and issubclass(kind, systems.System):
        return []
    if kind.__name__ in ONLY:
        return [name for name in ONLY[kind.__name__].split() if name in {*dir(kind), *get_type_hints(kind)}]
    if issubclass(kind, Enum):
        return list(kind.__members__)
    ours = [base for base in reversed(kind.__mro__) if sys.modules[base.__module__.split(".")[0]] in PACKAGES]
    if dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind)]
    else:
        names = [name for base in ours for name in inspect.get_annotations(base)]
    calls = (FunctionType, classmethod, property)
    names += [name for base in ours for name, value in vars(base).items() if isinstance(value, calls)]
    return ["__init__"] * (kind.__name__ in CONSTRUCTED) + [name for name in names if name[0] != "_"]


def current() -> Listing:
    listing: Listing = {}
    for name, thing in (public_names() | {kind.__name__: kind for kind in REACHED}).items():
        if inspect.isclass(thing):
            listing[f"class {name}{_bases(thing)}"] = [_member(thing, member) for member in members(thing)]
        elif inspect.isfunction(thing):
            listing[f"def {name}{_signature(thing)}"] = []
        else:
            listing[f"{name} = {_type(thing.__supertype__ if isinstance(thing, NewType) else thing)}"] = []
    subcommands = {f"mods {name}": command for name, command in mods.commands.items()}
    for name, command in {"": commands, **commands.commands, **subcommands}.items():
        listing[f"python -m game {name}".strip()] = [_parameter(each) for each in command.params]
    listing["chat commands"] = [f"{command} ({command.access})" for command in base_registry().commands]
    listing["content tables"] = [
        f"{table}: {ENTRY_CLASSES[table].__name__}" if table in ENTRY_CLASSES else table
        for table in (*TABLES, "each", "families", "members", "override")
    ]
    for kind in dict.fromkeys(nested for entry in ENTRY_CLASSES.values() for nested in _definitions(entry)):
        listing[f"content fields of {kind.__name__}"] = list(_fields(kind))
    listing["mod.toml"] = list(_fields(Manifest))
    # A setting's default and range may be tuned, so they are left out.
    listing["settings"] = [f"{name}: {_type(hint)}" for name, hint in get_type_hints(Settings).items()]
    listing["settings: keys"] = list(Settings().keys)
    listing["settings: buttons"] = list(Settings().buttons)
    listing["gamepad buttons"] = sorted(BINDABLE_BUTTONS)
    return listing


def recorded() -> Listing:
    listing: Listing = {}
    for line in LISTING.read_text(encoding="utf-8").splitlines() if LISTING.exists() else ():
        if line.startswith(" "):
            listing[next(reversed(listing))].append(line.strip())
        elif line and not line.startswith("#"):
            listing[line] = []
    return {heading: lines for heading, lines in listing.items() if HAS_EXTRA or f" {EXTRA}." not in heading}


def lacking(listing: Listing, other: Listing) -> list[str]:
    """What `other` has and `listing` does not."""
    headings = [heading for heading in other if heading not in listing]
    kept = [heading for heading in other if heading in listing]
    return headings + [
        f"{each}: {line}" for each in kept for line in other[each] if line not in listing[each]
    ]


def _bases(kind: type) -> str:
    known = (systems.System, Exception, str)
    return "".join(f"({base.__name__})" for base in known if base is not kind and issubclass(kind, base))


def _member(kind: type, name: str) -> str:
    value = inspect.getattr_static(kind, name, None)
    # The hints that an environment inherits from its library cannot be evaluated.
    hints = inspect.get_annotations(kind) if kind.__module__.startswith(EXTRA) else get_type_hints(kind)
    if issubclass(kind, Enum):
        return f"{name} = {kind[name].value!r}"
    if name in hints:
        return _field(kind, name, hints[name])
    if isinstance(value, property):
        return f"{name}: {_type(get_type_hints(value.fget)['return'])} (read-only)"
    return f"def {name}{_signature(getattr(kind, name))}"


def _field(kind: Any, name: str, hint: object) -> str:
    text = f"{name}: {_type(hint)}"
    if kind is systems.World or not (dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")):
        return text
    given = inspect.signature(kind).parameters
    if (default := given[name].default) is not inspect.Parameter.empty:
        text += f" = {_value(default)}"
    # Past an internal field, the order is not promised.
    place = list(given).index(name) + 1
    by_position = given[name].kind is not inspect.Parameter.KEYWORD_ONLY
    return f"{place}. {text}" if by_position and set(list(given)[:place]) <= set(members(kind)) else text


def _signature(function: Callable[..., Any]) -> str:
    hints, parts = get_type_hints(inspect.unwrap(function)), list[str]()
    parameters = [each for name, each in inspect.signature(function).parameters.items() if name != "self"]
    for each, following in zip(parameters, [*parameters[1:], None], strict=False):
        if each.kind is each.KEYWORD_ONLY and not any(part.startswith("*") for part in parts):
            parts.append("*")
        stars = "*" * ((each.kind is each.VAR_POSITIONAL) + 2 * (each.kind is each.VAR_KEYWORD))
        default = "" if each.default is each.empty else f" = {_value(each.default)}"
        parts.append(f"{stars}{each.name}: {_type(hints[each.name])}{default}")
        if each.kind is each.POSITIONAL_ONLY and not (following and following.kind is each.kind):
            parts.append("/")
    text = f"({', '.join(parts)}) -> {_type(hints['return'])}"
    return text.replace(_type(components.Point), "Point")


def _type(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return " | ".join(sorted(map(_type, arguments), key=lambda text: (text == "None", text)))
    if origin is Literal:
        return " | ".join(sorted(map(repr, arguments)))
    if origin is Annotated:
        names = ("gt", "ge", "le", "min_length", "max_length", "pattern")
        limits = [f"{name}={value}" for name in names if (value := getattr(arguments[1], name)) is not None]
        return f"{_type(arguments[0])}({', '.join(limits)})"
    if origin is tuple and len(arguments) > 3 and len(set(map(_type, arguments))) == 1:
        return f"tuple[{len(arguments)} x {_type(arguments[0])}]"
    if isinstance(hint, list):
        return f"[{', '.join(map(_type, hint))}]"
    if hint is NoneType or hint is None or hint is ...:
        return "..." if hint is ... else "None"
    name: str = (origin or hint).__name__
    if name.lower() == "ndarray":
        return "ndarray"
    return name + _type(list(arguments)) if arguments else name


def _value(value: object) -> str:
    if isinstance(value, Enum):
        return repr(value.value)
    return repr(value) if isinstance(value, int | float | str | tuple | NoneType) else "..."


def _parameter(parameter: click.Parameter) -> str:
    words = [" ".join(parameter.opts) if isinstance(parameter, click.Option) else str(parameter.name).upper()]
    if isinstance(parameter.type, click.Choice):
        words.append("|".join(map(str, parameter.type.choices)))
    if getattr(parameter, "is_flag", False):
        return words[0]
    notes = {
        f"{parameter.nargs} values": parameter.nargs > 1,
        "required": parameter.required,
        "repeats": parameter.multiple,
        f"default {parameter.default!r}": isinstance(parameter.default, int | str),
        f"alone {(alone := getattr(parameter, 'flag_value', None))}": type(alone) is int,
    }
    return ", ".join([" ".join(words), *(note for note, applies in notes.items() if applies)])


def _definitions(hint: Any) -> Iterator[type[Definition]]:
    """The kinds of entry in a type, and those in their fields."""
    inner = get_args(hint)
    if inspect.isclass(hint) and issubclass(hint, Definition):
        yield hint
        inner = tuple(get_type_hints(hint).values())
    for each in inner:
        yield from _definitions(each)


def _fields(kind: type[Definition]) -> Iterator[str]:
    for field in msgspec.structs.fields(kind):
        yield f"{field.name}: {_type(field.type)}" + ("" if field.required else f" = {_value(field.default)}")


def main() -> None:
    if not HAS_EXTRA:
        sys.exit('Nothing was recorded, because the extra is missing: pip install "blockwright[agents]"')
    listing = current()
    if broken := lacking(listing, recorded()):
        sys.exit("Nothing was recorded, because these were promised and are gone:\n  " + "\n  ".join(broken))
    lines = (
        line for heading, under in listing.items() for line in (heading, *(f"    {each}" for each in under))
    )
    LISTING.write_text(PREAMBLE + "".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
