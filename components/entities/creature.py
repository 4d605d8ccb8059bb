"""The components of creatures, of what they shoot, and of anything that is drawn as a model."""

from dataclasses import dataclass, field

from pyglm import glm

from components.checked import Checked
from components.content.models import DRIVERS
from components.voxels.grid import Cell

MAX_ROOM = 2.0
"""Blocks. No model's nose is expected to reach further."""
PATIENCE = 2.5


@dataclass(slots=True)
class Creature(Checked):
    """Marks an entity whose `Kind` is a `[creatures.name]` entry."""

    shorn_for: float = 0.0
    """Seconds until its fleece has grown back."""


@dataclass(slots=True)
class Mind:
    """What a creature is up to. It forgets when its column unloads, and stands still without one."""

    route: list[Cell] = field(default_factory=list)
    """The cells that it has yet to walk through, the next one last."""
    pace: float = 1.0
    """The share of its speed that it walks them at."""
    patience: float = 0.0
    """Seconds left to reach the next cell in, before it gives up."""
    rest: float = 0.0
    """Seconds until it chooses a new route."""
    grazing: bool = False
    fear: float = 0.0
    """Seconds that it will go on fleeing from `danger`."""
    danger: glm.dvec3 = field(default_factory=glm.dvec3)
    prey: int | None = None

    def follow(self, route: list[Cell], pace: float) -> None:
        self.route, self.pace, self.patience = route, pace, PATIENCE


@dataclass(slots=True)
class Pose:
    """How a model is bent. `AnimationSystem` works it out on each frame."""

    drivers: dict[str, float] = field(default_factory=lambda: dict.fromkeys(DRIVERS, 0.0))
    yaw: float | None = None
    hurt: float = 0.0
    """How red it is, from 0 to 1."""
    fallen: float = 0.0
    """How far it has toppled, from 0 to 1."""
    room: float = MAX_ROOM
    """How far it is from its eyes to whatever solid it faces."""
    stride: float = 0.0
    """Radians."""
    vigor: float = 0.0
    swing: float = 1.0
    """How far through its last blow it is, from 0 to 1."""


@dataclass(slots=True)
class Appearance(Checked):
    """Draws an entity that has a `Position` as a `[models.name]` entry."""

    model: str
    pose: Pose = field(default_factory=Pose, metadata={"saved": False})


@dataclass(slots=True)
class Remains:
    """What is seen for a moment of a creature that has died."""

    appearance: Appearance
    seconds_left: float = 0.9


@dataclass(slots=True)
class Projectile(Checked):
    """Something in flight, that hurts the first body that it meets."""

    kind: str
    damage: float
    shooter: int | None = None
    """A stable id."""
    recoverable: bool = False


@dataclass(slots=True)
class Riding(Checked):
    """Seats a body on another, which then obeys its `Intent`. Sneaking gets off, except in flight."""

    mount: int
    """A stable id, from `world.identify`."""
    seat: float = 1.0
    """How far its feet are above the mount's."""
    mount_height: float = 0.0
    """The mount's own, to go back to."""
