"""Between other games' block states and ours. assets/builds/substitutes.toml has the rules."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from PIL import ImageColor

from components import Content
from components.content.states import FALLING, BlockState, choices_of, parse_properties, state_key
from components.voxels.grid import COMPASS
from game.builds.colors import color_of, nearest_color
from game.modding.content.toml_files import read_toml

THEIRS = "minecraft:"
_OURS_FOR = {"true": "yes", "false": "no"}
_THEIRS_FOR = {"yes": "true", "no": "false"}
RIPE, FALLING_LEVEL = 7, 8
LONGEST_NAME = 80
COLOR = re.compile("#[0-9a-f]{6}")


@cache
def rules() -> dict[str, Any]:
    return read_toml(files("assets") / "builds" / "substitutes.toml")


def bare_name(state: str) -> str:
    return state.partition("[")[0].lower().removeprefix(THEIRS)[:LONGEST_NAME]


@lru_cache(maxsize=2048)
def _offers(name: str) -> list[str]:
    """The blocks that could stand in for one of theirs, the best first."""
    words = {
        word: next(use for pattern, use in choices.items() if re.search(pattern, name))
        for word, choices in rules()["words"].items()
    }
    return [use.format(**words) for pattern, use in rules()["nearest"].items() if re.search(pattern, name)]


class Translation:
    """For one world's content, so that a mod's block of the same name is used."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._by_short_name = {name.rpartition(":")[2]: name for name in reversed(content.blocks)}
        self._their_names = {ours: theirs for theirs, ours in reversed(rules()["same"].items())}
        self._their_names |= rules()["exported"]
        self._color = cache(lambda name: color_of(content, content.block(name)))

    def to_ours(self, state: str) -> tuple[BlockState, bool]:
        """The nearest of our states, and whether it is the same block."""
        if COLOR.fullmatch(state):
            return self._nearest(ImageColor.getrgb(state), rules()["paints"]), False
        name = bare_name(state)
        properties = parse_properties(state.lower().partition("[")[2].removesuffix("]"))
        same = name if name in self._content.blocks else self._by_short_name.get(name)
        same = rules()["same"].get(name, same)
        block = self._content.block(same or self._substitute(name))
        if properties.get("type") == "double" and block.definition.doubles:
            return self._content.block(block.definition.doubles), bool(same)
        return self._with(block, self._our_properties(block, properties)), bool(same)

    def to_theirs(self, state: BlockState) -> str:
        if ":" in state.name:
            state = self._stand_in(state)
        name = self._their_names.get(state.name, state.name)
        return state_key(THEIRS + name, self._their_properties(state, name))

    def _stand_in(self, state: BlockState) -> BlockState:
        """For a mod's block, the game's own of the same shape and the nearest colour."""
        blocks = self._content.blocks
        if state.name not in blocks or not state.boxes:
            return self._content.block("stone")
        shape = blocks[state.name].shape
        alike = [name for name, block in blocks.items() if block.shape == shape != "cube" and ":" not in name]
        block = self._nearest(color_of(self._content, state), alike or rules()["paints"])
        return self._with(block, state.properties)

    def _nearest(self, rgb: Any, names: list[str]) -> BlockState:
        return self._content.block(names[nearest_color(rgb, [self._color(name) for name in names])])

    def _with(self, block: BlockState, wishes: Mapping[str, str]) -> BlockState:
        """A block with as many of some properties as it can have."""
        choices = choices_of(self._content.blocks[block.name], block.shape)
        granted = {key: value for key, value in wishes.items() if value in choices.get(key, ())}
        return self._content.block(block.but(**granted))

    def _substitute(self, name: str) -> str:
        return next(offer for offer in _offers(name) if offer in self._content.blocks)

    def _our_properties(self, block: BlockState, theirs: Mapping[str, str]) -> dict[str, str]:
        wishes = {key: _OURS_FOR.get(value, value) for key, value in theirs.items()}
        wishes |= {"placed": "yes", "live": wishes.get("unstable", "")}
        wishes |= {side: "yes" for side in COMPASS if wishes.get(side) in ("low", "tall")}
        wishes.setdefault("half", wishes.get("type", ""))
        wishes.setdefault("part", wishes["half"])
        if wishes.get("facing") in COMPASS and _faces_outwards(block):
            wishes["facing"] = COMPASS[COMPASS.index(wishes["facing"]) - 2]
        if wishes.get("rotation", "").isdecimal():
            wishes["facing"] = COMPASS[(int(wishes["rotation"][:3]) + 2) // 4 % 4]
        if (flow := block.definition.flow) and wishes.get("level", "").isdecimal():
            level = int(wishes["level"][:3])
            wishes["level"] = (
                FALLING if level >= FALLING_LEVEL else str(min(-(-level * (flow.reach + 1) // 8), flow.reach))
            )
        if (ages := block.definition.states.get("age")) and wishes.get("age", "").isdecimal():
            wishes["age"] = ages[min(int(wishes["age"][:3]), RIPE) * (len(ages) - 1) // RIPE]
        return wishes

    def _their_properties(self, state: BlockState, name: str) -> dict[str, str]:
        block = state.definition
        found = {key: _THEIRS_FOR.get(value, value) for key, value in state.properties.items()}
        renamed = {"placed": "persistent", "live": "unstable", "half": "type" if block.doubles else "half"}
        renamed["part"] = "half" if block.twin == "above" else "part"
        if "facing" in found and _faces_outwards(state):
            found["facing"] = COMPASS[COMPASS.index(found["facing"]) - 2]
        if block.screen == "sign" and not block.hangs:
            found = {"rotation": str(4 * COMPASS.index(found["facing"]))}
        if block.screen == "crafting":
            found = {}
        if name.endswith("_wall"):
            found = {side: "low" if joined == "true" else "none" for side, joined in found.items()}
        if block.flow:
            found["level"] = str(
                FALLING_LEVEL
                if found["level"] == FALLING
                else int(found["level"]) * 8 // (block.flow.reach + 1)
            )
        if ages := block.states.get("age"):
            found["age"] = str(-(-ages.index(found["age"]) * RIPE // (len(ages) - 1)))
        return {renamed.get(key, key): value for key, value in found.items()}


def _faces_outwards(state: BlockState) -> bool:
    """Our `facing` is always the way that its placer looked. For some blocks, theirs is the way back."""
    return bool(re.search(rules()["faces_outwards"], state.name))
