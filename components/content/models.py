"""The fields of a box model. Lengths are sixteenths of a block, from the middle of its feet. It faces -Z."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from components.content.definition import Color, Definition, Positive, Word

Number = Annotated[float, Meta(ge=-1000, le=1000)]
Triple = tuple[Number, Number, Number]
SKIN = 128
Texel = Annotated[int, Meta(ge=0, le=SKIN)]
Side = Annotated[int, Meta(ge=1, le=SKIN)]
Driver = Literal["walk", "look", "attack", "aim", "idle", "flap", "air", "graze", "sneak", "sit"]
"""`walk`, `idle` and `flap` swing from -1 to 1, and `look` is the pitch over 90. The rest are from 0 to 1."""
DRIVERS: tuple[Driver, ...] = get_args(Driver)


class ModelBox(Definition, frozen=True):
    """Its skin is unfolded at `uv`: top and bottom in one row, over right, front, left and back."""

    at: Triple
    """Its lowest corner."""
    size: tuple[Texel, Texel, Texel]
    uv: tuple[Texel, Texel] = (0, 0)
    grow: Number = 0.0
    color: Color | None = None
    """Paints it plain, in place of the skin."""


class Part(Definition, frozen=True):
    """Boxes that turn together: about x, y and z by `rest`, plus each of `moves` times its driver."""

    boxes: Annotated[tuple[ModelBox, ...], Meta(max_length=64)] = ()
    pivot: Triple = (0, 0, 0)
    """A held item is drawn at the pivot of the part called `hand`."""
    parent: Word | None = None
    rest: Triple = (0, 0, 0)
    moves: dict[Driver, Triple] = field(default_factory=dict)


class Model(Definition, frozen=True):
    """What an `Appearance` names."""

    parts: Annotated[dict[Word, Part], Meta(min_length=1, max_length=64)]
    texture: str | None = None
    """A texel that is partly clear glows in the dark."""
    texture_size: tuple[Side, Side] = (64, 64)
    scale: Positive = 1.0

    def __post_init__(self) -> None:
        earlier: set[str | None] = {None}
        for name, part in self.parts.items():
            if part.parent not in earlier:
                raise ValueError(f'the parent of "{name}" must be a part that comes before it')
            earlier.add(name)
