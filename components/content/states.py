"""Block states: a block with one choice of its properties, and all that follows from it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import product

from components.content.blocks import Block, PixelBox, Shape
from components.content.definition import changed
from components.errors import ContentError
from components.voxels.grid import COMPASS, Box

TURNS = {"facing": COMPASS, "half": ("bottom", "top"), "axis": ("y", "x", "z")}
"""The values of the properties that turn a shape. The first is the default."""
FULL_CUBE = (0, 0, 0, 16, 16, 16)
NO_YES = ("no", "yes")
SOURCE, FALLING = "0", "falling"
TALL = 1.5
FLUID_SURFACE = 14 / 16
"""How high a full cell of fluid is drawn."""


class Filter(IntEnum):
    """What a block does to light."""

    CLEAR = 0
    DIM = 1
    """Takes one more level than the step does: water and leaves."""
    SHIELD = 2
    """Is lit, but passes nothing on: slabs and stairs, which make a roof."""
    OPAQUE = 3


@dataclass(slots=True, frozen=True, eq=False)
class BlockState:
    """What one block id stands for."""

    id: int
    name: str
    properties: Mapping[str, str]
    definition: Block
    shape: Shape
    boxes: tuple[PixelBox, ...]
    """The shape's boxes, turned by the properties."""
    outline: tuple[Box, ...]
    """What a ray hits, in blocks."""
    solids: tuple[Box, ...]
    """What a body hits, in blocks."""
    filter: Filter
    light: int
    depth: float
    """How much of its cell a fluid fills, from 0 to 1."""
    key: str = field(init=False)
    """The name with its properties, as writes accept it."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", state_key(self.name, self.properties))

    def but(self, **properties: str) -> str:
        """The key of the state that differs from this one in some properties."""
        return state_key(self.name, {**self.properties, **properties})


def state_key(name: str, properties: Mapping[str, str]) -> str:
    pairs = ",".join(f"{key}={value}" for key, value in sorted(properties.items()))
    return f"{name}[{pairs}]" if pairs else name


def parse_properties(text: str) -> dict[str, str]:
    """From `facing=east,half=top`."""
    return dict(pair.partition("=")[::2] for pair in text.replace(" ", "").split(",") if pair)


def choices_of(block: Block, shape: Shape) -> dict[str, tuple[str, ...]]:
    """The values that each of a block's properties can take."""
    choices: dict[str, tuple[str, ...]] = {turn: TURNS[turn] for turn in shape.turns}
    choices |= block.states
    if shape.arms:
        choices |= dict.fromkeys(COMPASS, NO_YES)
    if block.flow:
        choices["level"] = (*map(str, range(block.flow.reach + 1)), FALLING)
    if block.decays:
        choices["placed"] = NO_YES
    return choices


def states_of(name: str, block: Block, shapes: Mapping[str, Shape]) -> Iterator[BlockState]:
    """Every state of a block, the default first. They have no ids yet."""
    choices = choices_of(block, shapes[block.shape])
    variants = [(parse_properties(when), fields) for when, fields in block.variants.items()]
    for key, value in (pair for when, _ in variants for pair in when.items()):
        if value not in choices.get(key, ()):
            raise ContentError(f"a variant asks for {key}={value}, which is not among the block's states")
    for values in product(*choices.values()):
        properties, definition = dict(zip(choices, values, strict=True)), block
        for when, fields in variants:
            if when.items() <= properties.items():
                definition = changed(definition, fields)
        yield make_state(name, properties, definition, shapes[definition.shape])


def make_state(name: str, properties: Mapping[str, str], block: Block, shape: Shape) -> BlockState:
    turns: dict[str, str] = {turn: properties[turn] for turn in shape.turns if turn in properties}
    boxes = tuple(_turned(_shifted(box, shape.shift), turns) for box in shape.boxes)
    boxes += tuple(
        _turned(arm, {"facing": side})
        for side in COMPASS
        if properties.get(side) == "yes"
        for arm in shape.arms
    )
    in_blocks = tuple((a / 16, b / 16, c / 16, d / 16, e / 16, f / 16) for a, b, c, d, e, f in boxes)
    walls = tuple((a, 0.0, c, d, TALL, f) for a, _, c, d, _, f in in_blocks) if shape.tall else in_blocks
    outline, solids = () if block.fluid else in_blocks, tuple(dict.fromkeys(walls)) if block.solid else ()
    level = properties.get("level", SOURCE)
    depth = 1 - int(level) / (block.flow.reach + 1) if block.flow and level.isdigit() else float(block.fluid)
    return BlockState(
        0, name, properties, block, shape, boxes, outline, solids, _filter(block, shape), block.light, depth
    )


def _shifted(box: PixelBox, shift: tuple[int, int, int]) -> PixelBox:
    x0, y0, z0, x1, y1, z1 = (side + shift[index % 3] for index, side in enumerate(box))
    if min(x0, y0, z0) < 0 or max(x1, y1, z1) > 16:
        raise ContentError("its shape's shift moves a box out of the cell")
    return x0, y0, z0, x1, y1, z1


def _turned(box: PixelBox, turns: Mapping[str, str]) -> PixelBox:
    x0, y0, z0, x1, y1, z1 = box
    if turns.get("half") == "top":
        y0, y1 = 16 - y1, 16 - y0
    if turns.get("axis") == "x":
        x0, x1, y0, y1 = y0, y1, x0, x1
    if turns.get("axis") == "z":
        z0, z1, y0, y1 = y0, y1, z0, z1
    for _ in range(COMPASS.index(turns.get("facing", "north"))):
        x0, x1, z0, z1 = 16 - z1, 16 - z0, x0, x1
    return x0, y0, z0, x1, y1, z1


def _filter(block: Block, shape: Shape) -> Filter:
    if block.draw in ("leaves", "translucent"):
        return Filter.DIM
    if block.draw == "cutout" or block.fluid:
        return Filter.CLEAR
    if FULL_CUBE in shape.boxes:
        return Filter.OPAQUE
    roofs = any((x0, z0, x1, z1) == (0, 0, 16, 16) and y1 - y0 > 2 for x0, y0, z0, x1, y1, z1 in shape.boxes)
    return Filter.SHIELD if roofs and not block.light else Filter.CLEAR
