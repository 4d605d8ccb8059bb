"""The content that a host's mods have added, packed as a zip archive for guests.

The archive holds an index of definitions, and the mods' textures and sounds. No code is in it, and none of
it reaches the guest's disk. A guest does not trust it: every size is bounded, against zip bombs and the like.
"""

import io
import zipfile
from collections.abc import Iterable
from importlib.resources.abc import Traversable
from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct
from PIL import Image
from pyglm import glm

from components import GameError
from components.content.registry import MAX_STATES
from components.errors import ContentError
from game.engine.mod_loading import base_registry
from game.modding.command import BlockName, Command, ItemName, Parameter, PlayerName, fixed_choices
from game.modding.content.checks import check_references
from game.modding.content.declarations import ENTRY_CLASSES, put_entry
from game.modding.content.sounds import check_sound
from game.modding.registry import ModRegistry
from game.network.protocol.wire_types import MAX_TEXT_LENGTH, Text, Word
from game.settings.buttons import BINDABLE_BUTTONS
from game.settings.keys import KEY_NAMES
from game.world_file.packing import pack, unpack

MAX_ARCHIVE_BYTES = 16 << 20
MAX_INDEX_BYTES = 4 << 20
"""Both are of the inflated size."""
MAX_FILES = 4096
MAX_PIXELS_IN_ALL = 64 << 20
MAX_PIXELS_PER_TEXTURE = 4 << 20
INDEX_FILE = "index"
PARAMETER_TYPES: dict[str, Any] = {
    "block": BlockName,
    "item": ItemName,
    "player": PlayerName,
    "place": glm.dvec3,
}
"""The types of command parameter that a guest can complete, by their names in the index."""
ModAction = Annotated[str, Meta(pattern="^[^:\\n]{1,99}:[a-z0-9_]{1,99}$")]
"""Such as `grapple:fire`. The game's own actions have no colon, so a host cannot bind one of those."""


class CommandUsage(Struct, array_like=True):
    """As much of a command as a guest needs for help and tab completion."""

    name: Word
    help: Text
    parameters: Annotated[list[tuple[Word, Word | list[Word], bool]], Meta(max_length=16)]
    """Of each: its name, its type's name or its choices, and whether it is optional."""


class ArchiveIndex(Struct):
    """Everything in the archive but the textures and sounds, whose files it names."""

    tables: dict[str, dict[Word, Raw]]
    """The packed definitions, by table (blocks, items and so on) and then by name."""
    aliases: dict[Word, Word]
    states: Annotated[list[Text], Meta(max_length=MAX_STATES)]
    """The block state that each of the host's block ids stands for."""
    textures: dict[Word, str]
    sounds: dict[Word, Annotated[list[str], Meta(min_length=1)]]
    keys: Annotated[dict[ModAction, str], Meta(max_length=64)]
    """The default key of each of the mods' actions."""
    commands: Annotated[list[CommandUsage], Meta(max_length=1024)]
    buttons: Annotated[dict[str, str], Meta(max_length=64)] = {}
    """The default gamepad buttons of some of the `keys`."""


