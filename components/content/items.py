"""The fields of items, tool tiers and drop tables, as a TOML file or `mod.add_item` gives them."""

from typing import Annotated, Literal

from msgspec import Meta

from components.content.definition import Amount, Color, Definition, Positive, Share, Word
from components.players.inventory import STACK_LIMIT

Piece = Literal["helmet", "chestplate", "leggings", "boots"]


class Drop(Definition, frozen=True):
    """A line of a drop table. Each line is rolled by itself."""

    item: str
    count: int | tuple[int, int] = 1
    """A number, or the least and the most."""
    chance: Share = 1.0
    tool: Word | None = None
    """The kind of tool that it takes. When one such line applies, the lines with no tool do not."""

    def __post_init__(self) -> None:
        # Checked here because msgspec crashes on a union of a constrained int and a fixed tuple.
        if not all(0 <= count <= STACK_LIMIT for count in self.counts):
            raise ValueError(f"a drop's count is from 0 to {STACK_LIMIT}")

    @property
    def counts(self) -> tuple[int, int]:
        return (self.count, self.count) if isinstance(self.count, int) else (min(self.count), max(self.count))


class Tier(Definition, frozen=True):
    """What tools are made of."""

    level: int
    """It can harvest the blocks that ask for this level or a lower one."""
    speed: Positive
    uses: Annotated[int, Meta(ge=1)]
    damage: Amount = 0.0
    """Added to each tool's own."""


class Carried(Definition, frozen=True):
    """The fields that blocks and items share."""

    color: Color | None = None
    """Paints a texture for one that has none. For a fluid, the colour seen from inside it."""
    title: str | None = None
    """What the player reads. By default it is made from the name."""
    tags: tuple[Word, ...] = ()
    """`#planks` stands for everything with that tag, and `#food` for everything with that field set."""
    stack: Annotated[int, Meta(ge=1, le=STACK_LIMIT)] = STACK_LIMIT
    fuel: Amount = 0.0
    """Seconds that it burns in a furnace."""
    creative_only: bool = False
    """Says that there is no way to come by it in survival."""


class Item(Carried, frozen=True):
    """An item that is not a block. It is drawn as a flat picture. One that wears out does not stack."""

    texture: str | None = None
    tool: Word | None = None
    """Such as `pickaxe`. It is a tag too."""
    tier: str | None = None
    uses: Annotated[int, Meta(ge=0)] = 0
    """Until it breaks. By default its tier's, or else it lasts for ever."""
    damage: Amount = 1.0
    food: tuple[Amount, Amount] | None = None
    """Points of hunger, and of saturation."""
    heals: Amount = 0.0
    """Health that eating it gives at once. Such food can be eaten on a full stomach."""
    leaves: str | None = None
    """What is left when it is eaten, burnt, poured or crafted with."""
    worn: Piece | None = None
    armor: Amount = 0.0
    """Each point stops 4% of a blow."""
    model: str | None = None
    """What is drawn over its wearer."""
    places: str | None = None
    """The block that using it plants."""
    pours: str | None = None
    """A fluid."""
    scoops: bool = False
    """It takes up a fluid, and becomes that block's `item`."""
    shoots: str | None = None
    """A projectile."""
    drawn: tuple[str, ...] = ()
    """The textures that it shows in turn while use is held."""
    ignites: bool = False
