"""Minecraft's old numbered blocks, as the named block states that replaced them.

Before version 1.13, a block was an id and a data value of four bits. The .schematic format and
the Minecraft Pi protocol, which `mcpi` scripts speak, still use those. What the bits mean depends on the id:
a colour for wool, a direction for stairs. Each such layout is called a scheme here, and
`assets/builds/legacy.toml` lists the ids of each.
"""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from components.content.states import state_key
from game.modding.content.toml_files import read_toml

DOOR_IDS = (64, 71, 193, 194, 195, 196, 197)
UPPER_HALF_BIT = 8
"""Set in the data value of a door's upper half."""
# Different blocks number the directions differently. In each tuple, the index is the number.
_CLOCKWISE = ("south", "west", "north", "east")
_OUTWARDS = ("north", "north", "north", "south", "west", "east", "north", "north")
"""For chests, furnaces and ladders. Only 2 to 5 are horizontal directions, and the rest count as north."""
_STAIRS = ("east", "west", "south", "north")
_DOOR = ("east", "south", "west", "north")
Properties = dict[str, str]


class Scheme(NamedTuple):
    """One layout of the data value."""

    name_mask: int
    """The bits that choose among the id's names."""
    properties: Callable[[int], Properties]
    """From the data value to the block's properties."""


def _flag(bit: int) -> str:
    return "true" if bit else "false"


def _half(bit: int) -> str:
    return "top" if bit else "bottom"


# `data & 3` is the value of the two lowest bits, and `data & 4` and `data & 8` test the other two.
SCHEMES = {
    "plain": Scheme(15, lambda data: {}),
    "sapling": Scheme(7, lambda data: {}),
    "leaves": Scheme(3, lambda data: {}),
    "log": Scheme(3, lambda data: {"axis": ("y", "x", "z", "y")[data >> 2]}),
    "slab": Scheme(7, lambda data: {"type": _half(data & 8)}),
    "double_slab": Scheme(7, lambda data: {"type": "double"}),
    "stairs": Scheme(0, lambda data: {"facing": _STAIRS[data & 3], "half": _half(data & 4)}),
    "outwards": Scheme(0, lambda data: {"facing": _OUTWARDS[data & 7]}),
    "lit": Scheme(0, lambda data: {"facing": _OUTWARDS[data & 7], "lit": "true"}),
    "torch": Scheme(7, lambda data: {"facing": _STAIRS[data - 1]} if 1 <= data <= 4 else {}),
    "turned": Scheme(0, lambda data: {"facing": _CLOCKWISE[data & 3]}),
    "gate": Scheme(0, lambda data: {"facing": _CLOCKWISE[data & 3], "open": _flag(data & 4)}),
    "bed": Scheme(0, lambda data: {"facing": _CLOCKWISE[data & 3], "part": "head" if data & 8 else "foot"}),
    "trapdoor": Scheme(
        0,
        lambda data: {"facing": _OUTWARDS[2 + (data & 3)], "open": _flag(data & 4), "half": _half(data & 8)},
    ),
    "sign": Scheme(0, lambda data: {"rotation": str(data)}),
    "fluid": Scheme(0, lambda data: {"level": str(data)}),
    "crop": Scheme(0, lambda data: {"age": str(data & 7)}),
    "tnt": Scheme(0, lambda data: {"unstable": _flag(data & 1)}),
}


@cache
def table() -> dict[str, Any]:
    """The contents of `assets/builds/legacy.toml`."""
    return read_toml(files("assets") / "builds" / "legacy.toml")


@cache
def _entries() -> dict[int, tuple[str, list[str]]]:
    """Each id's scheme, and the block names that its data value chooses among."""
    entries = {}
    for scheme in (*SCHEMES, "door"):
        for number, text in table()[scheme].items():
            if "{color}" in text:
                names = [text.replace("{color}", color) for color in table()["colors"]]
            else:
                names = text.split()
            entries[int(number)] = scheme, names
    return entries


def known_ids() -> list[int]:
    return sorted(_entries())


def state_of(number: int, data: int, other_half: int = 0) -> str:
    """The state, such as `oak_log[axis=x]`, of an id and a data value. An unknown id is `block_<id>`.

    A door's properties are split between its halves, so it also needs the `other_half`'s data value.
    """
    scheme, names = _entries().get(number, ("plain", [f"block_{number}"]))
    if scheme == "door":
        return state_key(names[0], _door_properties(data, other_half))
    name_mask, properties = SCHEMES[scheme]
    index = data & name_mask
    name = names[index] if index < len(names) else names[0]
    return state_key(name, properties(data))


def _door_properties(data: int, other_half: int) -> Properties:
    is_upper = data & UPPER_HALF_BIT
    lower = other_half if is_upper else data
    upper = data if is_upper else other_half
    return {
        "facing": _DOOR[lower & 3],
        "hinge": "right" if upper & 1 else "left",
        "half": "upper" if is_upper else "lower",
        "open": _flag(lower & 4),
    }
