"""What a controller wants its body to do."""

from collections import deque
from dataclasses import dataclass, field
from math import atan2, cos, degrees, hypot, radians, sin
from typing import TypeVar

from pyglm import glm

from components.checked import Checked
from components.players.inventory import HOTBAR_SLOTS
from components.players.workspace import Slot
from components.voxels.grid import Cell, Point

A = TypeVar("A")
MAX_ACTIONS = 256
"""The length of an `Intent`'s queue of actions. When it is full, the oldest is dropped."""


@dataclass(slots=True, frozen=True)
class Hit:
    """A point on the face of a block."""

    cell: Cell
    normal: Cell
    """The step from `cell` to the cell in front of the face."""
    point: glm.dvec3


@dataclass(slots=True, frozen=True)
class Sighting:
    """What a guest saw as they clicked. The host acts on that if it is still so, or else on nothing."""

    target: Hit | None
    block: str | None
    """The name of the block at `target`."""
    entity: int | None
    """The stable id of the body that they pointed at."""
    held: str | None
    """The item in their hand."""
    slot: Slot | None = None
    in_slot: str | None = None
    """The slot that they clicked on, and the item in it."""
    fluid: str | None = None
    """The name of the fluid whose source they pointed at."""


@dataclass(slots=True, frozen=True)
class PickBlock:
    """A one-shot action: hold the kind of block that is being looked at."""


@dataclass(slots=True, frozen=True)
class MarkCorner:
    """A one-shot action: make the block that is pointed at a corner of the `Selection`."""

    second: bool = False


@dataclass(slots=True, frozen=True)
class KeyPress:
    """A one-shot action: one of the mods' keys went down."""

    key: str


def _hotbar_slot(slot: int) -> int:
    if slot not in range(HOTBAR_SLOTS):
        raise ValueError(f"it is from 0 to {HOTBAR_SLOTS - 1}")
    return int(slot)


@dataclass(slots=True)
class Intent(Checked):
    """The only way that a keyboard, a gamepad, a test or a script moves a body. Fields hold until changed."""

    forward: float = 0.0
    """From -1, backwards, to 1. A fraction walks more slowly, as a half-tilted stick does."""
    strafe: float = 0.0
    """-1 is left and 1 is right."""
    yaw: float = 0.0
    """Degrees: 0 looks north and 90 east."""
    pitch: float = 0.0
    """Degrees: positive looks up."""
    jump: bool = False
    sprint: bool = False
    sneak: bool = False
    attack: bool = False
    use: bool = False
    slot: int = field(default=0, metadata={"convert": _hotbar_slot})
    aim: Hit | None = field(default=None, metadata={"saved": False})
    """The block face under a mouse pointer. With None, the body aims where it looks."""
    held: set[str] = field(default_factory=set, metadata={"saved": False})
    """The mods' keys that are down, such as `grapple:hook`."""
    actions: deque[object] = field(
        default_factory=lambda: deque(maxlen=MAX_ACTIONS), metadata={"saved": False}
    )
    """One-shot actions, each consumed once by the system that takes its type."""
    sighting: Sighting | None = field(default=None, metadata={"saved": False})
    """Set on the host while a guest clicks, since what they see is always a little out of date."""
    guarding: bool = field(default=False, metadata={"saved": False})
    """Whether `use` is holding a shield up, which slows the body. `InteractionSystem` sets it."""

    @property
    def looking(self) -> glm.dvec3:
        """The unit vector of `yaw` and `pitch`."""
        return look_direction(self.yaw, self.pitch)

    @property
    def idle(self) -> bool:
        """Whether it asks for no movement."""
        return not (self.forward or self.strafe or self.jump)

    def face(self, direction: Point) -> None:
        """Look along a vector of any length."""
        self.yaw, self.pitch = look_angles(direction)

    def take(self, kind: type[A]) -> list[A]:
        """Remove and return the queued actions of one type."""
        if not self.actions:
            return []
        taken = [action for action in self.actions if isinstance(action, kind)]
        for action in taken:
            self.actions.remove(action)
        return taken

    def pressed(self, key: str) -> bool:
        """Take one press of a mod's key, such as `grapple:hook`, if there is one."""
        if ":" not in key:
            raise ValueError(f'a key is named after its mod, as in "modname:{key}"')
        press = KeyPress(key)
        if press not in self.actions:
            return False
        self.actions.remove(press)
        return True


def look_direction(yaw: float, pitch: float) -> glm.dvec3:
    """The unit vector for a yaw and a pitch in degrees."""
    yaw, pitch = radians(yaw), radians(pitch)
    level = cos(pitch)
    return glm.dvec3(sin(yaw) * level, sin(pitch), -cos(yaw) * level)


def look_angles(direction: Point) -> tuple[float, float]:
    """The yaw and the pitch of a vector, in degrees."""
    x, y, z = direction
    return degrees(atan2(x, -z)) % 360, degrees(atan2(y, hypot(x, z)))
