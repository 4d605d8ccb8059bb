"""A keyframe: the whole state at one moment, from which the ticks after it can be played."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from game.replays.changes import Arranged
from game.replays.provenance import Name


class Keyframe(Struct):
    palette: Annotated[list[Annotated[str, Meta(max_length=1000)]], Meta(max_length=1 << 16)]
    """The name of each block id in the changes that follow."""
    arrangement: Arranged
    has_file: bool
    """Whether the world kept its unloaded columns in a file, and so not in its snapshots."""
    state: Any
    """A snapshot, as data."""


class Crash(Struct):
    """How a recording ended, if that was by an error."""

    error: Name
    """The name of its class. Its message is left out, since that could hold a path."""
    in_tick: bool
    """Whether the last tick was running, in which case a replay should meet the same error."""
