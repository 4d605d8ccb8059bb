"""What a recording says about each tick: the changes that came from outside, and a checksum of the result.

Each is a msgspec struct, so a file that does not fit these types is refused as it is decoded. An `Encoded`
value is one that the snapshots' codec has made plain, and an `ArrayIndex` is a place in `Batch.arrays`.
"""

from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from components.boundary import Chore
from components.chunk import WrittenBox
from components.voxels.grid import HEIGHT, SECTIONS, SIZE, WORLD_EDGE
from game.world_file.column_codec import UpdateKey

Encoded = Any
ArrayIndex = Annotated[int, Meta(ge=0)]
EntityId = Annotated[int, Meta(ge=0, lt=1 << 53)]
BlockId = Annotated[int, Meta(ge=0)]
"""A place in the palette of the keyframe before it."""
_Across = Annotated[int, Meta(ge=-WORLD_EDGE - SIZE, le=WORLD_EDGE + SIZE)]
_Side = Annotated[int, Meta(ge=1, le=SIZE)]
Cell = tuple[_Across, Annotated[int, Meta(ge=0, lt=HEIGHT)], _Across]
ColumnKey = tuple[_Across, _Across]
_SystemName = Annotated[str, Meta(max_length=300, pattern=r"^[^\x00-\x1f]*$")]
_SystemNames = Annotated[list[_SystemName], Meta(max_length=2000)]
STEERING_FIELDS = ("forward", "strafe", "yaw", "pitch", "jump", "sprint", "sneak", "attack", "use", "slot")
"""The fields of `Intent` that change on most ticks, and so have a compact change of their own."""


class _Change(Struct, tag=True, array_like=True, frozen=True):
    pass


# Entities. A component is named as `component_name` names its class.


class Steered(_Change, frozen=True):
    """New values for the `STEERING_FIELDS` of an entity's `Intent`."""

    entity: EntityId
    values: tuple[bool | int | float, ...]


class Created(_Change, frozen=True):
    entity: EntityId
    components: list[Encoded]


class Deleted(_Change, frozen=True):
    entity: EntityId
    immediate: bool


class Added(_Change, frozen=True):
    entity: EntityId
    component: Encoded


class Removed(_Change, frozen=True):
    entity: EntityId
    component: str


class Assigned(_Change, frozen=True):
    """New values for some fields of a component."""

    entity: EntityId
    component: str
    fields: dict[str, Encoded]


class Numbered(_Change, frozen=True):
    """The next esper id, and the last stable id, after outside code has used some up."""

    next_entity: EntityId
    last_id: EntityId


# Blocks


class Written(_Change, frozen=True):
    cell: Cell
    block: BlockId
    by_script: bool


class Painted(_Change, frozen=True):
    """A box within one column. Its array holds each block id plus one, or 0 to leave a cell as it is."""

    corner: Cell
    size: tuple[_Side, Annotated[int, Meta(ge=1, le=HEIGHT)], _Side]
    ids: ArrayIndex


class Flushed(_Change, frozen=True):
    """The edits so far were announced."""


class DataPut(_Change, frozen=True):
    cell: Cell
    data: Encoded


class DataChanged(_Change, frozen=True):
    """A block's data was changed in place, or with None, removed."""

    cell: Cell
    data: Encoded | None


class Loaded(_Change, frozen=True):
    """A column joined the world. Its tick's `Arrival` says what it held."""

    key: ColumnKey
    entity: EntityId


class Unloaded(_Change, frozen=True):
    keys: list[ColumnKey]


class Lit(_Change, frozen=True):
    key: ColumnKey
    light: ArrayIndex | None


# The world


class Emitted(_Change, frozen=True):
    event: Encoded


class WorldAssigned(_Change, frozen=True):
    """New values for some fields of the world's `rules`, `clock` or `weather`."""

    part: Literal["rules", "clock", "weather"]
    fields: dict[str, Encoded]


class SpawnMoved(_Change, frozen=True):
    point: tuple[float, ...]


class RandomDrawn(_Change, frozen=True):
    """The state of the world's random generator, after outside code has drawn from it."""

    state: tuple[int, tuple[int, ...], float | None]


class Stored(_Change, frozen=True):
    """The entries of a mod's storage that have been set, and the keys of those that have gone."""

    mod: str
    entries: Encoded
    removed: Encoded


class SettingsChosen(_Change, frozen=True):
    values: dict[str, bool | int | float | str]


class Did(_Change, frozen=True):
    """The schedule ran some of the simulation's own code between two ticks, as it does for a save."""

    chore: Chore


class Arranged(_Change, frozen=True):
    """Which systems run, each named as `place_name` names it."""

    first: list[_SystemName]
    last: list[_SystemName]
    """The network's systems, which come before and after those that the mods have registered."""
    left_out: _SystemNames
    switched_off: _SystemNames


class Lost(_Change, frozen=True):
    """A change that could not be recorded, because a value in it is not data."""

    reason: str


Change = (
    Steered | Created | Deleted | Added | Removed | Assigned | Numbered
    | Written | Painted | Flushed | DataPut | DataChanged | Loaded | Unloaded | Lit
    | Emitted | WorldAssigned | SpawnMoved | RandomDrawn | Stored | SettingsChosen
    | Did | Arranged | Lost
)  # fmt: skip


class Arrival(Struct, array_like=True):
    """A column as it came from the save or the generator. The fields are named after those of `Chunk`."""

    key: ColumnKey
    blocks: ArrayIndex
    data: Encoded | None
    updates: dict[UpdateKey, int]
    written_boxes: list[WrittenBox]
    ticked_at: int | None
    signals: dict[Annotated[int, Meta(ge=0, lt=SECTIONS)], ArrayIndex]
    changes: list[Change]
    """The entities that came with it."""


class Checksum(NamedTuple):
    """A few numbers that are quick to find, and that almost any difference between two runs soon changes."""

    random: int
    bodies: int
    next_entity: int
    health: int
    edits: int


class Record(Struct, array_like=True):
    """What came from outside before one tick, and during it."""

    before: list[Change]
    during: dict[str, list[Change]]
    """By the name of the external system that made them."""
    arrivals: list[Arrival]
    departures: list[list[Change]]
    """The entities that went with each lot of columns that was unloaded."""
    ticked: bool = False
    """False if no tick has followed yet, as at the end of a recording."""
    checksum: Checksum | None = None
    """Not every tick has one."""


class Batch(Struct, array_like=True):
    """About a second of records, which are compressed together."""

    records: list[Record]
    arrays: list[bytes]


MAX_MARK_LENGTH = 300


class MarkKind(StrEnum):
    CHAT = "chat"
    COMMAND = "command"
    DEATH = "death"
    JOIN = "join"
    LEAVE = "leave"


class Mark(NamedTuple):
    """Something that a viewer may want to find. It plays no part in the simulation."""

    tick: Annotated[int, Meta(ge=0)]
    kind: MarkKind
    text: Annotated[str, Meta(max_length=MAX_MARK_LENGTH)]
    """The player's name, and after a colon whatever they typed."""
