"""The fields of a block and of a shape, as a TOML file or `mod.add_block` gives them."""

import re
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, ValidationError, convert, field, structs

from components.errors import ContentError, unknown

Sixteenth = Annotated[int, Meta(ge=0, le=16)]
Share = Annotated[float, Meta(ge=0, le=1)]
Color = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
PixelBox = tuple[Sixteenth, Sixteenth, Sixteenth, Sixteenth, Sixteenth, Sixteenth]
Orientation = Literal["facing", "half", "axis"]
Word = Annotated[str, Meta(pattern="^[a-z0-9_]+$")]
D = TypeVar("D", bound="Definition")


class Definition(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry in a content file. A misspelt field is an error."""


class Shape(Definition, frozen=True):
    """The form of a block, shared by meshing, collision and picking."""

    boxes: tuple[PixelBox, ...]
    """In sixteenths of a block, as it stands facing north on the bottom half of its cell."""
    turns: tuple[Orientation, ...] = ()
    """The state properties that turn it."""
    cross: bool = False
    """Drawn as two crossed planes; the boxes are only for picking."""
    flat_item: bool = False
    """Shown as a flat picture when dropped or held."""


class Sides(Definition, frozen=True):
    """Different textures for the sides of a block. The bottom defaults to the top."""

    side: str
    top: str
    bottom: str | None = None
    front: str | None = None
    """The side towards whoever placed it, for a shape that turns by `facing`."""


class Block(Definition, frozen=True):
    """A kind of block."""

    shape: str = "cube"
    texture: str | Sides | None = None
    """Defaults to the block's name, unless it has a `color`."""
    color: Color | None = None
    """Paints a texture for a block that has none. For a fluid, the colour seen from inside it."""
    draw: Literal["opaque", "cutout", "leaves", "translucent"] = "opaque"
    solid: bool = True
    fluid: bool = False
    light: Annotated[int, Meta(ge=0, le=15)] = 0
    hardness: Annotated[float, Meta(ge=0)] = 1.0
    """Breaking by hand takes 1.5 s for each point. `inf` never breaks in survival."""
    drops: str | None = None
    """Defaults to the block itself. An empty string drops nothing."""
    replaceable: bool = False
    """Placing a block here overwrites it."""
    needs_support: bool = False
    """It stands only on a solid top or on its own kind, and breaks when that goes."""
    friction: Annotated[float, Meta(gt=0)] = 1.0
    bounce: Share = 0.0
    slots: Annotated[int, Meta(ge=0, le=256)] = 0
    """The size of its inventory."""
    states: dict[Word, Annotated[tuple[Word, ...], Meta(min_length=1)]] = field(default_factory=dict)
    """Properties besides those that turn its shape, each with its values. The first is the default."""
    variants: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Fields that differ in some states, such as `{"lit=yes": {"light": 12}}`."""


class Item(Definition, frozen=True):
    """An item that is not a block. It is drawn as a flat picture."""

    texture: str | None = None
    color: Color | None = None


def checked(fields: object, kind: Any) -> Any:
    """`fields` as a value of `kind`, or an error that names the wrong one."""
    try:
        return convert(fields, kind)
    except ValidationError as error:
        misspelt = re.fullmatch(r"Object contains unknown field `(.*)`", str(error))
        raise (
            unknown("field", misspelt[1], kind.__struct_fields__) if misspelt else ContentError(error)
        ) from None


def changed(definition: D, fields: dict[str, Any]) -> D:
    """A copy with some fields changed. A new colour replaces the texture."""
    repainted = {"texture": None} if "color" in fields and not getattr(definition, "fluid", False) else {}
    copy: D = checked(structs.asdict(definition) | repainted | fields, type(definition))
    return copy
