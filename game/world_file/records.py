"""What a world file holds, as plain values."""

import hashlib
import re
import secrets
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from unicodedata import normalize

from msgspec import Struct, json
from msgspec import field as struct_field

from components import Clock, Mode, Rules
from components.voxels.grid import Cell, ColumnKey


class GuestRecord(Struct, kw_only=True):
    """Someone who has joined from another machine."""

    name: str
    secret: bytes = b""
    """What they prove that the name is theirs with. Empty, it goes to whoever next joins under it."""
    player: int | None = None
    """Their entity's stable id."""
    address: str = ""
    """Where they last came from."""
    banned: bool = False
    promoted: bool = False


class Header(Struct, kw_only=True):
    """The facts about a world as a whole."""

    seed: int
    mode: Mode = Mode.SURVIVAL
    generator: str = "default"
    generator_version: int | None = None
    """The version that last added columns. Like `spawn_point`, it is None until the world is first opened."""
    generator_settings: dict[str, Any] = {}
    spawn_point: tuple[float, float, float] | None = None
    clock: Clock = struct_field(default_factory=lambda: Clock(hour=8.0))
    rules: Rules = struct_field(default_factory=Rules)
    mods: dict[str, bool] = struct_field(default_factory=dict)
    """The mods that the world has met, by name, and whether each is on."""
    last_import: tuple[Cell, Cell] | None = None
    """Its corners, which an isometric screenshot frames."""
    id: str = ""
    """What guests know this world by. It is made when the world is first hosted."""
    guests: dict[str, GuestRecord] = struct_field(default_factory=dict)
    """By `name_key`."""
    last_id: int = 0
    last_played: float = 0.0
    """Seconds since 1970."""


class EntityRow(NamedTuple):
    """A saved entity. With no `column`, it is loaded when the world opens."""

    id: int
    column: ColumnKey | None
    components: bytes


@dataclass(slots=True)
class Changes:
    """Everything that one save writes, in one transaction."""

    header: Header
    columns: dict[ColumnKey, bytes] = field(default_factory=dict)
    block_names: set[str] = field(default_factory=set)
    entities: dict[int, EntityRow | None] = field(default_factory=dict)
    """None deletes one."""
    storage: dict[str, bytes] = field(default_factory=dict)
    damaged: dict[str, bytes] = field(default_factory=dict)
    """Unreadable data to keep aside, by where it was found."""
    thumbnail: bytes | None = None


def pack_header(header: Header) -> str:
    return json.encode(header).decode()


def unpack_header(text: str) -> Header:
    """Raises `msgspec.DecodeError`."""
    return json.decode(text, type=Header, strict=False)


def name_key(name: str) -> str:
    """Names that differ only in case or in how a letter is encoded are one name."""
    return normalize("NFKC", name).casefold()


def seed_from(text: str) -> int:
    """A whole number is itself, any other text is hashed, and no text is a random seed."""
    text = text.strip()
    if not text:
        return secrets.randbits(31)
    if re.fullmatch(r"[-+]?[0-9]{1,19}", text) and -(1 << 63) <= int(text) < 1 << 63:
        return int(text)
    return int.from_bytes(
        hashlib.sha256(text.encode(errors="surrogatepass")).digest()[:8], "little", signed=True
    )
