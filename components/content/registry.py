"""Everything that the base game and the mods have declared for one world."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from importlib.resources.abc import Traversable
from math import inf

from components.content.blocks import Block, Shape
from components.content.states import FULL_CUBE, PROPERTIES, BlockState, state_key, states_of
from components.content.terrain import Biome, Ore, Tree
from components.errors import ContentError, unknown

MAX_STATES = 1 << 16
PLACEHOLDER = Block(color="#b05cc8", hardness=inf, drops="")
"""How a block or an item of a missing mod looks and behaves."""
[UNKNOWN_ITEM] = states_of("", PLACEHOLDER, Shape((FULL_CUBE,)), 0)


class Content:
    """Definitions by name, and block states by id.

    Ids exist only while the game runs, and are only ever appended. Files and mods use names.
    """

    def __init__(self) -> None:
        self.states: list[BlockState] = []
        self.blocks: dict[str, Block] = {}
        self.shapes: dict[str, Shape] = {"none": Shape(())}
        self.biomes: dict[str, Biome] = {}
        self.trees: dict[str, Tree] = {}
        self.ores: dict[str, Ore] = {}
        self.kits: dict[str, dict[str, int]] = {}
        """The items that a new player starts with, for each mode."""
        self.textures: dict[str, Traversable] = {}
        self.entity_kinds: dict[str, Callable[[], Iterable[object]]] = {}
        self._by_key: dict[str, BlockState] = {}
        self.add_block("air", Block(shape="none", draw="cutout", solid=False, replaceable=True, drops=""))

    def add_block(self, name: str, block: Block) -> None:
        if name in self.blocks:
            raise ContentError(f'there is already a block "{name}"')
        if block.shape not in self.shapes:
            raise unknown("shape", block.shape, self.shapes)
        states = list(states_of(name, block, self.shapes[block.shape], len(self.states)))
        if len(self.states) + len(states) > MAX_STATES:
            raise ContentError(f'no room for "{name}": a world can have {MAX_STATES} block states')
        self.blocks[name] = block
        self.states += states
        self._by_key |= {state.key: state for state in states} | {name: states[0]}

    def add_placeholder(self, key: str) -> None:
        """Stand in for a saved block state that nothing defines now, so that it is saved again unchanged."""
        name, _, rest = key.partition("[")
        properties = dict(pair.partition("=")[::2] for pair in rest.removesuffix("]").split(",") if pair)
        [state] = states_of(name, PLACEHOLDER, Shape((FULL_CUBE,)), len(self.states))
        self.states.append(replace(state, properties=properties))
        self._by_key[key] = self.states[-1]

    def block(self, text: str) -> BlockState:
        """The state for `stone` or `oak_stairs[facing=east]`. Properties left out take their defaults."""
        if text not in self._by_key:
            self._by_key[text] = self._parse(text)
        return self._by_key[text]

    def look_of(self, item: str) -> BlockState:
        """The block that an item is drawn as. A missing mod's item is drawn as a placeholder."""
        return self._by_key[item] if item in self.blocks else UNKNOWN_ITEM

    def item(self, name: str) -> str:
        """`name`, if there is such an item. Every block but air is one."""
        if name not in self.blocks or name == "air":
            raise unknown("item", name, self.blocks.keys() - {"air"})
        return name

    def _parse(self, text: str) -> BlockState:
        name, _, rest = text.partition("[")
        if name not in self.blocks:
            raise unknown("block", name, self.blocks)
        if not rest.endswith("]"):
            raise ContentError(f'"{text}" lacks its closing bracket')
        properties = dict(self._by_key[name].properties)
        for pair in filter(None, rest[:-1].replace(" ", "").split(",")):
            key, _, value = pair.partition("=")
            if key not in properties:
                raise unknown(f"{name} property", key, properties)
            if value not in PROPERTIES[key]:
                raise ContentError(f'{key} is one of {", ".join(PROPERTIES[key])}, not "{value}"')
            properties[key] = value
        return self._by_key[state_key(name, properties)]
