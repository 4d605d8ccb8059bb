"""Reading a TOML file of content."""

import tomllib
from functools import lru_cache
from importlib.resources.abc import Traversable
from typing import Annotated, Any

import msgspec

from components import ContentError
from components.content.blocks import Block, Shape
from components.content.terrain import Biome, Ore, Tree
from components.errors import unknown

TABLES: dict[str, Any] = {
    "shapes": Shape,
    "blocks": Block,
    "trees": Tree,
    "biomes": Biome,
    "ores": Ore,
    "kits": dict[str, Annotated[int, msgspec.Meta(ge=1)]],
}


def read_content(file: Traversable) -> dict[str, dict[str, Any]]:
    """The file's definitions, by table and then by name. Do not change them: they are shared."""
    try:
        return _parse(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise ContentError(f"{file}: cannot be read: {error.strerror}") from None
    except ValueError as error:
        raise ContentError(f"{file}: {error}") from None


def definition(table: str, name: str, fields: object) -> Any:
    """Check one entry's fields."""
    try:
        return msgspec.convert(fields, TABLES[table])
    except msgspec.ValidationError as error:
        raise ContentError(f"[{table}.{name}]: {error}") from None


@lru_cache(maxsize=32)
def _parse(text: str) -> dict[str, dict[str, Any]]:
    document = msgspec.convert(tomllib.loads(text), dict[str, dict[str, Any]])
    for table in document.keys() - TABLES.keys():
        raise unknown("table", table, TABLES)
    return {
        table: {name: definition(table, name, fields) for name, fields in document.get(table, {}).items()}
        for table in TABLES
    }