def archive_of(registry: ModRegistry, states: list[str]) -> bytes:
    """On the host: pack what the mods have added or changed. Raises `GameError` if it cannot be sent."""
    members: dict[Traversable, str] = {}

    def member_for(file: Traversable) -> str:
        """Files are numbered, so that no path on the host is given away."""
        return members.setdefault(file, str(len(members)))

    index = ArchiveIndex(
        tables={
            table: {name: Raw(pack(entry)) for name, entry in _added(registry, table)}
            for table in ENTRY_CLASSES
        },
        aliases=registry.content.aliases,
        states=states,
        textures={name: member_for(file) for name, file in _added(registry, "textures")},
        sounds={name: [member_for(file) for file in files] for name, files in _added(registry, "sounds")},
        keys={action: keys[0] for action, keys in registry.keys.items()},
        commands=[_encode_command(command) for command in registry.commands],
        buttons={action: buttons[0] for action, buttons in registry.buttons.items()},
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr(INDEX_FILE, pack(index))
        try:
            for file, member in members.items():
                archive.writestr(member, file.read_bytes())
        except OSError as error:
            raise GameError(f"{error.filename} cannot be sent to guests: {error.strerror}.") from None
        _check_size(archive)
    return data.getvalue()


def registry_from(data: bytes) -> tuple[ModRegistry, list[str]]:
    """On a guest: the base game with the host's additions, and the host's block states.

    Bad data can raise many kinds of error, and the caller must catch them.
    """
    archive = zipfile.ZipFile(io.BytesIO(data))
    _check_size(archive)
    index: ArchiveIndex = unpack(archive.read(INDEX_FILE), ArchiveIndex)
    archive.filename = "the host's mods"  # Error messages about its files show this.
    registry = base_registry().draft()
    _add_textures_and_sounds(registry, index, archive)
    _add_definitions(registry, index)
    registry.keys = {action: (key,) for action, key in index.keys.items() if key in KEY_NAMES}
    registry.buttons = {
        action: (button,)
        for action, button in index.buttons.items()
        if action in registry.keys and button in BINDABLE_BUTTONS
    }
    registry.commands = [_decode_command(usage) for usage in index.commands]
    return registry, index.states


def _added(registry: ModRegistry, table: str) -> list[tuple[str, Any]]:
    """The names and entries of a table of content that are not the base game's own."""
    base = getattr(base_registry().content, table)
    entries = getattr(registry.content, table)
    return [(name, entry) for name, entry in entries.items() if base.get(name) is not entry]


def _add_textures_and_sounds(registry: ModRegistry, index: ArchiveIndex, archive: zipfile.ZipFile) -> None:
    # A file is read once for each name that uses it, so many names that share one large file would be slow.
    uses = [*index.textures.values(), *(member for members in index.sounds.values() for member in members)]
    if (
        len(uses) > 2 * MAX_FILES
        or sum(archive.getinfo(use).file_size for use in uses) > 2 * MAX_ARCHIVE_BYTES
    ):
        raise GameError("there are too many textures and sounds")
    textures = {name: zipfile.Path(archive, member) for name, member in index.textures.items()}
    _check_textures(textures.values())
    registry.content.textures |= textures
    registry.content.sounds |= {
        name: tuple(_checked_sound(archive, member) for member in members)
        for name, members in index.sounds.items()
    }


def _add_definitions(registry: ModRegistry, index: ArchiveIndex) -> None:
    """Add the blocks, items and so on, and a placeholder for each block state that is still unknown."""
    content = registry.content
    for table, kind in ENTRY_CLASSES.items():
        for name, entry in index.tables.get(table, {}).items():
            if name == "air" or not name or "[" in name:
                raise GameError(f'nothing can be called "{name}"')
            put_entry(content, table, name, unpack(entry, kind))
    content.aliases = {
        old: content.item(new) for old, new in index.aliases.items() if old not in content.blocks
    }
    check_references(registry)
    for key in index.states:
        try:
            content.block(key)
        except ContentError:
            content.add_placeholder(key)


def _check_size(archive: zipfile.ZipFile) -> None:
    """The declared sizes can be trusted: zipfile never inflates a deflated member past its own."""
    members = archive.infolist()
    if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_ARCHIVE_BYTES:
        megabytes = MAX_ARCHIVE_BYTES >> 20
        raise GameError(
            f"The mods' textures and sounds may be {MAX_FILES:,} files and {megabytes} MB in all."
        )
    if archive.getinfo(INDEX_FILE).file_size > MAX_INDEX_BYTES:
        raise GameError(f"The mods' definitions may be {MAX_INDEX_BYTES >> 20} MB in all.")
    if any(member.compress_type != zipfile.ZIP_DEFLATED for member in members):
        raise GameError("a file is compressed in another way")


def _check_textures(files: Iterable[Traversable]) -> None:
    """Check each one's size from its header, and then decode it, so that a damaged one is found now."""
    total_pixels = 0
    for file in files:
        with Image.open(io.BytesIO(file.read_bytes()), formats=["PNG"]) as picture:
            pixels = picture.width * picture.height
            total_pixels += pixels
            if pixels > MAX_PIXELS_PER_TEXTURE or total_pixels > MAX_PIXELS_IN_ALL:
                raise GameError("its textures are too large")
            picture.convert("RGBA")


def _checked_sound(archive: zipfile.ZipFile, member: str) -> Traversable:
    file = zipfile.Path(archive, member)
    check_sound(file)
    return file


def _encode_command(command: Command) -> CommandUsage:
    parameters = [_encode_parameter(parameter) for parameter in command.parameters]
    return CommandUsage(command.name, command.help[:MAX_TEXT_LENGTH], parameters)


def _decode_command(usage: CommandUsage) -> Command:
    """Commands run on the host, so `print` only stands in for a function that is never called."""
    parameters = tuple(_decode_parameter(*parameter) for parameter in usage.parameters)
    return Command(usage.name, print, "", usage.help, parameters, {})


def _encode_parameter(parameter: Parameter) -> tuple[str, str | list[str], bool]:
    kind = glm.dvec3 if parameter.words == 3 else parameter.kind  # Only a place takes three words.
    for type_name, known in PARAMETER_TYPES.items():
        if known is kind:
            return parameter.name, type_name, parameter.optional
    return parameter.name, [str(choice) for choice in fixed_choices(kind)], parameter.optional


def _decode_parameter(name: str, kind: str | list[str], optional: bool) -> Parameter:
    if isinstance(kind, str):
        return Parameter(name, PARAMETER_TYPES.get(kind, str), optional)
    return Parameter(name, Literal[tuple(kind)] if kind else str, optional)
