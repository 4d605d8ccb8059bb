"""The old numbered blocks, by id and data value, as the named states that replaced them."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from components.content.states import state_key
from game.modding.content.toml_files import read_toml

DOORS = (64, 71, 193, 194, 195, 196, 197)
UPPER = 8
_TRUTH = ("false", "true")
_CLOCKWISE = ("south", "west", "north", "east")
_OUTWARDS = ("north", "north", "north", "south", "west", "east", "north", "north")
Properties = dict[str, str]

# For each way of using the data value: the bits that choose the name, and the properties in the rest.
SCHEMES: dict[str, tuple[int, Callable[[int], Properties]]] = {
    "plain": (15, lambda data: {}),
    "sapling": (7, lambda data: {}),
    "leaves": (3, lambda data: {}),
    "log": (3, lambda data: {"axis": "yxzy"[data >> 2]}),
    "slab": (7, lambda data: {"type": "top" if data & 8 else "bottom"}),
    "double_slab": (7, lambda data: {"type": "double"}),
    "stairs": (
        0,
        lambda data: {
            "facing": ("east", "west", "south", "north")[data & 3],
            "half": "top" if data & 4 else "bottom",
        },
    ),
    "outwards": (0, lambda data: {"facing": _OUTWARDS[data & 7]}),
    "lit": (0, lambda data: {"facing": _OUTWARDS[data & 7], "lit": "true"}),
    "torch": (
        7,
        lambda data: {"facing": ("east", "west", "south", "north")[data - 1]} if 1 <= data <= 4 else {},
    ),
    "turned": (0, lambda data: {"facing": _CLOCKWISE[data & 3]}),
    "gate": (0, lambda data: {"facing": _CLOCKWISE[data & 3], "open": _TRUTH[data >> 2 & 1]}),
    "bed": (0, lambda data: {"facing": _CLOCKWISE[data & 3], "part": "head" if data & 8 else "foot"}),
    "trapdoor": (
        0,
        lambda data: {
            "facing": _OUTWARDS[2 + (data & 3)],
            "open": _TRUTH[data >> 2 & 1],
            "half": "top" if data & 8 else "bottom",
        },
    ),
    "sign": (0, lambda data: {"rotation": str(data)}),
    "fluid": (0, lambda data: {"level": str(data)}),
    "crop": (0, lambda data: {"age": str(data & 7)}),
    "tnt": (0, lambda data: {"unstable": _TRUTH[data & 1]}),
}


@cache
def table() -> dict[str, Any]:
    return read_toml(files("assets") / "builds" / "legacy.toml")


@cache
def _entries() -> dict[int, tuple[str, list[str]]]:
    return {
        int(number): (
            scheme,
            [names.replace("{color}", color) for color in table()["colors"]]
            if "{" in names
            else names.split(),
        )
        for scheme in (*SCHEMES, "door")
        for number, names in table()[scheme].items()
    }


def known_ids() -> list[int]:
    return sorted(_entries())


def state_of(number: int, data: int, other_half: int = 0) -> str:
    """A door's state is shared between its halves, so it needs the `other_half`'s data too."""
    scheme, names = _entries().get(number, ("plain", [f"block_{number}"]))
    if scheme == "door":
        lower, upper = (other_half, data) if data & UPPER else (data, other_half)
        facing, hinge = ("east", "south", "west", "north")[lower & 3], "right" if upper & 1 else "left"
        half = "upper" if data & UPPER else "lower"
        return state_key(
            names[0], {"facing": facing, "hinge": hinge, "half": half, "open": _TRUTH[lower >> 2 & 1]}
        )
    mask, properties = SCHEMES[scheme]
    return state_key(names[data & mask if data & mask < len(names) else 0], properties(data))
