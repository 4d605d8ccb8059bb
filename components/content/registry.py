"""The content registry: every block, item, recipe and other definition that one world's mods declared."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from importlib.resources.abc import Traversable
from math import inf
from typing import Any, Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import DTypeLike, NDArray

from components.content import first_release
from components.content.advancements import Advancement
from components.content.ambience import Ambience, Music
from components.content.blocks import Block
from components.content.categories import Category
from components.content.creatures import Missile, Species
from components.content.enchantments import Enchantment
from components.content.folk import Trade
from components.content.hints import Hint
from components.content.items import Item, Tier
from components.content.models import Model
from components.content.post_pass import PostPass
from components.content.recipes import Recipe, Smelting
from components.content.screens import NO_SCREEN, Screen
from components.content.shapes import Shape
from components.content.sites import Piece, Site
from components.content.state_tables import StateFunction, StateTables
from components.content.states import (
    FULL_CUBE,
    BlockState,
    choices_of,
    parse_properties,
    state_key,
    states_of,
    without_defaults,
)
from components.content.terrain import Biome, Ore, Plant, Structure, Tree
from components.content.translations import Translations
from components.errors import ContentError, unknown

MAX_STATES = 1 << 16
"""A block id is stored in 16 bits."""
PLACEHOLDER = Block(color="#b05cc8", hardness=inf, drops="")
"""How a block or an item of a missing mod looks and behaves."""
CUBE = Shape((FULL_CUBE,))
FLAT_PICTURE = Shape((FULL_CUBE,), flat_item=True)
PLAIN_ITEM = Item()
UNKNOWN_ITEM = next(states_of("", PLACEHOLDER, {"cube": FLAT_PICTURE}, 0))


class Content:
    """Definitions by name, and block states by id.

    Ids exist only while the game runs, and are only ever appended. Files and mods use names.
    """

    blocks: dict[str, Block]
    items: dict[str, Item]
    """The items that are not blocks. Every block but air is an item too."""
    creatures: dict[str, Species]
    recipes: dict[str, Recipe]

    def __init__(self) -> None:
        self.blocks = {}
        self.items = {}
        self.creatures = {}
        self.recipes = {}
        self.states: list[BlockState] = []
        self.aliases: dict[str, str] = {}
        self.shapes: dict[str, Shape] = {"none": Shape(())}
        self.tiers: dict[str, Tier] = {}
        self.smelting: dict[str, Smelting] = {}
        self.models: dict[str, Model] = {}
        self.projectiles: dict[str, Missile] = {}
        self.enchantments: dict[str, Enchantment] = {}
        self.trades: dict[str, Trade] = {}
        self.hints: dict[str, Hint] = {}
        self.advancements: dict[str, Advancement] = {}
        self.ambience: dict[str, Ambience] = {}
        self.music: dict[str, Music] = {}
        self.screens: dict[str, Screen] = {}
        self.categories: dict[str, Category] = {}
        self.biomes: dict[str, Biome] = {}
        self.trees: dict[str, Tree] = {}
        self.structures: dict[str, Structure] = {}
        self.pieces: dict[str, Piece] = {}
        self.sites: dict[str, Site] = {}
        self.plants: dict[str, Plant] = {}
        self.ores: dict[str, Ore] = {}
        self.kits: dict[str, dict[str, int]] = {}
        """The items that a new player starts with, for each mode."""
        self.textures: dict[str, Traversable] = {}
        self.sounds: dict[str, tuple[Traversable, ...]] = {}
        """Each sound's variants."""
        self.translations: tuple[Translations, ...] = ()
        """The mods' gettext catalogues, in load order."""
        self.post_passes: dict[str, PostPass] = {}
        self.entity_kinds: dict[str, Callable[[], Iterable[object]]] = {}
        self.map_colors: dict[str, tuple[int, int, int]] = {}
        """A cache for `systems.map_color`. A reload empties it."""
        self._ids: dict[str, int] = {}
        """The id of each block state's key."""
        self._defined: dict[str, list[BlockState]] = {}
        """The states that each block's definition gives it."""
        self._tables: StateTables | None = None
        """A cache for `by_id`, which is dropped when the states change."""
        self._base_tables: StateTables | None = None
        """For a copy, the tables of the original that it descends from."""
        self._changed_ids: set[int] = set()
        """The ids whose states are not as they were in that original."""
        self._parsed: dict[str, BlockState] = {}
        """A cache of the results of `block`."""
        self._item_looks: dict[str, BlockState] = {}
        self._named_cache: dict[str, frozenset[str]] = {}
        self._tagged_cache: dict[str, frozenset[str]] = {}
        """Copies share this one, until a block or an item is put in either."""
        self.put_block("air", Block(shape="none", draw="cutout", solid=False, replaceable=True, drops=""))

    def copy(self) -> Self:
        """A copy with its own tables, which share the definitions, since those are immutable."""
        duplicate = copy(self)
        vars(duplicate).update({name: copy(table) for name, table in vars(self).items()})
        duplicate._tagged_cache = self._tagged_cache
        duplicate._tables = self._current_tables()
        if self._base_tables is None:
            duplicate._base_tables, duplicate._changed_ids = duplicate._tables, set()
        else:
            duplicate._base_tables = self._base_tables
        return duplicate

    def put_block(self, name: str, block: Block) -> None:
        """Add a block, or redefine one. States that it already had keep their ids."""
        for shape in (block.shape, *(fields.get("shape", "none") for fields in block.variants.values())):
            if shape not in self.shapes:
                raise unknown("shape", shape, self.shapes)
        states = list(states_of(name, block, self.shapes, len(self.states)))
        self._named_cache, self._tagged_cache = {}, {}
        self._item_looks.pop(name, None)
        if block.icon:
            self._item_looks[name] = _flat_picture_state(name, block.icon, None)
        self._defined[name] = self._put_states(states)
        self.blocks[name] = block

    def put_item(self, name: str, item: Item) -> None:
        self.items[name] = item
        self._named_cache, self._tagged_cache = {}, {}
        self._item_looks[name] = _flat_picture_state(name, item.texture, item.color)

    def add_placeholder(self, key: str) -> None:
        """Register a saved block state that no loaded mod defines, so that it is saved again unchanged."""
        name, _, rest = key.partition("[")
        properties = parse_properties(rest.removesuffix("]"))
        if block := self.blocks.get(name):
            # Only a property has gone, so it still looks and behaves as the nearest state that is left.
            choices = choices_of(block, self.shapes[block.shape])
            left = {key: value for key, value in properties.items() if value in choices.get(key, ())}
            nearest = self.block(state_key(name, left))
        else:
            nearest = next(states_of(name, PLACEHOLDER, {"cube": CUBE}, 0))
        self._put_states(
            [replace(nearest, name=name, key=state_key(name, properties), properties=properties)]
        )

    def block_or_placeholder(self, key: str) -> BlockState:
        """The state for a saved key. It is given a placeholder if no loaded mod defines it."""
        if self._is_defined(key):  # Otherwise `block` would take long to find a name to suggest.
            with suppress(ContentError):
                return self.block(key)
        self.add_placeholder(key)
        return self.block(key)

    def adopt(self, newer: "Content") -> None:
        """Take over the definitions of a newer registry, after mods are reloaded.

        Every id keeps its meaning, and a state that `newer` lacks becomes a placeholder.
        """
        # Workers may be looking names up meanwhile, so the new states go in before the new names do.
        self._put_states(newer.states)
        # Take all of its tables in one step, except those that give ids their meanings.
        kept = {name: vars(self)[name] for name in ("states", "_ids", "_base_tables", "_changed_ids")}
        vars(self).update(vars(newer.copy()), **kept, _parsed={}, _tables=None)
        self._defined = {name: self._put_states(states) for name, states in newer._defined.items()}
        defined = {state.key for states in self._defined.values() for state in states}
        for key, number in [each for each in self._ids.items() if each[0] not in defined]:
            try:
                # An alias, or a block that has gained a property, gives a state with another key.
                self.states[number] = replace(newer.block(key), id=number)
                self._changed_ids.add(number)
            except ContentError:
                self.add_placeholder(key)
        self._parsed, self._tables = {}, None

    def block(self, text: str) -> BlockState:
        """The state for `stone` or `oak_stairs[facing=east]`. Properties left out take their defaults."""
        if (state := self._parsed.get(text)) is None:
            state = self._parsed[text] = self.states[self._ids[self._key(text)]]
        return state

    def ids_of(self, texts: Iterable[str]) -> NDArray[np.uint16]:
        """The id of each `block(text)`. It is much quicker than that for thousands of keys."""
        defined = {state.key: state for states in self._defined.values() for state in states}
        return np.array([(defined.get(text) or self.block(text)).id for text in texts], np.uint16)

    def states_named(self, name: str) -> list[BlockState]:
        """Every state that a block's definition gives it."""
        return list(self._defined[name])

    def by_id(self, function: StateFunction, dtype: DTypeLike) -> NDArray[Any]:
        """A lookup table of a function's result for each block id. Do not write to it.

        It is kept until the states change, so `function` should be a module's own, and not a new lambda.
        """
        return self._current_tables().get(function, dtype)

    def item(self, name: str) -> str:
        """An item's current name, after any alias. Raises if there is no such item."""
        name = self.aliases.get(name, name)
        if name == "air" or not (name in self.blocks or name in self.items):
            raise unknown("item", name, self.blocks.keys() - {"air"} | self.items.keys())
        return name

    def look_of(self, item: str) -> BlockState:
        """The block state that an item is drawn as. A missing mod's item is drawn as a placeholder."""
        if item in self._item_looks or item not in self.blocks:
            return self._item_looks.get(item, UNKNOWN_ITEM)
        state = self.block(item)
        # A lone fence post is hard to recognise, so the item shows two arms.
        return self.block(state.but(east="yes", west="yes")) if state.shape.arms else state

    def named(self, pattern: str) -> frozenset[str]:
        """The blocks and items that a name or a `#tag` stands for."""
        if pattern not in self._named_cache:
            if not pattern.startswith("#"):
                self._named_cache[pattern] = frozenset([self.aliases.get(pattern, pattern)])
            else:
                if pattern not in self._tagged_cache:
                    self._tagged_cache[pattern] = frozenset(self._tagged(pattern[1:]))
                self._named_cache[pattern] = self._tagged_cache[pattern]
        return self._named_cache[pattern]

    def all_items(self) -> list[str]:
        """Everything that a player can be offered, in the order that it was declared."""
        blocks = [name for name, block in self.blocks.items() if name != "air" and not block.item]
        return blocks + list(self.items)

    def carried(self, item: str) -> Block | Item:
        """The definition of a block or an item, or a blank one for a missing mod's."""
        return self.items.get(item) or self.blocks.get(item, PLAIN_ITEM)

    def item_definition(self, item: str | None) -> Item:
        """An item's definition. A block, a bare hand and a missing mod's item have the defaults."""
        return self.items.get(item or "", PLAIN_ITEM)

    def uses(self, item: str) -> int:
        """How much wear an item can take, or 0 if it never wears."""
        fields = self.item_definition(item)
        return fields.uses or (self.tiers[fields.tier].uses if fields.tier else 0)

    def stack_limit(self, item: str) -> int:
        """The most of an item that one slot holds."""
        return 1 if self.uses(item) or self.item_definition(item).is_container else self.carried(item).stack

    def screen_of(self, block: Block) -> Screen:
        """The screen that a block opens, or a blank one."""
        return self.screens.get(block.screen or "", NO_SCREEN)

    def title(self, name: str) -> str:
        """What the player reads for a block, an item or a creature."""
        return self.carried(name).title or name.rpartition(":")[2].replace("_", " ").capitalize()

    def _tagged(self, tag: str) -> list[str]:
        """A tag is an entry of `tags`, the name of a field that is set, a kind of tool, `joins`,
        or `opens_screen`, which only items have.

        A mod's tag hides a newer field of the same name, so systems ask for those as `#field:rail`.
        """
        things = self.blocks | self.items
        if tag.startswith("field:") or "." in tag:
            path = tag.removeprefix("field:").split(".")
            return [name for name, thing in things.items() if _has_field(thing, *path)]
        names = [name for name, thing in things.items() if tag in thing.tags]
        is_field = tag in Block.__struct_fields__ or tag in Item.__struct_fields__
        if is_field and (tag in first_release.FIELDS or not names):
            names += [name for name, thing in things.items() if _has_field(thing, tag)]
        if tag == "joins":
            names += [name for name, block in self.blocks.items() if self.shapes[block.shape].arms]
        if tag == "opens_screen":
            names += [name for name, item in self.items.items() if item.screen]
        return names + [name for name, item in self.items.items() if item.tool == tag]

    def _current_tables(self) -> StateTables:
        tables = self._tables  # Read once, since another thread may drop it meanwhile.
        if tables is None or len(tables) != len(self.states):
            states = tuple(self.states)
            changed = [number for number in sorted(self._changed_ids) if number < len(states)]
            tables = self._tables = StateTables(states, self._base_tables, changed)
        return tables

    def _put_states(self, states: Iterable[BlockState]) -> list[BlockState]:
        """Store each state under the id that its key already has, or else under the next free id."""
        stored = []
        table, ids = self.states, self._ids
        for state in states:
            number = ids.get(state.key, len(table))
            if number >= MAX_STATES:
                raise ContentError(f'no room for "{state.name}": a world can have {MAX_STATES} block states')
            numbered = state if state.id == number else replace(state, id=number)
            stored.append(numbered)
            if number < len(table) and table[number] is numbered:
                continue
            if self._base_tables is not None:
                self._changed_ids.add(number)
            if number < len(table):
                table[number] = numbered
            else:
                table.append(numbered)
                ids[state.key] = number
        self._parsed.clear()
        self._tables = None
        return stored

    def _key(self, text: str) -> str:
        """The full key for a block's text, which may also be the key of a placeholder."""
        if text in self._ids and not self._is_defined(text):
            return text
        try:
            return self._defined_key(text)
        except ContentError:
            if text in self._ids:
                return text
            raise

    def _is_defined(self, text: str) -> bool:
        name, _, _ = text.partition("[")
        return self.aliases.get(name, name) in self.blocks

    def _defined_key(self, text: str) -> str:
        """Check a block's text against its definition, and fill in the properties that it leaves out."""
        name, bracket, rest = text.partition("[")
        name = self.aliases.get(name, name)
        if name not in self.blocks:
            raise unknown("block", name, self.blocks)
        if not bracket:
            return self._defined[name][0].key
        if not rest.endswith("]"):
            raise ContentError(f'"{text}" lacks its closing bracket')
        choices = choices_of(self.blocks[name], self.shapes[self.blocks[name].shape])
        given = parse_properties(rest[:-1])
        for key, value in given.items():
            if key not in choices:
                raise unknown(f"{name} property", key, choices)
            if value not in choices[key]:
                raise ContentError(f'{key} is one of {", ".join(choices[key])}, not "{value}"')
        defaults = {key: values[0] for key, values in choices.items()}
        return state_key(name, without_defaults(defaults | given, self._defined[name][0].optional))


def _has_field(definition: object, field: str, *inner: str) -> bool:
    """Whether a field is set, or with `inner` a field of that field, as in `#circuit.senses`."""
    value = getattr(definition, field, None)
    if not value or field not in getattr(definition, "__struct_fields__", ()):
        return False
    return _has_field(value, *inner) if inner else True


def _flat_picture_state(name: str, texture: str | None, color: str | None) -> BlockState:
    return next(
        states_of(name, Block(texture=texture, color=color, draw="cutout"), {"cube": FLAT_PICTURE}, 0)
    )
