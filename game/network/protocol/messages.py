"""Everything that crosses the network. Each message is checked against its type as it is decoded.

Raise `PROTOCOL` with any change here.
"""

import struct
from enum import IntFlag
from typing import Annotated

from msgspec import Meta, Raw, Struct

from components import Mode, Rules
from components.players.inventory import HOTBAR_SLOTS
from components.players.player import MAX_VIEW_DISTANCE
from components.voxels.grid import HEIGHT, SIZE, WORLD_EDGE

PROTOCOL = 2
PIECE = 1 << 15
"""The most bytes of a script in one message."""
QUICKEST, SLOWEST = 3, 6
"""Ticks between snapshots. See `pace.py`."""
MAX_SEEN = 256
"""Entities, for one guest."""

Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
Share = Annotated[float, Meta(ge=0, le=1)]
Axis = Annotated[float, Meta(ge=-1, le=1)]
Count = Annotated[int, Meta(ge=0, lt=1 << 62)]
Coordinate = Annotated[int, Meta(ge=-WORLD_EDGE, le=WORLD_EDGE)]
Vector = tuple[Number, Number, Number]
Place = tuple[Coordinate, Coordinate, Coordinate]
Key = tuple[Coordinate, Coordinate]
Yaw = Annotated[float, Meta(ge=0, le=360)]
Pitch = Annotated[float, Meta(ge=-90, le=90)]
HotbarSlot = Annotated[int, Meta(ge=0, lt=HOTBAR_SLOTS)]
Distance = Annotated[int, Meta(ge=1, le=MAX_VIEW_DISTANCE)]
Word = Annotated[str, Meta(max_length=200)]
Text = Annotated[str, Meta(max_length=1000)]
Token = Annotated[bytes, Meta(max_length=32)]
Parcel = tuple[Word, Raw]
"""One of the game's own dataclasses, by name. Only those on the receiver's list are opened."""


class Message(Struct, array_like=True, tag=True):
    """Sent as a list that begins with its class's name."""


# Getting in: Greeting, Hello, and then Welcome or Farewell.


class Greeting(Message):
    world: Word
    nonce: Token


class Hello(Message):
    name: Word
    code: Word
    proof: Token
    """The HMAC of the nonce under the name's secret, which itself is sent only once."""
    distance: Distance
    knock: bool = False
    """Only asks whether they would be let in."""


class Welcome(Message):
    title: Word
    secret: Token
    """Empty unless the name is new."""
    you: Count
    feet: Vector
    yaw: Yaw
    pitch: Pitch
    slot: HotbarSlot
    most_distance: Distance
    definitions: bytes


class Farewell(Message):
    reason: Text
    """Empty in answer to a knock that would have been let in."""


# From a guest: what they want, and never what came of it.


class Button(IntFlag):
    """Named after the fields of `Intent`."""

    JUMP, SPRINT, SNEAK, ATTACK, USE = 1, 2, 4, 8, 16


class Aim(Struct, array_like=True):
    cell: Place
    side: Annotated[int, Meta(ge=0, le=5)]
    within: tuple[Share, Share, Share]


class Step(Message):
    """One tick of an `Intent`."""

    number: Count
    forward: Axis = 0
    strafe: Axis = 0
    yaw: Yaw = 0
    pitch: Pitch = 0
    slot: HotbarSlot = 0
    buttons: Annotated[int, Meta(ge=0, lt=32)] = 0
    aim: Aim | None = None
    held: Annotated[list[Word], Meta(max_length=16)] = []
    actions: Annotated[list[Parcel], Meta(max_length=8)] = []


class Say(Message):
    line: Annotated[str, Meta(max_length=256)]


class Answer(Message):
    form: Word
    answer: Text | None


class See(Message):
    distance: Distance


# Both ways: a script's bytes.


class Piped(Message):
    """No bytes means that no more will come. The next piece waits for this one's `Taken`."""

    channel: Count
    data: Annotated[bytes, Meta(max_length=PIECE)]


class Taken(Message):
    channel: Count


# From the host: the land. These must be applied in order.


class Land(Message):
    """Block ids are the host's, as uint16 in the order y, z, x, and deflated."""


class Definitions(Land):
    archive: bytes


class Column(Land):
    key: Key
    ids: bytes


class Patch(Land):
    """A box within one column."""

    corner: Place
    width: Annotated[int, Meta(ge=1, le=SIZE)]
    height: Annotated[int, Meta(ge=1, le=HEIGHT)]
    depth: Annotated[int, Meta(ge=1, le=SIZE)]
    ids: bytes


class Block(Land):
    cell: Place
    id: Count


class Forget(Land):
    keys: list[Key]


class Signs(Land):
    texts: Annotated[list[tuple[Place, Word]], Meta(max_length=256)]


