"""The fields of a hint for a new player."""

from components.content.definition import Definition


class Hint(Definition, frozen=True):
    """One step of the tutorial. A player is shown the first unfinished hint whose `hours` include now."""

    title: str
    text: str
    """An action in braces, such as `{attack}`, is shown as its key."""
    picture: str
    """The item to show as its icon."""
    until: str | None = None
    """The hint is finished when the player owns this item or `#tag`. With none, after the first night."""
    hours: tuple[float, float] = (0, 24)
    """The hours of the day between which it may be shown. They may span midnight."""
    skips: bool = True
    """Owning the item of `until` also finishes the earlier hints that have an `until`."""
