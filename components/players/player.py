"""The components that make a body a player, and a player's view of the world."""

from dataclasses import dataclass, field
from enum import StrEnum

from pyglm import glm

from components.checked import Checked
from components.entities.intent import Hit
from components.transient import transient
from components.voxels.grid import Cell

MAX_VIEW_DISTANCE = 32
"""In columns (chunks), which are 16 blocks wide."""
ISOMETRIC_PITCH = -35.264
"""Degrees. This looks along a cube's diagonal, so that its three visible faces have the same size."""
FULL_DRAW_SECONDS = 1.0
"""The time to draw a bow fully."""


class Mode(StrEnum):
    """Survival players dig for their blocks. Creative players fly and never run out."""

    SURVIVAL = "survival"
    CREATIVE = "creative"


@dataclass(slots=True)
class Player(Checked):
    """Marks a player."""

    mode: Mode = Mode.SURVIVAL
    name: str = "Player"
    auto_jump: bool | None = field(default=None, metadata={"saved": False})
    """Overrides the auto-jump setting, when a script has set it."""
    jump_held: bool = False
    since_jump: float = 60.0
    """Seconds since jump was last pressed, to detect a double tap. It starts as if that were long ago."""


@dataclass(slots=True)
class Hand:
    """What a player or a creature is pointing at, and the state of its digging, attacking and using."""

    target: Hit | None = None
    """The block under the crosshair, and the point on its face."""
    entity: int | None = None
    """A body that is in front of `target`, and within reach."""
    using: bool = False
    """Whether the use button was already down on the last tick."""
    progress: float = 0.0
    """How far the target has been dug, from 0 to 1."""
    dig_cooldown: float = 0.0
    use_cooldown: float = 0.0
    """Seconds until a held use button acts again. `dig_cooldown` is the same for digging."""
    swing_cooldown: float = 0.0
    """Seconds until the arm swings again while digging."""
    melee_cooldown: float = 0.0
    """Seconds until the next melee attack, however fast the button is pressed."""
    engaged: str | None = None
    """The name of the item that is in continuous use, such as food being eaten or a bow being drawn."""
    engaged_for: float = 0.0
    """For how many seconds the item has been in use, or a creature has been taking aim."""
    digging: str = ""
    """The block that `progress` was made on. It counts for no other that takes its place."""
    parry_until: int = -1000
    """The tick until which a shield that has just been raised parries."""


@dataclass(slots=True)
class Viewer(Checked):
    """Keeps the terrain loaded for `distance` columns around an entity."""

    distance: int = 8
    limit: int = MAX_VIEW_DISTANCE
    """The greatest `distance` that the player's setting may ask for. A host may lower it."""


@dataclass(slots=True)
class LocalControl:
    """Marks the body that this machine's keyboard and mouse drive."""


@dataclass(slots=True)
class Guest:
    """Marks a player who is playing from another machine. A `promoted` one has the host's powers."""

    promoted: bool = False


@dataclass(slots=True)
class Away:
    """Marks a player whom nobody is controlling at the moment. Nothing hunts or hurts them."""


@dataclass(slots=True, frozen=True)
class Selection:
    """The corners of the box that a player's commands work on."""

    first: Cell
    second: Cell


class View(StrEnum):
    """Where a camera is placed, relative to the entity that it follows."""

    FIRST_PERSON = "first-person"
    BEHIND = "behind"
    IN_FRONT = "in-front"
    ISOMETRIC = "isometric"
    FIXED = "fixed"
    """It stays where it is put, looking down."""


@transient()
@dataclass(slots=True)
class Camera:
    """The viewpoint that the world is drawn from.

    The fields before `eye` are settings. The camera systems compute `eye` and the later fields on each
    frame.
    """

    field_of_view: float = 70.0
    """Vertical, in degrees."""
    bobbing: bool = True
    detail: int = MAX_VIEW_DISTANCE
    """The level-of-detail distance, in columns. Beyond it shading is simpler, and a little further off
    small plants are left out."""
    view: View = View.FIRST_PERSON
    subject: int | None = None
    """The entity that the camera follows. With None, it follows the entity that has this component."""
    quarter: int = 0
    """How many quarter turns clockwise the isometric view is rotated."""
    wanted_zoom: float = 11.0
    """Half the height of the isometric view, in blocks, as the player has set it. `zoom` eases to it."""

    eye: glm.dvec3 = field(default_factory=glm.dvec3)
    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    """Yaw, pitch and roll are in degrees."""
    zoom: float = 11.0
    ceiling: int | None = None
    """The isometric view shows nothing above this height."""
    widening: float = 1.0
    """The field of view is multiplied by this, to give a sense of speed."""