# From the host: what moves.


class Stack(Struct, array_like=True):
    """All that a guest needs to draw one."""

    item: Annotated[str, Meta(max_length=200, pattern="^(?!air$)")]
    count: Annotated[int, Meta(ge=1, le=1 << 30)] = 1
    wear: Number = 0


Stacks = Annotated[list[Stack | None], Meta(max_length=256)]
Size = Annotated[float, Meta(gt=0, le=64)]


class Look(Struct, array_like=True, omit_defaults=True):
    """What an entity is drawn as. It is sent when it comes into view, and when it changes."""

    id: Count
    model: Word = ""
    size: tuple[Size, Size] | None = None
    """The width and height of a body with a will of its own."""
    name: Word = ""
    carried: Stacks = []
    """What it holds, and then what it wears. With no model, the stack that it is."""
    block: Word = ""
    fuse: Number | None = None


class Doing(IntFlag):
    """The first five are named after the fields of `Body`."""

    ON_GROUND, SUBMERGED, CLIMBING, FLYING, SNEAKING = 1, 2, 4, 8, 16
    RIDING, DEAD, GRAZING, AIMING = 32, 64, 128, 256


ROW = struct.Struct("<IiihBbH")
"""An id; x, z and y in `GRAIN`ths of a block; a yaw in 256ths of a turn; a pitch; and a `Doing`."""
GRAIN = 64


class Snapshot(Message):
    """What has changed among the entities in view. Ids are stable ids."""

    looks: Annotated[list[Look], Meta(max_length=MAX_SEEN)] = []
    rows: Annotated[bytes, Meta(max_length=MAX_SEEN * ROW.size)] = b""
    gone: Annotated[list[Count], Meta(max_length=MAX_SEEN)] = []
    swung: Annotated[list[Count], Meta(max_length=MAX_SEEN)] = []
    hurt: Annotated[list[Count], Meta(max_length=MAX_SEEN)] = []
    died: Annotated[list[Count], Meta(max_length=MAX_SEEN)] = []
    ticks: Annotated[int, Meta(ge=QUICKEST, le=SLOWEST)] = QUICKEST
    """Until the next one."""


# From the host: the guest's own player, and the world as a whole.


class Motion(Message):
    """The body as it was after a `Step`, exactly, so that later steps can be replayed from it."""

    step: Count
    tick: Count
    feet: Vector
    velocity: Vector
    body: tuple[Number | bool, ...]
    """The values of `BODY_FIELDS`."""
    jump_held: bool
    since_jump: Number
    mount: tuple[Count, Number] | None


class Status(Message):
    """These are sent only when they change."""


class Turn(Status):
    """Something other than the guest has turned them, or chosen a slot."""

    look: tuple[Yaw, Pitch] | None
    slot: HotbarSlot | None


class Hands(Status):
    digging: Place | None
    progress: Number
    engaged: Word | None
    engaged_for: Number


class Pockets(Status):
    pack: Annotated[list[Stack | None], Meta(min_length=HOTBAR_SLOTS, max_length=256)]
    worn: Annotated[list[Stack | None], Meta(min_length=4, max_length=4)]
    grid: Annotated[list[Stack | None], Meta(min_length=9, max_length=9)]
    cursor: Stack | None
    screen: Word
    cell: Place | None
    contents: Stacks
    values: Annotated[dict[Word, Number | Word], Meta(max_length=8)]
    """The open block's: a furnace's progress, or a sign's text."""


class Death(Struct, array_like=True):
    at: Vector
    cause: Word
    killer: Word
    rival: Word


class Vitals(Status):
    mode: Mode
    auto_jump: bool | None
    health: Number
    maximum: Number
    hunger: Number
    breath: Number
    sleeping: Number | None
    death: Death | None
    hint: Word


class Calendar(Status):
    day: Count
    hour: Annotated[float, Meta(ge=0, le=24)]


class Laws(Status):
    rules: Rules


class Roster(Status):
    names: Annotated[list[Word], Meta(max_length=256)]


class News(Message):
    """Sounds, chat, particles and forms, each of which happens once."""

    parcels: Annotated[list[Parcel], Meta(max_length=128)]


class Shown(Message):
    """All the lines, labels and HUD elements that mods are showing now."""

    parcels: Annotated[list[Parcel], Meta(max_length=128)]


FromGuest = Hello | Step | Say | Answer | See | Piped | Taken
FromHost = (
    (Greeting | Welcome | Farewell | Piped | Taken)
    | (Definitions | Column | Patch | Block | Forget | Signs | Snapshot)
    | (Motion | Turn | Hands | Pockets | Vitals | Calendar | Laws | Roster | News | Shown)
)
