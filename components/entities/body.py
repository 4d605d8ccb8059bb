"""The components of anything that moves."""

from dataclasses import dataclass, field
from math import isfinite

from pyglm import glm

from components.checked import POSITIVE, Checked, finite_vector, set_unchecked
from components.entities.open_floor import OpenFloor, OpenSpace
from components.transient import transient

EYE_HEIGHT_SHARE = 0.9
"""How far up a body its eyes are."""
SNEAK_EYE_DROP_BLOCKS = 0.35


@dataclass(slots=True)
class Position(Checked):
    """The middle of an entity's feet."""

    value: glm.dvec3 = field(default_factory=glm.dvec3, metadata={"convert": finite_vector})
    previous: glm.dvec3 = field(init=False, metadata={"saved": False})
    """Where it was when the last tick began. Frames are drawn between there and `value`."""
    lag: tuple[glm.dvec3, int] | None = field(init=False, repr=False, metadata={"saved": False})
    """After a piston has moved it all at once: how far it is drawn to move on each tick, and for how many."""

    def __post_init__(self) -> None:
        self.previous = self.value
        set_unchecked(self, "lag", None)

    def _recover(self) -> None:
        """Go back to `previous` if a refused `+=` has already made `value` infinite or NaN."""
        if hasattr(self, "previous") and not isfinite(sum(self.value)):
            self.value = self.previous

    def between_ticks(self, fraction: float) -> glm.dvec3:
        """Interpolate from `previous`, at a `fraction` of 0, to `value`, at 1."""
        point = self.previous + (self.value - self.previous) * fraction
        if self.lag:
            per_tick, ticks_left = self.lag
            point -= per_tick * (ticks_left - fraction)
        return point


@dataclass(slots=True)
class Velocity(Checked):
    """Blocks a second. A write persists, and wakes a sleeping body."""

    value: glm.dvec3 = field(default_factory=glm.dvec3)


@transient("open_floor", "open_space")
@dataclass(slots=True)
class Body(Checked):
    """An axis-aligned bounding box (AABB) that falls and collides with blocks.

    The defaults are a player's.
    """

    width: float = field(default=0.6, metadata=POSITIVE)
    height: float = field(default=1.8, metadata=POSITIVE)
    step_height: float = 0.6
    """The tallest ledge that it walks up without jumping, in blocks."""
    weight: float = 1.0
    """The share of gravity that it feels."""
    buoyancy: float = 0.8
    """The share of its weight that a fluid bears. Above 1 it floats."""
    pace: float = 1.0
    """Its walking speed, as a share of `Rules.walk_speed`."""
    drag: float = 1.0
    """The share of the air's horizontal drag that it feels."""
    obstructs: bool = True
    """Whether it stops blocks from being placed where it is."""
    spring: float = field(default=1.0, kw_only=True)
    """How high it jumps, as a share of `Rules.jump_height`."""
    air_jumps: float = field(default=0.0, kw_only=True)
    """How many more jumps a player can make before landing. It follows the enchantments that they wear."""
    air_jumps_made: float = field(default=0.0, kw_only=True)

    # The physics systems keep the fields below up to date.
    on_ground: bool = False
    against_wall: bool = False
    submerged: float = 0.0
    """The share of its height that is in a fluid."""
    grip: float = 1.0
    """The friction of the block underfoot."""
    leaping: bool = False
    """Rising from a jump."""
    climbing: bool = False
    fallen: float = 0.0
    """How far it has dropped since it last stood, swam, climbed or rose. Spawning starts it below 0."""
    winded: bool = False
    """Too hungry to sprint."""
    sneaking: bool = False
    sprinting: bool = False
    flying: bool = False
    open_floor: OpenFloor | None = field(default=None, repr=False, compare=False, metadata={"saved": False})
    """The patch of floor that it is on, if it can cross that with no collision tests."""
    open_space: OpenSpace | None = field(
        default=None, init=False, repr=False, compare=False, metadata={"saved": False}
    )
    """The same for the water or the air that it swims or flies in."""
    asleep: bool = field(default=False, metadata={"saved": False})
    """At rest, and skipped until it is pushed, a block near it changes, or nothing holds it up."""
    paused: bool = field(default=False, metadata={"saved": False})
    """The next input of its player or rider is late. Until it comes, the body does not move or act."""
    guided: bool = field(default=False, metadata={"saved": False})
    """Another system moves it, as for a cart on a rail, so gravity and collision leave it alone."""
    clings: bool = False
    """It climbs any wall that it walks into, and takes no harm from a fall."""

    # These are for swimming, gliding and rowing.
    swimming: bool = False
    """Lying flat in the water, and going the way that it looks."""
    gliding: bool = False
    can_glide: bool = False
    """It wears a glider, and is free to open it."""
    wingbeat: float = 0.0
    """Seconds until a glider's wings can beat again."""
    rowing: float = 0.0
    """The top speed of the boat that it rows, or 0. A rower moves as a boat does, and the boat follows."""
    heading: float = 0.0
    """The yaw of that boat."""
    standing_height: float = 0.0
    """While it lies or sits, the `height` that it will have when it stands up. Otherwise 0."""

    @property
    def eye_height(self) -> float:
        """How far its eyes are above its feet, in blocks."""
        standing = self.height * EYE_HEIGHT_SHARE
        return standing - SNEAK_EYE_DROP_BLOCKS if self.sneaking else standing


@dataclass(slots=True)
class Health(Checked):
    """Points of health, two to a heart."""

    points: float = 20
    maximum: float = field(default=20, metadata=POSITIVE)
