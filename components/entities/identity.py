"""What identifies an entity. esper's own id does not: it changes each time the entity is loaded."""

from dataclasses import dataclass


@dataclass(slots=True, frozen=True)
class Identity:
    """An id that stays the same across saves. `world.identify` gives it and `world.find` looks it up."""

    id: int


@dataclass(slots=True, frozen=True)
class Kind:
    """The entity kind that `world.spawn` made this from."""

    name: str
