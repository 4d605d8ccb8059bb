"""Between other games' block states and ours. assets/builds/substitutes.toml has the rules."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

import numpy as np
from PIL import ImageColor

from components import Content
from components.content.states import FALLING, BlockState, choices_of, parse_properties, state_key
from components.grid import COMPASS, NORTH
from game.modding.content_file import read_toml
from systems.core.faces import texture_of
from systems.rendering.pictures import tile

THEIRS = "minecraft:"
_OURS_FOR = {"true": "yes", "false": "no"}
_THEIRS_FOR = {"yes": "true", "no": "false"}
RIPE, FALLING_LEVEL = 7, 8
EYE = np.array([3, 4, 2])
"""How much a difference in red, green and blue is noticed."""


@cache
def rules() -> dict[str, Any]:
    return read_toml(files("assets") / "builds" / "substitutes.toml")


def bare_name(state: str) -> str:
    return state.partition("[")[0].lower().removeprefix(THEIRS)


class Translation:
    """For one world's content, so that a mod's block of the same name is used."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._by_short_name = {name.rpartition(":")[2]: name for name in reversed(content.blocks)}
        self._their_names = {ours: theirs for theirs, ours in reversed(rules()["same"].items())} | rules()[
            "exported"
        ]

    def to_ours(self, state: str) -> tuple[BlockState, bool]:
        """The nearest of our states, and whether it is the same block."""
        if state.startswith("#"):
            return self._content.block(self._nearest_color(state)), False
        name, properties = (
            bare_name(state),
            parse_properties(state.lower().partition("[")[2].removesuffix("]")),
        )
        same = name if name in self._content.blocks else self._by_short_name.get(name)
        same = rules()["same"].get(name, same)
        block = self._content.block(same or self._substitute(name))
        if properties.get("type") == "double" and block.definition.doubles:
            return self._content.block(block.definition.doubles), bool(same)
        return self._content.block(block.but(**self._our_properties(block, properties))), bool(same)

    def to_theirs(self, state: BlockState) -> str:
        """A mod's block goes by its nearest colour."""
        if ":" in state.name:
            picture = (
                tile(self._content, texture_of(state, NORTH))
                if state.boxes and state.name in self._content.blocks
                else None
            )
            like = self._nearest(np.asarray(picture)[..., :3].mean(axis=(0, 1))) if picture else "stone"
            return self.to_theirs(self._content.block(like))
        name = self._their_names.get(state.name, state.name)
        return state_key(THEIRS + name, self._their_properties(state, name))

    def _substitute(self, name: str) -> str:
        words = {
            word: next(use for pattern, use in choices.items() if re.search(pattern, name))
            for word, choices in rules()["words"].items()
        }
        offers = (
            use.format(**words) for pattern, use in rules()["nearest"].items() if re.search(pattern, name)
        )
        return str(next(offer for offer in offers if offer in self._content.blocks))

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
        choices = choices_of(self._content.blocks[block.name], block.shape)
        return {key: value for key, value in wishes.items() if value in choices.get(key, ())}

    def _their_properties(self, state: BlockState, name: str) -> dict[str, str]:
        block, found = (
            state.definition,
            {key: _THEIRS_FOR.get(value, value) for key, value in state.properties.items()},
        )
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

    def _nearest_color(self, color: str) -> str:
        return self._nearest(np.array(ImageColor.getrgb(color)))

    def _nearest(self, rgb: Any) -> str:
        return str(rules()["paints"][int(((self._paints - rgb) ** 2 @ EYE).argmin())])

    @cached_property
    def _paints(self) -> Any:
        pictures = (
            tile(self._content, texture_of(self._content.block(name), NORTH)) for name in rules()["paints"]
        )
        return np.array([np.asarray(picture)[..., :3].mean(axis=(0, 1)) for picture in pictures])


def _faces_outwards(state: BlockState) -> bool:
    """Our `facing` is always the way that its placer looked. For some blocks, theirs is the way back."""
    return bool(re.search(rules()["faces_outwards"], state.name))
