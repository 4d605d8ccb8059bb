"""The fields of biomes, trees, structures, plants and ores, as a TOML file gives them."""

from math import inf
from typing import Annotated, Literal

from msgspec import Meta, field

from components.content.definition import Definition, Share

Span = tuple[float, float]
"""The lowest and the highest value of a range."""
Level = Annotated[int, Meta(ge=0, le=255)]
Length = Annotated[int, Meta(ge=0, le=24)]
ANYWHERE = (-inf, inf)


class Biome(Definition, frozen=True):
    """A kind of land. A place has the first biome whose ranges all contain that place's values."""

    top: str
    soil: str
    cliff: str = "stone"
    """What shows on steep ground, and lies just under the soil."""
    water_top: str = "water"
    temperature: Span = ANYWHERE
    humidity: Span = ANYWHERE
    inland: Span = ANYWHERE
    """`temperature`, `humidity` and `inland` run from about -1 to 1. The coast is where `inland` is 0."""
    height: Span = (62, 256)
    """The height of the ground. By default, all dry land."""
    river: Span = ANYWHERE
    """1 in the middle of a river, and 0 beyond its banks."""
    trees: dict[str, Share] = field(default_factory=dict)
    """For each kind of tree, its chance on each plot of 4 x 4 blocks."""
    plants: dict[str, Share] = field(default_factory=dict)
    """For each kind of plant, its chance on each block."""
    flowers: tuple[str, ...] = ()
    """Blocks that grow in patches."""


class Tree(Definition, frozen=True):
    """A tree, or anything else made of a trunk and a crown: a cactus, a bush, a boulder."""

    trunk: str
    height: tuple[Length, Length]
    crown: Literal["none", "round", "tall", "cone", "flat"] = "none"
    leaves: str = "air"
    radius: Annotated[float, Meta(ge=0, le=4)] = 2.5
    branches: Annotated[int, Meta(ge=0, le=4)] = 0
    biomes: dict[str, Share] = field(default_factory=dict)
    """Its chance on each plot of 4 x 4 blocks, in biomes that do not list it themselves."""


class Structure(Definition, frozen=True):
    """A building, in the text format of `Region.from_text`. Its lowest layer rests on the ground."""

    layers: Annotated[tuple[str, ...], Meta(min_length=1, max_length=24)]
    key: dict[str, str]
    biomes: dict[str, Share] = field(default_factory=dict)
    """Its chance on each plot of 4 x 4 blocks."""
    foundation: str | None = None
    """What fills the gap under its lowest layer, on a slope."""
    caves: Share = 0.0
    """Its chance of being built into a cave, in each column that has one. The cave cuts its doorways."""


class Plant(Definition, frozen=True):
    """A block that is scattered over the ground, in biomes that do not list it themselves."""

    block: str
    biomes: dict[str, Share]
    """Its chance on each block."""


class Ore(Definition, frozen=True):
    """Veins of one block through rock."""

    block: str
    levels: tuple[Level, Level]
    """The lowest and the highest y at which it is found."""
    veins: Annotated[int, Meta(ge=0, le=64)]
    """How many veins start in each column."""
    length: Annotated[int, Meta(ge=1, le=12)]
    thickness: Annotated[int, Meta(ge=1, le=4)] = 1
