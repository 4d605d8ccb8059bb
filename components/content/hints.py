"""The fields of a hint for a new player."""

from components.content.definition import Definition


class Hint(Definition, frozen=True):
    """The first one that is not yet done, and whose time it is, is shown."""

    title: str
    text: str
    """An action in braces, such as `{attack}`, is shown as its key."""
    picture: str
    """An item."""
    until: str | None = None
    """The item or `#tag` whose owning ends it. With none, it ends at the next sunrise."""
    hours: tuple[float, float] = (0, 24)
    """From when to when it may be shown. They may span midnight."""
    skips: bool = True
    """Whoever owns the item of `until` has no need of the hints before this one."""
