"""What an entity is, beyond the id that esper gave it for now."""

from dataclasses import dataclass


@dataclass(slots=True, frozen=True)
class Identity:
    """An id that stays the same across saves. `world.identify` gives it and `world.find` looks it up."""

    id: int


@dataclass(slots=True, frozen=True)
class Kind:
    """The entity kind that `world.spawn` made this from."""

    name: str
