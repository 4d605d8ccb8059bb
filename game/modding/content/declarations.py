"""Checking a mod's content entries, giving them its namespace, and putting them in a registry."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any

import msgspec
from PIL import ImageColor

from components import Content
from components.content.blocks import Block, Shape
from components.content.creatures import Missile, Species
from components.content.definition import changed, checked
from components.content.hints import Hint
from components.content.items import Item, Tier
from components.content.models import Model
from components.content.recipes import Recipe, Smelting
from components.content.terrain import Biome, Ore, Plant, Structure, Tree
from components.errors import ContentError, unknown
from game.modding.registry import ModRegistry
from game.world_file.component_fields import from_fields, saved_fields, vector
from systems.actions.creatures import creature_components

KINDS: dict[str, Any] = {
    "shapes": Shape,
    "tiers": Tier,
    "items": Item,
    "blocks": Block,
    "recipes": Recipe,
    "smelting": Smelting,
    "models": Model,
    "projectiles": Missile,
    "creatures": Species,
    "hints": Hint,
    "trees": Tree,
    "structures": Structure,
    "plants": Plant,
    "biomes": Biome,
    "ores": Ore,
}
TABLES = (*KINDS, "entities", "kits", "aliases")
NAME = r"[a-z0-9_]+"
NAMED_AFTER_THE_ENTRY = {
    "recipes": "makes",
    "smelting": "makes",
    "creatures": "model",
    "projectiles": "model",
}
# The fields whose names belong to each table. In a mapping of chances the names are its keys.
_FIELDS = {
    "blocks": "drops item block leaves places pours soil on_wall doubles tills_to spreads_over hardens makes "
    "input ingredients key until picture on top cliff water_top plants flowers trunk foundation",
    "textures": "texture icon drawn",
    "shapes": "shape",
    "tiers": "tier",
    "models": "model",
    "projectiles": "shoots",
    "sounds": "sound sounds",
    "trees": "tree trees",
    "biomes": "biomes",
}
REFERENCES = {field: table for table, fields in _FIELDS.items() for field in fields.split()}


class Namespace:
    """One mod's names. Where it refers to `ruby` and has a `ruby` of its own, it means that one."""

    def __init__(self, mod: str) -> None:
        self.mod = mod
        self._own: set[tuple[str, str]] = set()

    def qualified(self, name: str) -> str:
        return f"{self.mod}:{name}" if self.mod else name

    def claim(self, table: str, name: str) -> str:
        if not (isinstance(name, str) and re.fullmatch(NAME, name)):
            raise ContentError(f'the name "{name}" may have only small letters, digits and underscores')
        self._own.add(("blocks" if table == "items" else table, name))
        return self.qualified(name)

    def resolve(self, table: str, name: str) -> str:
        return self.qualified(name) if (table, name.partition("[")[0]) in self._own else name

    def resolved(self, fields: object) -> Any:
        """An entry's fields, with the names in them qualified."""
        if not self.mod or not isinstance(fields, Mapping):
            return fields
        return {field: self._field(field, value) for field, value in fields.items()}

    def _field(self, field: str, value: Any) -> Any:
        table = REFERENCES.get(field)
        if isinstance(value, str):
            if field == "color":
                return "#" + bytes(ImageColor.getrgb(value)[:3]).hex()
            return self.resolve(table, value) if table else value
        if isinstance(value, list | tuple):
            return [self._field(field, each) for each in value]
        if not isinstance(value, Mapping) or field == "states":
            return value
        if field in ("variants", "parts"):
            return {name: self.resolved(fields) for name, fields in value.items()}
        if field in ("texture", "key", "sounds"):
            return {key: self._field(field, name) for key, name in value.items()}
        if field in ("trees", "plants", "biomes"):
            return {self._field(field, name): chance for name, chance in value.items()}
        return self.resolved(value)


def declare(names: Namespace, table: str, name: str, fields: Any) -> Callable[[ModRegistry], None]:
    """The step that adds one entry of a table."""
    if table not in TABLES:
        raise unknown("table", table, (*TABLES, "override"))
    if table == "aliases":
        old = name if ":" in name else names.qualified(name)
        return partial(_alias, old, names.resolve("blocks", checked(fields, str)))
    if table == "kits":
        counts = checked(fields, dict[str, Annotated[int, msgspec.Meta(ge=1)]])
        return partial(_kit, name, {names.resolve("blocks", item): count for item, count in counts.items()})
    if table == "entities":
        return partial(
            _entity_kind, names, names.claim(table, name), checked(fields, dict[str, dict[str, Any]])
        )
    if table in NAMED_AFTER_THE_ENTRY and isinstance(fields, Mapping):
        fields = {NAMED_AFTER_THE_ENTRY[table]: name, **fields}
    return partial(_add, table, names.claim(table, name), checked(names.resolved(fields), KINDS[table]))


def override(names: Namespace, table: str, name: str, fields: Any) -> Callable[[ModRegistry], None]:
    """The step that changes some fields of an entry that is already there."""
    if table not in KINDS or table == "shapes":
        raise unknown("table that can be overridden called", table, KINDS.keys() - {"shapes"})
    changes = checked(names.resolved(fields), dict[str, Any])

    def step(registry: ModRegistry) -> None:
        entries = getattr(registry.content, table)
        if name not in entries or name == "air":
            raise unknown(table.removesuffix("s"), name, entries.keys() - {"air"})
        put(registry.content, table, name, changed(entries[name], changes))

    return step


def _add(table: str, name: str, entry: Any, registry: ModRegistry) -> None:
    content = registry.content
    if name in (
        content.blocks.keys() | content.items.keys()
        if table in ("blocks", "items")
        else getattr(content, table)
    ):
        raise ContentError(f'there is already a "{name}"')
    if table == "biomes" and ":" in name:
        # A place takes the first biome that fits, and the base game's last one fits everywhere.
        content.biomes = {name: entry} | content.biomes
    put(content, table, name, entry)


def put(content: Content, table: str, name: str, entry: Any) -> None:
    if table == "blocks":
        content.put_block(name, entry)
    elif table == "items":
        content.put_item(name, entry)
    else:
        getattr(content, table)[name] = entry
    if table == "creatures":
        content.entity_kinds[name] = partial(creature_components, entry)


def _alias(old: str, new: str, registry: ModRegistry) -> None:
    if old in registry.content.blocks or old in registry.content.items:
        raise ContentError(f'"{old}" cannot be an alias, because it exists')
    registry.content.aliases[old] = registry.content.item(new)


def _kit(mode: str, counts: dict[str, int], registry: ModRegistry) -> None:
    if mode not in ("survival", "creative"):
        raise unknown("mode", mode, ("survival", "creative"))
    # The newest go first, so that they land in the hotbar.
    registry.content.kits[mode] = counts | registry.content.kits.get(mode, {}) | counts


def _entity_kind(
    names: Namespace, name: str, parts: dict[str, dict[str, Any]], registry: ModRegistry
) -> None:
    known = registry.saved_components

    def component(part: str) -> object:
        if (kind := known.get(names.qualified(part)) or known.get(part)) is None:
            raise unknown("saved component", part, known)
        types = saved_fields(kind)
        for field in parts[part].keys() - types.keys():
            raise unknown(f"{part} field", field, types)
        return from_fields(
            kind, {f: msgspec.convert(v, types[f], dec_hook=vector) for f, v in parts[part].items()}
        )

    def components() -> list[object]:
        return [component(part) for part in parts]

    components()
    registry.content.entity_kinds[name] = components
