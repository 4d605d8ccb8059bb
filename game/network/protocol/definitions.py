"""What a host's mods have added, as a zip archive. No code is in it, and none of it reaches the disk."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import version
from importlib.resources.abc import Traversable
from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct
from PIL import Image
from pyglm import glm

from components import GameError
from components.content.registry import MAX_STATES
from components.errors import ContentError
from game.engine.mod_loading import base_registry
from game.modding.command import BlockName, Command, ItemName, Parameter, PlayerName, words_of
from game.modding.content.checks import check_references
from game.modding.content.declarations import KINDS, put
from game.modding.content.sounds import check_sound
from game.modding.registry import ModRegistry
from game.network.protocol.messages import PROTOCOL, Text, Word
from game.settings.buttons import BINDABLE_BUTTONS
from game.settings.keys import KEY_NAMES
from game.world_file.packing import pack, unpack

MAX_ARCHIVE, MAX_INDEX, MAX_FILES, MAX_PIXELS = 16 << 20, 4 << 20, 4096, 64 << 20
INDEX = "index"
PARAMETERS: dict[str, Any] = {"block": BlockName, "item": ItemName, "player": PlayerName, "place": glm.dvec3}


class Usage(Struct, array_like=True):
    """Enough of a command to complete it."""

    name: Word
    help: Text
    parameters: Annotated[list[tuple[Word, Word | list[Word], bool]], Meta(max_length=16)]


class Index(Struct):
    """Textures and sounds name files of the archive."""

    tables: dict[str, dict[Word, Raw]]
    aliases: dict[Word, Word]
    states: Annotated[list[Text], Meta(max_length=MAX_STATES)]
    """What each of the host's block ids stands for."""
    textures: dict[Word, str]
    sounds: dict[Word, Annotated[list[str], Meta(min_length=1)]]
    keys: Annotated[
        dict[Annotated[str, Meta(pattern="^[^:\\n]{1,99}:[a-z0-9_]{1,99}$")], str], Meta(max_length=64)
    ]
    commands: Annotated[list[Usage], Meta(max_length=1024)]
    buttons: Annotated[dict[str, str], Meta(max_length=64)] = {}
    """The default gamepad buttons of some of the `keys`."""


@cache
def release() -> str:
    """Two games can play together if this is the same, since each has the base game's content already."""
    tables = [getattr(base_registry().content, table) for table in KINDS]
    return f"{version('blockwright')}-{PROTOCOL}-{zlib.crc32(pack(tables)):08x}"


def archive_of(registry: ModRegistry, states: list[str]) -> bytes:
    content, base = registry.content, base_registry().content
    files: dict[Traversable, str] = {}

    def added(table: str) -> Iterator[tuple[str, Any]]:
        known = getattr(base, table)
        return (
            (name, entry) for name, entry in getattr(content, table).items() if known.get(name) is not entry
        )

    def member(file: Traversable) -> str:
        return files.setdefault(file, str(len(files)))

    index = Index(
        {table: {name: Raw(pack(entry)) for name, entry in added(table)} for table in KINDS},
        content.aliases,
        states,
        {name: member(file) for name, file in added("textures")},
        {name: [member(file) for file in variants] for name, variants in added("sounds")},
        {action: keys[0] for action, keys in registry.keys.items()},
        [
            Usage(each.name, each.help[:1000], list(map(_described, each.parameters)))
            for each in registry.commands
        ],
        {action: buttons[0] for action, buttons in registry.buttons.items()},
    )
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr(INDEX, pack(index))
        try:
            for file, name in files.items():
                archive.writestr(name, file.read_bytes())
        except OSError as error:
            raise GameError(f"{error.filename} cannot be sent to guests: {error.strerror}.") from None
        _check_size(archive)
    return data.getvalue()


def registry_from(data: bytes) -> tuple[ModRegistry, list[str]]:
    """The base game with a host's additions, and the host's block states. Raises whatever bad data causes."""
    archive, registry = zipfile.ZipFile(io.BytesIO(data)), base_registry().draft()
    _check_size(archive)
    index: Index = unpack(archive.read(INDEX), Index)
    archive.filename, content = "the host's mods", registry.content
    # Each name is opened by itself, so many names that share one large file would be slow.
    named = [*index.textures.values(), *(member for members in index.sounds.values() for member in members)]
    if len(named) > 2 * MAX_FILES or sum(archive.getinfo(name).file_size for name in named) > 2 * MAX_ARCHIVE:
        raise GameError("there are too many textures and sounds")
    textures = {name: zipfile.Path(archive, member) for name, member in index.textures.items()}
    _check_pictures(textures.values())
    content.textures |= textures
    content.sounds |= {
        name: tuple(_sound(archive, m) for m in members) for name, members in index.sounds.items()
    }
    for table, kind in KINDS.items():
        for name, entry in index.tables.get(table, {}).items():
            if name == "air" or not name or "[" in name:
                raise GameError(f'nothing can be called "{name}"')
            put(content, table, name, unpack(entry, kind))
    content.aliases = {
        old: content.item(new) for old, new in index.aliases.items() if old not in content.blocks
    }
    check_references(registry)
    for key in index.states:
        try:
            content.block(key)
        except ContentError:
            content.add_placeholder(key)
    registry.keys = {action: (key,) for action, key in index.keys.items() if key in KEY_NAMES}
    registry.buttons = {
        action: (button,)
        for action, button in index.buttons.items()
        if action in registry.keys and button in BINDABLE_BUTTONS
    }
    registry.commands = [
        Command(usage.name, print, "", usage.help, tuple(_parameter(*each) for each in usage.parameters), {})
        for usage in index.commands
    ]
    return registry, index.states


def _check_size(archive: zipfile.ZipFile) -> None:
    """zipfile never inflates a member past the size that it declares, if it was deflated."""
    members = archive.infolist()
    if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_ARCHIVE:
        raise GameError(
            f"The mods' textures and sounds may be {MAX_FILES:,} files and {MAX_ARCHIVE >> 20} MB in all."
        )
    if archive.getinfo(INDEX).file_size > MAX_INDEX:
        raise GameError(f"The mods' definitions may be {MAX_INDEX >> 20} MB in all.")
    if any(member.compress_type != zipfile.ZIP_DEFLATED for member in members):
        raise GameError("a file is compressed in another way")


def _check_pictures(files: Iterable[Traversable]) -> None:
    pixels = 0
    for file in files:
        with Image.open(io.BytesIO(file.read_bytes()), formats=["PNG"]) as picture:
            pixels += picture.width * picture.height
            if picture.width * picture.height > MAX_PIXELS / 16 or pixels > MAX_PIXELS:
                raise GameError("its textures are too large")
            picture.convert("RGBA")


def _sound(archive: zipfile.ZipFile, member: str) -> Traversable:
    check_sound(file := zipfile.Path(archive, member))
    return file


def _described(parameter: Parameter) -> tuple[str, str | list[str], bool]:
    kind = glm.dvec3 if parameter.words == 3 else parameter.kind
    word = next((word for word, known in PARAMETERS.items() if known is kind), "")
    return parameter.name, word or [str(choice) for choice in words_of(kind)], parameter.optional


def _parameter(name: str, kind: str | list[str], optional: bool) -> Parameter:
    if isinstance(kind, str):
        return Parameter(name, PARAMETERS.get(kind, str), optional)
    return Parameter(name, Literal[tuple(kind)] if kind else str, optional)
