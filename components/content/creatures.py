"""The fields of creatures and of projectiles, as a TOML file gives them."""

from typing import Annotated, Literal

from msgspec import Meta, field

from components.content.definition import Amount, Definition, Positive
from components.content.items import Drop

Size = Annotated[float, Meta(gt=0, le=8)]
GroupSize = Annotated[int, Meta(ge=1, le=8)]


class Spawning(Definition, frozen=True):
    """How a creature spawns naturally: in the dark if it is hostile, and otherwise in daylight."""

    weight: Positive = 1.0
    """Its relative chance of being chosen, among the hostile species or among the peaceful ones."""
    group: tuple[GroupSize, GroupSize] = (1, 1)
    """The fewest and the most that spawn together."""
    on: str | None = None
    """The block or `#tag` that it must stand on."""


class Fleece(Definition, frozen=True):
    """What shears take from a creature."""

    drops: tuple[Drop, ...]
    model: str
    """The creature's model until its fleece has grown back, which takes `seconds`."""
    seconds: Positive = 240.0


class Species(Definition, frozen=True):
    """A kind of creature. It is hostile if it does `damage` or `shoots`."""

    model: str
    """Defaults to the creature's name."""
    width: Size = 0.6
    height: Size = 1.0
    health: Positive = 10.0
    speed: Positive = 3.5
    """Blocks a second when it chases or flees. It strolls at less than half of that."""
    weight: Amount = 1.0
    """The fraction of gravity that it feels."""
    timid: bool = True
    """It runs from whatever hurts it, unless it is hostile."""
    damage: Amount = 0.0
    shoots: str | None = None
    """The name of the projectile that it shoots."""
    drops: tuple[Drop, ...] = ()
    fleece: Fleece | None = None
    spawns: Spawning | None = None
    sounds: dict[Literal["call", "hurt", "die"], str] = field(default_factory=dict)

    @property
    def hostile(self) -> bool:
        return bool(self.damage or self.shoots)


class Missile(Definition, frozen=True):
    """A kind of projectile."""

    model: str
    """Defaults to the projectile's name."""
    damage: Amount
    speed: Annotated[float, Meta(gt=0, le=200)]
    item: str | None = None
    """The ammunition that a player's shot uses up, and that can be picked up where it lands."""
    sound: str = "bow_shoot"
