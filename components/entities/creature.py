"""The components of creatures, of what they shoot, and of anything that is drawn as a model."""

from dataclasses import dataclass, field

from pyglm import glm

from components.checked import Checked
from components.content.models import DRIVERS
from components.transient import transient
from components.voxels.grid import Cell

MAX_CLEARANCE_BLOCKS = 2.0
"""The furthest that any model is expected to stick out in front of its eyes, in blocks."""
PURSUIT_BLOCKS = 32.0
WAYPOINT_TIMEOUT_SECONDS = 2.5
"""A creature that takes longer than this to reach the next cell of its route is stuck, and gives up."""


@dataclass(slots=True)
class Creature(Checked):
    """Marks an entity whose `Kind` is a `[creatures.name]` entry."""

    shorn_for: float = 0.0
    """Seconds until its fleece has grown back."""
    persistent: bool = False
    """It never despawns, and does not count against the caps on spawning."""
    post: Cell | None = None
    """Where a guard, which is a persistent hostile creature, first stood. It strolls back when it strays."""


@dataclass(slots=True)
class Mind:
    """A creature's AI state. It is not saved, so it resets when the creature's column unloads.

    A creature with no `Mind` stands still.
    """

    route: list[Cell] = field(default_factory=list)
    """The cells that it has yet to walk through, the next one last."""
    pace: float = 1.0
    """The share of its full speed at which it walks the route."""
    waypoint_seconds: float = 0.0
    """Seconds left to reach the next cell in, before it gives up the route."""
    rest_seconds: float = 0.0
    """Seconds until it chooses a new route."""
    grazing: bool = False
    flee_seconds: float = 0.0
    """Seconds that it will go on fleeing from `danger`."""
    danger: glm.dvec3 = field(default_factory=glm.dvec3)
    """The place that it flees from."""
    prey: int | None = None
    """The entity that it is hunting: a player, or a creature that it fights."""
    think_turn: int | None = None
    """On which tick of `HuntingSystem`'s cycle it makes decisions. That system hands the turns out."""
    hunting: bool = False
    """Whether `HuntingSystem` has taken up its `prey`."""
    pursuit_blocks: float = PURSUIT_BLOCKS
    """It keeps after its prey, seen or not, until they are this far away."""
    failed_searches: int = 0
    """How many times in a row it has found no way to get nearer its prey."""
    lurking: bool = False
    """It is lying in ambush."""
    aim: glm.dvec3 = field(default_factory=glm.dvec3)
    """The point that its attack is aimed at."""
    recovery_seconds: float = 0.0
    """Seconds for which it keeps still, after an attack."""
    wait_seconds: float = 0.0
    """Seconds for which a flier, or one of a pack, goes on circling its prey."""
    turn_seconds: float = 0.0
    """Seconds left of its turn to attack, while the rest of its pack wait."""
    braced_seconds: float = 0.0
    """Seconds for which it resists being knocked back again."""
    clockwise: bool = True
    """Which way it circles."""

    def follow(self, route: list[Cell], pace: float) -> None:
        """Start along a new route."""
        self.route = route
        self.pace = pace
        self.waypoint_seconds = WAYPOINT_TIMEOUT_SECONDS


@dataclass(slots=True)
class Pose:
    """A model's animation state, which `AnimationSystem` updates on each frame."""

    drivers: dict[str, float] = field(default_factory=lambda: dict.fromkeys(DRIVERS, 0.0))
    """How strongly each animation, such as `walk`, applies. A model's parts rotate in proportion."""
    yaw: float | None = None
    """The way that the torso faces, in degrees. None until it is first animated."""
    hurt: float = 0.0
    """How red it flashes after being hurt, from 0 to 1."""
    fallen: float = 0.0
    """How far it has toppled over in dying, from 0 to 1."""
    clearance: float = MAX_CLEARANCE_BLOCKS
    """The distance from its eyes to the solid block ahead, used to keep its head out of walls."""
    stride: float = 0.0
    """The phase of its walk cycle, in radians."""
    walk_amplitude: float = 0.0
    """How widely its limbs swing in the walk cycle, from 0 to 1."""
    swing: float = 1.0
    """How far through its last attack swing it is, from 0 to 1."""
    tilt: float = 0.0
    """How many degrees a creature's nose is raised by, as it rears, climbs or dives."""
    placement: glm.mat4 | None = None
    """Tilts or moves the whole model before it is turned by `yaw`, as a slope does a cart and its rider."""
    settled: tuple[glm.dvec3, int] | None = None
    """For a cart that has finished turning: its position, and the blocks' `version`, when it was posed."""


@transient("pose")
@dataclass(slots=True)
class Appearance(Checked):
    """Draws an entity that has a `Position` as a `[models.name]` entry."""

    model: str
    pose: Pose = field(default_factory=Pose, metadata={"saved": False})
    poses: str = ""
    """The model's named poses that it holds, with spaces between them."""
    young: bool = field(default=False, kw_only=True)
    """It is drawn small, with a large `head`."""


@dataclass(slots=True)
class Remains:
    """A dead creature's model, shown for a moment as it topples over."""

    appearance: Appearance
    seconds_left: float = 0.9


@dataclass(slots=True)
class Projectile(Checked):
    """Something in flight, that hurts the first body that it meets."""

    kind: str
    damage: float
    shooter: int | None = None
    """The stable id, from `world.identify`, of whoever shot it."""
    recoverable: bool = False
    """Whether it becomes an item that can be picked up where it lands."""


@dataclass(slots=True)
class Slowed(Checked):
    """A body that a projectile has slowed, by halving its `pace`."""

    seconds: float
    usual_pace: float


@dataclass(slots=True)
class Threat(Checked):
    """What the night keeps track of for a player."""

    first_day: float
    """When they came into the world, in days. Their first night is gentler."""
    lull_until: float = 0.0
    """No creature is sent after them before the clock's `seconds` reach this."""


@dataclass(slots=True)
class Riding(Checked):
    """Seats a body on another, which then obeys its `Intent`. Sneaking gets off, except in flight."""

    mount: int
    """A stable id, from `world.identify`."""
    seat: float = 1.0
    """How far its feet are above the mount's."""
    mount_height: float = 0.0
    """The mount's height before it was ridden, restored on dismounting. 0 until that is noted."""
